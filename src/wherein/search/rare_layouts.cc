#include "wherein/search/rare_layouts.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "wherein/search/bits.h"
#include "wherein/search/collection.h"
#include "wherein/search/query_text.h"

namespace wherein {
namespace {

struct Oddity {
  BrokenPrior broken;
  PhotoId photo{};
  std::uint32_t part = 0;
  std::uint32_t document = 0;
};

void KeepOddest(std::vector<Oddity>& oddities, std::size_t limit) {
  std::ranges::sort(oddities, {}, [](const Oddity& oddity) { return std::pair(-oddity.broken.score, oddity.photo); });
  oddities.resize(std::min(oddities.size(), limit));
}

RarePhoto Describe(const SearchIndex& index, const IndexedCollection& collection, const Oddity& oddity) {
  const BrokenPrior& broken = oddity.broken;
  const Segment& segment = *index.parts[oddity.part].segment;
  const std::span<const Entry> entries = segment.View(oddity.document).entries;
  RarePhoto rare{.found = {oddity.photo, broken.score}, .count = broken.count};
  Query query{.links = {{0, broken.relation, 1}}};
  for (const PlacedObject& object : {broken.subject, broken.object}) {
    rare.found.matches.push_back(MatchOf(segment, entries[object.entry], static_cast<int>(query.things.size())));
    query.things.push_back({.words = {collection.NameOf(object.category)}});
  }
  rare.layout = LinkText(query, query.links.front());
  return rare;
}

}  // namespace

std::vector<RarePhoto> RetrieveRare(const SearchIndex& index, const WordList& words, std::string_view word,
                                    std::size_t limit, const Monitor& monitor) {
  const IndexedCollection collection(index, words);
  std::vector<bool> wanted(collection.category_count(), word.empty());
  if (!word.empty()) {
    for (const CategoryId category : collection.CategoriesOf(word)) wanted[category] = true;
  }
  const LayoutPriors priors = collection.LearnPriors(kReversibleRelations, monitor);

  std::vector<Oddity> oddest;
  std::mutex mutex;
  collection.ForEachRun(monitor, [&](const DocumentRun& run) {
    std::vector<Oddity> found;
    std::vector<PlacedObject> objects;
    ForEachBit(run.live, [&](std::uint32_t bit) {
      const DocumentView view = index.parts[run.part].segment->View(run.first + bit);
      collection.ListObjects(run.part, view, objects);
      const BrokenPrior broken = MostBrokenPrior(priors, objects, wanted);
      if (broken.score > 0) found.push_back({broken, view.row->id, run.part, run.first + bit});
    });
    KeepOddest(found, limit);
    const std::scoped_lock lock(mutex);
    oddest.insert(oddest.end(), found.begin(), found.end());
  });
  KeepOddest(oddest, limit);

  std::vector<RarePhoto> rare;
  rare.reserve(oddest.size());
  for (const Oddity& oddity : oddest) rare.push_back(Describe(index, collection, oddity));
  return rare;
}

}  // namespace wherein
