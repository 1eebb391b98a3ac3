#pragma once

#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/scene/priors.h"
#include "wherein/search/search_index.h"

namespace wherein {

// A photo's objects. NumberedObject::entry is a place in `view.entries`.
struct PhotoInstances {
  std::uint32_t part = 0;
  std::uint32_t document = 0;
  DocumentView view;
  std::span<const NumberedObject> instances;
};

// The index as the paper sees it: numbered categories, which a word shares with its synonyms, and their instances.
class Categories {
 public:
  Categories(const SearchIndex& index, const WordList& words);

  std::size_t size() const { return names_.size(); }
  std::string_view NameOf(int category) const { return names_[category]; }

  // Those that answer a word, closest first.
  std::vector<int> Answering(std::string_view word) const;

  // Every live photo, with its objects that are more likely right than not or that a person named.
  void ForEachPhoto(const Monitor& monitor, const std::function<void(const PhotoInstances&)>& visit) const;

  Priors LearnPriors(std::vector<Relation> relations, const Monitor& monitor) const;

 private:
  const SearchIndex& index_;
  const WordList& words_;
  std::vector<std::string_view> names_;
  std::map<std::string_view, int> of_spelling_;
};

}  // namespace wherein
