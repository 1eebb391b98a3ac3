#include "wherein/library/export_classes.h"

#include <algorithm>
#include <set>

#include "wherein/exchange/text_file.h"
#include "wherein/photo/text.h"

namespace wherein {

ExportClasses::ExportClasses(const ExportOptions& options, Lexicon lexicon)
    : lexicon_(std::move(lexicon)), is_fixed_(!options.classes.empty()) {
  for (const std::string& word : options.words) AddKeyword(chosen_, word);
  names_ = is_fixed_ ? ReadClassNames(options.classes) : chosen_;
  std::set<std::string> seen;
  for (int i = 0; is_fixed_ && i < names_.size(); ++i) {
    const std::string name = FoldedText(names_[i]);
    if (!name.empty() && !seen.insert(name).second) {
      Fail("{}, line {}: \"{}\" is listed twice", options.classes.string(), i + 1, names_[i]);
    }
    if (name == "background" || name == "__background__" || name == "_background_") background_ = i;
  }
}

void ExportClasses::Learn(const std::map<std::string, Usage>& words) {
  const bool is_listed = !names_.empty();
  if (!is_listed) MakeClasses(words);
  std::map<std::string, int> by_spelling;
  for (int i = 0; i < names_.size(); ++i) by_spelling.emplace(FoldedText(names_[i]), i);
  for (const auto& [word, usage] : words) {
    if (is_fixed_ && !chosen_.empty() && !Nearest(word, chosen_)) continue;
    const auto spelt = by_spelling.find(FoldedText(word));
    const std::optional<int> found = spelt != by_spelling.end() ? spelt->second
                                     : is_listed                ? Nearest(word, names_)
                                                                : std::nullopt;
    if (found && found != background_) class_of_word_[word] = *found;
  }
  NumberForCoco(words);
}

// Spellings that differ only in case are one class, under the commonest of them. Imported ids set the order.
void ExportClasses::MakeClasses(const std::map<std::string, Usage>& words) {
  std::map<std::string, std::pair<std::string, Usage>> commonest;
  for (const auto& [word, usage] : words) {
    if (usage.objects == 0) continue;
    auto& best = commonest[FoldedText(word)];
    if (usage.objects > best.second.objects) best = {word, usage};
  }
  std::vector<std::pair<std::string, Usage>> ordered;
  ordered.reserve(commonest.size());
  for (auto& [folded, best] : commonest) ordered.push_back(std::move(best));
  std::ranges::stable_sort(ordered, {}, [](const auto& item) { return item.second.imported_id.value_or(INT64_MAX); });
  for (auto& [word, usage] : ordered) names_.push_back(std::move(word));
}

// The user's list numbers its lines from one. Otherwise imported ids are kept, and other classes follow them.
void ExportClasses::NumberForCoco(const std::map<std::string, Usage>& words) {
  std::set<std::int64_t> taken;
  std::vector<std::optional<std::int64_t>> ids(names_.size());
  for (const auto& [word, usage] : words) {
    const std::optional<int> found = Of(word);
    if (is_fixed_ || !found || ids[*found] || !usage.imported_id || FoldedText(word) != FoldedText(names_[*found]))
      continue;
    if (taken.insert(*usage.imported_id).second) ids[*found] = usage.imported_id;
  }
  std::int64_t last = taken.empty() ? (background_ == 0 ? -1 : 0) : *taken.rbegin();
  for (std::size_t i = 0; i < names_.size(); ++i) classes_.push_back({names_[i], ids[i] ? *ids[i] : ++last});
}

// The same spelling, else a synonym, else the narrowest that the word is a kind of.
std::optional<int> ExportClasses::Nearest(const std::string& word, std::span<const std::string> names) const {
  const std::string folded = FoldedText(word);
  const std::string canonical = lexicon_.Canonical(word);
  std::optional<int> synonym;
  std::optional<int> broader;
  for (int i = 0; i < names.size(); ++i) {
    if (names[i].empty()) continue;
    if (FoldedText(names[i]) == folded) return i;
    if (!synonym && lexicon_.Canonical(names[i]) == canonical) synonym = i;
    if (lexicon_.IsA(word, names[i]) && (!broader || lexicon_.IsA(names[i], names[*broader]))) broader = i;
  }
  return synonym ? synonym : broader;
}

std::optional<int> ExportClasses::Of(const std::string& word) const {
  const auto found = class_of_word_.find(word);
  return found == class_of_word_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> ExportClasses::Of(const Object& object) const {
  std::optional<int> found = Of(object.word);
  for (const std::string& alias : object.aliases) found = found ? found : Of(alias);
  return found;
}

}  // namespace wherein
