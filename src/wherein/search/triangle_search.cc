#include "wherein/search/triangle_search.h"

#include <algorithm>

#include "wherein/scene/attributes.h"
#include "wherein/search/categories.h"
#include "wherein/search/filters.h"
#include "wherein/search/query_text.h"
#include "wherein/search/scan.h"
#include "wherein/search/triangles.h"

namespace wherein {
namespace {

[[noreturn]] void Refuse(std::string_view part) {
  Fail<UsageError>(
      "the paper's ranking has only categories, their attributes and relations between two of them, so "
      "it cannot judge \"{}\". Use the default ranking",
      part);
}

std::optional<std::size_t> AttributeBit(std::string_view name) {
  const auto found = std::ranges::find(AttributeNames(), name);
  return found == AttributeNames().end() ? std::nullopt : std::optional(found - AttributeNames().begin());
}

std::vector<QueryVertex> VerticesOf(const Query& query, const Categories& categories) {
  if (query.things.empty()) Refuse(ToText(query));
  std::vector<QueryVertex> vertices;
  for (const Thing& thing : query.things) {
    const bool stored =
        std::ranges::all_of(thing.attributes, [](const auto& name) { return AttributeBit(name).has_value(); });
    if (!stored || thing != Thing{thing.words, thing.attributes}) Refuse(ThingText(query, vertices.size()));
    QueryVertex& vertex = vertices.emplace_back();
    for (const std::string& word : thing.words) vertex.categories.append_range(categories.Answering(word));
    for (const std::string& name : thing.attributes) vertex.attributes.set(*AttributeBit(name));
  }
  return vertices;
}

std::vector<Relation> RelationsOf(const Query& query) {
  std::vector<Relation> relations;
  for (const Link& link : query.links) {
    if (link.relation == Relation::kBetween) Refuse(LinkText(query, link));
    if (!std::ranges::contains(relations, link.relation)) relations.push_back(link.relation);
  }
  return relations;
}

// Turns the documents of one segment into vertices.
class VertexReader {
 public:
  explicit VertexReader(const Segment& segment) {
    const auto [first, end] = segment.TermsOf(TermKind::kAttribute);
    first_ = first;
    for (TermId term = first; term < end; ++term) bits_.push_back(AttributeBit(segment.Spelling(term)));
  }

  std::vector<PhotoVertex> Read(const PhotoInstances& photo) const {
    std::vector<PhotoVertex> vertices;
    vertices.reserve(photo.instances.size());
    auto attribute = photo.view.attributes.begin();
    for (const NumberedObject& instance : photo.instances) {
      PhotoVertex& vertex = vertices.emplace_back(instance.category, AttributeBits(), instance.extent);
      const std::uint32_t object = photo.view.entries[instance.entry].object;
      for (; attribute != photo.view.attributes.end() && attribute->object <= object; ++attribute) {
        const auto bit = bits_[attribute->term - first_];
        if (attribute->object == object && bit && attribute->confidence >= 128) vertex.attributes.set(*bit);
      }
    }
    return vertices;
  }

 private:
  TermId first_ = 0;
  std::vector<std::optional<std::size_t>> bits_;
};

}  // namespace

Retrieval RetrieveByTriangles(const SearchIndex& index, const WordList& words, const Query& query,
                              const RetrievalOptions& options, const Monitor& monitor) {
  const Categories categories(index, words);
  std::vector<QueryVertex> vertices = VerticesOf(query, categories);
  const Priors priors = categories.LearnPriors(RelationsOf(query), monitor);
  const TriangleRanker ranker(std::move(vertices), query.links, priors,
                              {.attribute_count = static_cast<int>(AttributeNames().size())});
  const Plan plan = MakePlan(query, words);
  std::vector<Filters> filters;
  std::vector<VertexReader> readers;
  for (const IndexPart& part : index.parts) {
    filters.emplace_back(plan, *part.segment);
    readers.emplace_back(*part.segment);
  }

  TopPhotos top(options.PastPage(), options.partial ? Tier::kLacking : Tier::kFull);
  categories.ForEachPhoto(monitor, [&](const PhotoInstances& photo) {
    if (!filters[photo.part].Pass(photo.document)) return;
    const auto match = ranker.Match(readers[photo.part].Read(photo));
    if (!match) return;
    const float merit = std::max(match->total / ranker.MostTotal(), 0.0F);
    RankedPhoto ranked{
        {{match->full ? Tier::kFull : Tier::kPartial, merit}}, photo.view.row->id, photo.part, photo.document};
    std::ranges::transform(match->chosen, ranked.placement.chosen.begin(), [&](int vertex) {
      return vertex == kZeroVertex ? Placement::kMissing : static_cast<std::int32_t>(photo.instances[vertex].entry);
    });
    top.Offer(ranked);
  });

  const std::vector<RankedPhoto> best = top.Finish();
  Retrieval page{.more = best.size() == options.PastPage(), .waiting = CountWaiting(index, plan)};
  for (std::size_t i = options.offset; i < std::min(best.size(), options.PastPage() - 1); ++i) {
    const Placement& placement = best[i].placement;
    const Segment& segment = *index.parts[best[i].part].segment;
    const bool partial = placement.grade.tier != Tier::kFull;
    FoundPhoto& found =
        page.photos.emplace_back(best[i].photo, (partial ? 0 : 0.5F) + placement.grade.merit / 2, partial);
    for (int thing = 0; thing < std::ssize(query.things); ++thing) {
      if (placement.chosen[thing] == Placement::kMissing) continue;
      found.matches.push_back(MatchOf(segment, segment.View(best[i].document).entries[placement.chosen[thing]], thing));
    }
  }
  return page;
}

}  // namespace wherein
