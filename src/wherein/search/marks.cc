#include "wherein/search/marks.h"

#include <algorithm>
#include <cmath>

#include "wherein/lexicon/everyday.h"
#include "wherein/lexicon/spelling.h"
#include "wherein/model/detectors.h"
#include "wherein/scene/attribute_model.h"
#include "wherein/scene/attributes.h"
#include "wherein/scene/colours.h"
#include "wherein/search/region_codes.h"

namespace wherein {
namespace {

// A box is an object's when they overlap this much.
constexpr float kSameBox = 0.5F;
// The weight of the everyday words against the scene's own, which have had the whole collection's evidence.
constexpr float kEverydayWeight = 0.25F;
// A detector that drew the same box saw what the user saw.
constexpr float kDetectionWeight = 2;
constexpr std::size_t kMostMainObjects = 3;
// Main objects are at least this prominent, as a share of the first.
constexpr float kLeastProminence = 0.25F;
// Each attribute narrows the full matches, so only sure ones go into a query.
constexpr float kSureColour = 0.95F;
constexpr float kSureMaterial = 0.75F;
// Centres must be this far apart, as a margin, for their order to be what the user meant.
constexpr float kMeantMargin = 0.4F;

// Whether most of its kind are of this material, as cars are metal.
bool IsUsualMaterial(const std::string& material, const std::string& word, const Lexicon& lexicon) {
  const AttributeModel& model = ShippedAttributeModel();
  const auto attribute = std::ranges::find(LearnedAttributeNames(), material) - LearnedAttributeNames().begin();
  const BoxTerms middling = TermsOf({0.25F, 0.25F, 0.75F, 0.75F}, {1, 1});
  for (int category = 0; attribute < kLearnedCount && category < std::ssize(model.categories); ++category) {
    if (lexicon.IsA(word, model.categories[category].word)) return model.Expect(category, middling)[attribute] > 0;
  }
  return false;
}

// A colour that covers most of it, and a material that its word does not imply. Parts follow from the word, and size
// from the box.
std::vector<std::string> Telling(const std::string& word, std::span<const Attribute> surest_first,
                                 const Lexicon& lexicon) {
  std::vector<std::string> names;
  const auto add_first = [&](float least, auto is_kind) {
    const auto found = std::ranges::find_if(surest_first, is_kind, &Attribute::name);
    if (found != surest_first.end() && found->confidence >= least) names.push_back(found->name);
  };
  // A person's colour is that of their clothes, but "black man" would read as race.
  if (!lexicon.IsA(word, "person")) {
    add_first(kSureColour, [](const std::string& name) { return ColourNamed(name).has_value(); });
  }
  add_first(kSureMaterial, [&](const std::string& name) {
    return std::ranges::contains(MaterialNames(), name) && !IsUsualMaterial(name, word, lexicon);
  });
  return names;
}

// Whether a detector is surer of some other kind of thing in the box: the person, say, and not their clothes.
bool IsOutbid(const Object& object, const Box& box, const Perception& perception, const Lexicon& lexicon) {
  if (object.source == Source::kImported || object.source == Source::kCorrected) return false;
  float best = object.confidence * IntersectionOverUnion(object.extent.box, box);
  const Detection* winner = nullptr;
  for (const Detection& detection : perception.detections) {
    const float overlap = IntersectionOverUnion(detection.box, box);
    if (overlap < kSameBox || overlap * detection.score <= best) continue;
    best = overlap * detection.score;
    winner = &detection;
  }
  return winner != nullptr &&
         !std::ranges::contains(lexicon.Profile(object.word).detectors, winner->detector, &DetectorMatch::detector);
}

std::vector<Category> CandidatesFor(const Box& box, std::span<const RegionIndex> regions, const Scene& scene,
                                    const Perception& perception) {
  std::vector<Category> candidates;
  const auto add = [&](std::string_view word, float weight) {
    if (weight < 0.01F) return;
    const auto known = std::ranges::find(candidates, word, &Category::word);
    (known == candidates.end() ? candidates.emplace_back(std::string(word)) : *known).probability += weight;
  };
  float area = 0;
  for (const RegionIndex region : regions) area += perception.regions[region].extent.area;
  for (const Object& object : scene.objects) {
    float shared = 0;
    for (const RegionIndex region : regions) {
      if (std::ranges::contains(object.regions, region)) shared += perception.regions[region].extent.area;
    }
    // A box is drawn around something, so an object that runs on outside it is likely its background.
    const float enclosed = std::min(shared / std::max(object.extent.area, 1e-6F), 1.0F);
    add(Fold(object.word), object.confidence * shared / area * (0.3F + 0.7F * enclosed));
  }
  for (const Detection& detection : perception.detections) {
    const float overlap = IntersectionOverUnion(detection.box, box);
    if (overlap >= kSameBox) add(DetectorNames()[detection.detector], kDetectionWeight * detection.score * overlap);
  }
  const std::vector<float> everyday = EverydayProbabilities(PoolRegions(perception, perception.meaning, regions));
  for (std::size_t w = 0; w < everyday.size(); ++w) add(EverydayWords()[w].word, kEverydayWeight * everyday[w]);
  float total = 0;
  for (const Category& candidate : candidates) total += candidate.probability;
  for (Category& candidate : candidates) candidate.probability /= total;
  return candidates;
}

Query ThingsOf(std::span<const MarkedObject> marks) {
  Query query;
  for (const MarkedObject& mark : marks) query.things.push_back({{Fold(mark.word)}, mark.attributes});
  return query;
}

// Links each mark to the next ones along an axis. What follows by transitivity is left out.
void LinkAlong(Relation direction, std::span<const MarkedObject> marks, std::vector<Link>& links) {
  const auto margin = [&](int a, int b) { return Margin(direction, marks[a].extent, marks[b].extent); };
  const auto link_nearest = [&](int from, bool forwards) {
    std::optional<Link> nearest;
    for (int other = 0; other < std::ssize(marks); ++other) {
      const Link link{forwards ? from : other, direction, forwards ? other : from};
      const float gap = margin(link.subject, link.object);
      if (gap >= kMeantMargin && (!nearest || gap < margin(nearest->subject, nearest->object))) nearest = link;
    }
    if (nearest && !std::ranges::contains(links, *nearest)) links.push_back(*nearest);
  };
  for (int mark = 0; mark < std::ssize(marks); ++mark) link_nearest(mark, true);
  for (int mark = 0; mark < std::ssize(marks); ++mark) {
    const auto reaches = [&](const Link& link) { return link.relation == direction && link.object == mark; };
    if (std::ranges::none_of(links, reaches)) link_nearest(mark, false);
  }
}

// Where a mark lies that has no other to be compared with along an axis.
void LinkOverlapping(std::span<const MarkedObject> marks, std::vector<Link>& links) {
  for (int a = 0; a < std::ssize(marks); ++a) {
    if (std::ranges::any_of(links, [&](const Link& link) { return link.Mentions(a); }) || marks.size() == 1) continue;
    const int b = a == 0 ? 1 : 0;
    if (Margin(Relation::kInside, marks[a].extent, marks[b].extent) > 0) {
      links.push_back({a, Relation::kInside, b});
    } else if (Margin(Relation::kInside, marks[b].extent, marks[a].extent) > 0) {
      links.push_back({b, Relation::kInside, a});
    } else if (Margin(Relation::kNear, marks[a].extent, marks[b].extent) > 0) {
      links.push_back({a, Relation::kNear, b});
    }
  }
}

}  // namespace

std::vector<RegionIndex> RegionsUnder(const Box& box, const Perception& perception) {
  const Grid<RegionIndex>& map = perception.region_map;
  const Grid<std::uint8_t> inside = ToCells(ToMask(box, map.size()), map.size());
  std::vector<float> areas(perception.regions.size());
  for (std::size_t i = 0; i < map.cells().size(); ++i) {
    if (inside.cells()[i] != 0) areas.at(map.cells()[i]) += 1.0F / map.cells().size();
  }
  std::vector<RegionIndex> regions;
  for (std::size_t r = 0; r < areas.size(); ++r) {
    if (areas[r] > 0.6F * perception.regions[r].extent.area) regions.push_back(r);
  }
  if (regions.empty() && !areas.empty()) regions.push_back(std::ranges::max_element(areas) - areas.begin());
  return regions;
}

MarkedObject ReadMark(const Box& box, const std::string& word, const Scene& scene, const Perception* perception,
                      const Lexicon& lexicon) {
  const auto overlap = [&](const Object& object) { return IntersectionOverUnion(object.extent.box, box); };
  const auto best = std::ranges::max_element(scene.objects, {}, overlap);
  const bool has_pixels = perception != nullptr && !perception->regions.empty();
  const bool fills = best != scene.objects.end() && overlap(*best) >= (has_pixels ? kSameBox : 0.1F);
  MarkedObject mark{word, {}, Extent::Of(box)};
  if (fills && overlap(*best) >= kSameBox && box.Contains(best->extent.centre))
    mark.extent.centre = best->extent.centre;
  const bool agrees = fills && (word.empty() ? !has_pixels || !IsOutbid(*best, box, *perception, lexicon)
                                             : lexicon.Canonical(word) == lexicon.Canonical(best->word));
  if (agrees && (best->source != Source::kGuessed || best->regions.empty() || !has_pixels)) {
    if (word.empty()) mark.word = best->word;
    mark.attributes = Telling(mark.word, best->attributes, lexicon);
    return mark;
  }
  if (!has_pixels) return mark;
  const std::vector<RegionIndex> regions = agrees ? best->regions : RegionsUnder(box, *perception);
  std::vector<Category> candidates(1, {word, 1});
  if (word.empty()) candidates = CandidatesFor(box, regions, scene, *perception);
  const Description description = DescribeJointly(*perception, regions, candidates, lexicon);
  if (word.empty() && !description.categories.empty()) mark.word = description.categories.front().word;
  mark.attributes = Telling(mark.word, description.attributes, lexicon);
  return mark;
}

std::vector<MarkedObject> MainObjects(const Scene& scene) {
  std::vector<std::pair<float, const Object*>> ranked;
  for (const Object& object : scene.objects) {
    // Backdrops are large, but seldom the point.
    const auto everyday = FindEverydayWord(object.word);
    const bool backdrop = everyday && EverydayWords()[*everyday].scenery;
    ranked.emplace_back(object.confidence * std::sqrt(object.extent.area) * (backdrop ? 0.5F : 1), &object);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  std::vector<MarkedObject> marks;
  for (const auto& [prominence, object] : ranked) {
    if (marks.size() == kMostMainObjects || prominence < kLeastProminence * ranked.front().first) break;
    marks.push_back({object->word, Telling(object->word, object->attributes, Lexicon()), object->extent});
  }
  return marks;
}

Query RelativeQuery(std::span<const MarkedObject> marks) {
  Query query = ThingsOf(marks);
  LinkAlong(Relation::kLeftOf, marks, query.links);
  LinkAlong(Relation::kAbove, marks, query.links);
  LinkOverlapping(marks, query.links);
  return query;
}

Query AbsoluteQuery(std::span<const MarkedObject> marks) {
  Query query = ThingsOf(marks);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    // In hundredths, which read well, rounded outwards so that no box vanishes.
    const Box& box = marks[i].extent.box;
    const auto down = [](float value) { return std::clamp(std::floor(100 * value + 0.01F), 0.0F, 99.0F); };
    const auto up = [&](float value, float from) {
      return std::clamp(std::ceil(100 * value - 0.01F), down(from) + 1, 100.0F);
    };
    query.things[i].box =
        Box{down(box.x0) / 100, down(box.y0) / 100, up(box.x1, box.x0) / 100, up(box.y1, box.y0) / 100};
  }
  return query;
}

}  // namespace wherein
