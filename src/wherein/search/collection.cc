#include "wherein/search/collection.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "wherein/base/parallel.h"
#include "wherein/search/bits.h"

namespace wherein {
namespace {

// In words of 64 documents. Longer runs have less to merge, and shorter ones share out better.
constexpr std::size_t kRunLength = 256;

}  // namespace

IndexedCollection::IndexedCollection(const SearchIndex& index, const WordList& words)
    : index_(index), words_(words), names_(1) {
  std::unordered_map<std::string_view, CategoryId> of_canonical;
  for (std::size_t i = 0; i < words.spellings().size(); ++i) {
    const auto [found, added] = of_canonical.try_emplace(words.canonical()[i], names_.size());
    if (added) names_.push_back(words.folded()[i]);
    of_spelling_.emplace(words.spellings()[i], found->second);
  }
  for (const IndexPart& part : index.parts) {
    const auto [first, end] = part.segment->TermsOf(TermKind::kWord);
    std::vector<CategoryId>& categories = of_term_.emplace_back(end, kNoCategory);
    for (TermId term = first; term < end; ++term) {
      const auto found = of_spelling_.find(part.segment->Spelling(term));
      if (found != of_spelling_.end()) categories[term] = found->second;
    }
  }
}

std::vector<CategoryId> IndexedCollection::CategoriesOf(std::string_view word) const {
  std::vector<Answer> answers = *words_.AnswersTo(word);
  std::ranges::stable_sort(answers, std::greater(), &Answer::closeness);
  std::vector<CategoryId> categories;
  for (const Answer& answer : answers) {
    if (!answer.guesses_only) categories.push_back(of_spelling_.at(answer.spelling));
  }
  return categories;
}

void IndexedCollection::ListObjects(std::uint32_t part, const DocumentView& view,
                                    std::vector<PlacedObject>& objects) const {
  objects.clear();
  for (std::uint32_t i = 0; i < view.entries.size(); ++i) {
    const Entry& entry = view.entries[i];
    const bool is_alias = i > 0 && view.entries[i - 1].object == entry.object;
    if (entry.Located() && entry.Sure() && !is_alias) {
      objects.push_back({CategoryOf(part, entry.term), entry.extent.Unpack(), entry.Confidence(), i});
    }
  }
  if (objects.size() > kMostObjects) {
    std::ranges::stable_sort(objects, std::greater(),
                             [&](const PlacedObject& object) { return view.entries[object.entry].Weight(); });
    objects.resize(kMostObjects);
  }
  std::ranges::sort(objects, {}, [](const PlacedObject& object) { return std::pair(object.category, object.entry); });
}

void IndexedCollection::ForEachRun(const Monitor& monitor, const std::function<void(const DocumentRun&)>& work) const {
  std::vector<DocumentRun> runs;
  for (std::uint32_t part = 0; part < index_.parts.size(); ++part) {
    const std::span<const std::uint64_t> live = index_.parts[part].live;
    for (std::uint32_t at = 0; at < live.size(); at += kRunLength) {
      runs.push_back({part, live.subspan(at, std::min(kRunLength, live.size() - at)), 64 * at});
    }
  }
  ParallelFor(runs.size(), [&](std::size_t i) {
    monitor.ThrowIfStopping();
    work(runs[i]);
  });
}

LayoutPriors IndexedCollection::LearnPriors(std::span<const Relation> relations, const Monitor& monitor) const {
  LayoutPriors priors(relations);
  std::mutex mutex;
  ForEachRun(monitor, [&](const DocumentRun& run) {
    LayoutPriors learnt(relations);
    std::vector<PlacedObject> objects;
    ForEachBit(run.live, [&](std::uint32_t bit) {
      ListObjects(run.part, index_.parts[run.part].segment->View(run.first + bit), objects);
      if (!objects.empty()) learnt.AddPhoto(objects);
    });
    const std::scoped_lock lock(mutex);
    priors += learnt;
  });
  return priors;
}

}  // namespace wherein
