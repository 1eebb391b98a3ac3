#include "wherein/alignment/census.h"

#include <algorithm>

#include "wherein/alignment/claims.h"

namespace wherein {
namespace {

// More examples of a word than this add little to a linear model.
constexpr std::size_t kMostLabelled = 128;

std::vector<Census::Entry> First(std::vector<Census::Entry> entries, std::size_t count) {
  const auto end = entries.begin() + std::min(count, entries.size());
  std::ranges::partial_sort(entries, end, {}, &Census::Entry::picture);
  entries.erase(end, entries.end());
  return entries;
}

}  // namespace

void Census::Add(const Photo& photo) {
  photos_.push_back({KeyOf(photo), photo.id});
  for (const std::string& word : SpokenWords(photo.metadata)) Add(word, photos_.back());
  for (const Label& label : photo.labels) {
    if (label.kind != LabelKind::kDetection) Add(label.word, {KeyOf(photo), photo.id, true});
  }
}

void Census::Add(const std::string& word, const Entry& entry) {
  std::vector<Entry>*& entries = spellings_[word];
  if (entries == nullptr) entries = &words_[lexicon_.Canonical(word)];
  if (entries->empty() || entries->back().id != entry.id) entries->push_back(entry);
  entries->back().labelled |= entry.labelled;
}

std::vector<Census::Entry> Census::Sample(std::size_t count) const { return First(photos_, count); }

std::vector<Census::Entry> Census::Teachers(std::string_view word, std::size_t count) const {
  const auto found = words_.find(word);
  if (found == words_.end()) return {};
  std::vector<Entry> labelled;
  std::vector<Entry> tagged;
  for (const Entry& entry : found->second) (entry.labelled ? labelled : tagged).push_back(entry);
  // A word on one photo has no other to teach.
  if (labelled.empty() && tagged.size() < 2) return {};
  std::vector<Entry> teachers = First(std::move(labelled), kMostLabelled);
  teachers.append_range(First(std::move(tagged), count));
  std::ranges::sort(teachers, {}, &Entry::picture);
  return teachers;
}

}  // namespace wherein
