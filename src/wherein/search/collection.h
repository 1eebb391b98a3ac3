#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/scene/priors.h"
#include "wherein/search/search_index.h"

namespace wherein {

// A run of one segment's documents, for one thread.
struct DocumentRun {
  std::uint32_t part = 0;
  std::span<const std::uint64_t> live;
  std::uint32_t first = 0;  // The document of `live`'s first bit.
};

// The index as photos of objects in categories. Spellings, plurals and synonyms of a word are one category.
class IndexedCollection {
 public:
  // Of a photo with more objects, the surest and largest count.
  static constexpr std::size_t kMostObjects = 256;

  IndexedCollection(const SearchIndex& index, const WordList& words);

  // One more than the highest category.
  std::size_t category_count() const { return names_.size(); }
  // Its commonest spelling.
  const std::string& NameOf(CategoryId category) const { return names_[category]; }
  CategoryId CategoryOf(std::uint32_t part, TermId word) const { return of_term_[part][word]; }
  // The word's own and those of its kinds, closest and then commonest first.
  std::vector<CategoryId> CategoriesOf(std::string_view word) const;

  // Those that a person named or that are more likely right than not, in order of category. Each has its place in the
  // entries.
  void ListObjects(std::uint32_t part, const DocumentView& view, std::vector<PlacedObject>& objects) const;

  // Calls `work` from several threads, for runs that together hold every live document.
  void ForEachRun(const Monitor& monitor, const std::function<void(const DocumentRun&)>& work) const;

  LayoutPriors LearnPriors(std::span<const Relation> relations, const Monitor& monitor = {}) const;

 private:
  const SearchIndex& index_;
  const WordList& words_;
  std::vector<std::string> names_;
  std::unordered_map<std::string_view, CategoryId> of_spelling_;
  std::vector<std::vector<CategoryId>> of_term_;  // For each part.
};

}  // namespace wherein
