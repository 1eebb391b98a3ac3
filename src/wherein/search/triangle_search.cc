#include "wherein/search/triangle_search.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "wherein/scene/attribute_names.h"
#include "wherein/search/collection.h"
#include "wherein/search/filters.h"
#include "wherein/search/gatherer.h"
#include "wherein/search/query_text.h"
#include "wherein/search/scan.h"
#include "wherein/search/triangles.h"

namespace wherein {
namespace {

constexpr float kFullScore = 0.501F;
constexpr float kScoreRange = 0.499F;

void RefuseWhatNeedsPixels(const SearchIndex& index, const Plan& plan) {
  const auto is_unknown = [&](const WantedQuality& quality) {
    return quality.kind == WantedQuality::Kind::kAdjective &&
           std::ranges::none_of(index.parts, [&](const IndexPart& part) {
             return part.segment->FindTerm(TermKind::kAttribute, quality.name).has_value();
           });
  };
  for (int thing = 0; thing < std::ssize(plan.wanted); ++thing) {
    const Wanted& wanted = plan.wanted[thing];
    if (plan.query.things[thing].whole_photo || wanted.anywhere || std::ranges::any_of(wanted.qualities, is_unknown)) {
      Fail<UsageError>(
          "the paper's ranking knows only labelled objects and their stored attributes, so it cannot judge "
          "\"{}\"; use the default ranking",
          ThingText(plan.query, thing));
    }
  }
}

AttributeBits BitsOf(std::string_view attribute) {
  const auto found = std::ranges::find(AttributeNames(), attribute);
  return found == AttributeNames().end() ? AttributeBits() : AttributeBits().set(found - AttributeNames().begin());
}

// The part of a query that triangles can express.
struct TriangleQuery {
  TriangleQuery(const Query& query, const IndexedCollection& collection) {
    for (int index = 0; index < std::ssize(query.things); ++index) {
      if (query.things[index].absent) continue;
      things.push_back(index);
      QueryVertex& vertex = vertices.emplace_back();
      for (const std::string& word : query.things[index].words)
        vertex.categories.append_range(collection.CategoriesOf(word));
      for (const std::string& name : query.things[index].attributes) vertex.attributes |= BitsOf(name);
    }
    const auto vertex_of = [&](int thing) {
      return static_cast<int>(std::ranges::find(things, thing) - things.begin());
    };
    for (const Link& link : query.links) {
      if (link.relation == Relation::kBetween || query.things[link.subject].absent) continue;
      links.push_back({vertex_of(link.subject), link.relation, vertex_of(link.object), -1, link.negated});
      if (!std::ranges::contains(relations, link.relation)) relations.push_back(link.relation);
    }
  }

  std::vector<int> things;  // Of each vertex.
  std::vector<QueryVertex> vertices;
  std::vector<Link> links;
  std::vector<Relation> relations;
};

// Judges the documents of one segment, on one thread.
class TriangleJudge {
 public:
  TriangleJudge(const Plan& plan, const TriangleQuery& query, const IndexedCollection& collection,
                const LayoutPriors& priors, std::uint32_t part, const Segment& segment)
      : plan_(plan),
        query_(query),
        collection_(collection),
        part_(part),
        segment_(segment),
        gatherer_(plan, segment),
        matcher_(plan.query),
        ranker_(query.vertices, query.links, priors, {.attribute_count = static_cast<int>(AttributeNames().size())}) {
    const auto [first, end] = segment.TermsOf(TermKind::kAttribute);
    first_attribute_ = first;
    for (TermId term = first; term < end; ++term) bits_.push_back(BitsOf(segment.Spelling(term)));
  }

  // Of tier kNone for a photo that is no hit.
  Grade Judge(std::uint32_t document) {
    view_ = segment_.View(document);
    collection_.ListObjects(part_, view_, objects_);
    triangles_ = ranker_.Match(Vertices());
    candidates_ = gatherer_.Gather(view_, nullptr);
    for (std::vector<Candidate>& candidates : candidates_) {
      std::erase_if(candidates, [](const Candidate& candidate) { return !candidate.sure; });
    }
    const float merit = triangles_ ? std::max(triangles_->total / ranker_.MostTotal(), 0.0F) : 0;
    if (const auto full = matcher_.Match(candidates_, {Tier::kFound, 0})) {
      placement_ = *full;
      return {Tier::kFull, merit};
    }
    if (!triangles_) return {};
    PlaceAsTriangles();
    return matcher_.Judge(candidates_, placement_).tier == Tier::kNone ? Grade{} : Grade{Tier::kPartial, merit};
  }

  FoundPhoto Explain(std::uint32_t document) {
    const Grade grade = Judge(document);
    const bool full = grade.tier == Tier::kFull;
    FoundPhoto found{view_.row->id, (full ? kFullScore : 0) + kScoreRange * grade.merit, !full};
    const Verdict verdict = matcher_.Explain(candidates_, placement_);
    for (int vertex = 0; vertex < std::ssize(query_.things); ++vertex) {
      const int thing = query_.things[vertex];
      const auto add = [&](std::uint32_t entry) {
        found.matches.push_back(MatchOf(segment_, view_.entries[entry], thing));
      };
      for (const int candidate : verdict.matched[thing]) {
        if (candidates_[thing][candidate].located) add(candidates_[thing][candidate].entry);
      }
      const bool related = !full && verdict.matched[thing].empty() && triangles_->chosen[vertex] != kZeroVertex;
      if (related) add(objects_[triangles_->chosen[vertex]].entry);
    }
    for (const int thing : verdict.unmet_things) found.unmet.push_back(ThingText(plan_.query, thing));
    for (const int link : verdict.unmet_links) found.unmet.push_back(LinkText(plan_.query, plan_.query.links[link]));
    return found;
  }

  bool gave_up() const { return matcher_.gave_up(); }

 private:
  std::vector<PhotoVertex> Vertices() const {
    std::vector<PhotoVertex> vertices;
    vertices.reserve(objects_.size());
    for (const PlacedObject& object : objects_) {
      PhotoVertex& vertex = vertices.emplace_back(object.category, AttributeBits(), object.extent);
      const std::uint32_t number = view_.entries[object.entry].object;
      const auto number_of = [](const AttributeEntry& attribute) -> std::uint32_t { return attribute.object; };
      for (const AttributeEntry& attribute : std::ranges::equal_range(view_.attributes, number, {}, number_of)) {
        if (attribute.confidence > UINT8_MAX / 2) vertex.attributes |= bits_[attribute.term - first_attribute_];
      }
    }
    return vertices;
  }

  // To the matcher, a thing that was given an object of a related category is missing.
  void PlaceAsTriangles() {
    placement_.chosen.fill(Placement::kMissing);
    for (int vertex = 0; vertex < std::ssize(query_.things); ++vertex) {
      if (triangles_->chosen[vertex] == kZeroVertex) continue;
      const std::vector<Candidate>& candidates = candidates_[query_.things[vertex]];
      const std::uint32_t number = view_.entries[objects_[triangles_->chosen[vertex]].entry].object;
      const auto found = std::ranges::find(candidates, number, &Candidate::object);
      if (found != candidates.end())
        placement_.chosen[query_.things[vertex]] = static_cast<int>(found - candidates.begin());
    }
  }

  const Plan& plan_;
  const TriangleQuery& query_;
  const IndexedCollection& collection_;
  std::uint32_t part_;
  const Segment& segment_;
  Gatherer gatherer_;
  Matcher matcher_;
  TriangleRanker ranker_;
  TermId first_attribute_ = 0;
  std::vector<AttributeBits> bits_;

  // Of the photo in hand.
  DocumentView view_;
  std::vector<PlacedObject> objects_;
  std::optional<TriangleMatch> triangles_;
  Candidates candidates_;
  Placement placement_;
};

}  // namespace

Retrieval RetrieveByTriangles(const SearchIndex& index, const WordList& words, const Query& query,
                              const RetrievalOptions& options, const Monitor& monitor) {
  const Plan plan = MakePlan(query, words);
  RefuseWhatNeedsPixels(index, plan);
  const IndexedCollection collection(index, words);
  const TriangleQuery triangles(query, collection);
  const LayoutPriors priors = collection.LearnPriors(triangles.relations, monitor);
  const auto judge_of = [&](std::uint32_t part) {
    return TriangleJudge(plan, triangles, collection, priors, part, *index.parts[part].segment);
  };

  Retrieval page{.waiting = CountWaiting(index, plan)};
  TopPhotos top(options.PastPage(), options.partial ? Tier::kPartial : Tier::kFull);
  std::mutex mutex;
  collection.ForEachRun(monitor, [&](const DocumentRun& run) {
    const Segment& segment = *index.parts[run.part].segment;
    const Filters filters(plan, segment);
    TriangleJudge judge = judge_of(run.part);
    ForEachBit(run.live, [&](std::uint32_t bit) {
      const std::uint32_t document = run.first + bit;
      const Grade grade = filters.Pass(document) ? judge.Judge(document) : Grade{};
      if (grade.tier == Tier::kNone) return;
      const std::scoped_lock lock(mutex);
      top.Offer({{grade}, segment.Row(document).id, run.part, document});
      page.cut_short = page.cut_short || judge.gave_up();
    });
  });

  const std::vector<RankedPhoto> best = top.Finish();
  page.more = best.size() == options.PastPage();
  std::map<std::uint32_t, TriangleJudge> judges;
  for (std::size_t i = options.offset; i < std::min(best.size(), options.PastPage() - 1); ++i) {
    if (!judges.contains(best[i].part)) judges.emplace(best[i].part, judge_of(best[i].part));
    page.photos.push_back(judges.at(best[i].part).Explain(best[i].document));
  }
  return page;
}

}  // namespace wherein
