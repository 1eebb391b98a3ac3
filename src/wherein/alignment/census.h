#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "wherein/alignment/collection.h"
#include "wherein/lexicon/lexicon.h"

namespace wherein {

// Which perceived photos have which words. It takes 16 bytes for each keyword of each photo.
class Census {
 public:
  struct Entry {
    PictureKey picture;
    PhotoId id;
    bool labelled = false;  // A person has placed or rejected the word in this photo.
  };

  // It keeps a reference to `lexicon`.
  explicit Census(const Lexicon& lexicon) : lexicon_(lexicon) {}

  void Add(const Photo& photo);

  std::span<const Entry> photos() const { return photos_; }
  // By canonical word.
  const std::map<std::string, std::vector<Entry>, std::less<>>& words() const { return words_; }

  // The first of the library's photos by hash: the same ones whatever order they came in.
  std::vector<Entry> Sample(std::size_t count) const;

  // The photos that a word is learned from, in order of hash: those that people have labelled, and the first `count`
  // of the rest. Choosing by hash makes different words share their photos, which are then read once.
  std::vector<Entry> Teachers(std::string_view word, std::size_t count) const;

 private:
  void Add(const std::string& word, const Entry& entry);

  const Lexicon& lexicon_;
  std::vector<Entry> photos_;
  std::map<std::string, std::vector<Entry>, std::less<>> words_;
  std::unordered_map<std::string, std::vector<Entry>*> spellings_;
};

}  // namespace wherein
