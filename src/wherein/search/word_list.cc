#include "wherein/search/word_list.h"

#include <algorithm>

#include "wherein/lexicon/everyday.h"
#include "wherein/lexicon/spelling.h"
#include "wherein/search/region_codes.h"

namespace wherein {
namespace {

// Someone who keeps two words apart in their keywords means different things by them, so the very word ranks first.
constexpr float kSynonym = 0.9F;
constexpr float kKindOfKeyword = 0.2F;
constexpr float kKind = 0.7F;
// A guess of a word whose embedding is this close may well be the thing asked for, as "street" is for "road".
constexpr float kLeastLikeness = 0.4F;

constexpr std::size_t kMostRemembered = 2000;

}  // namespace

WordUse& WordUse::operator+=(const WordUse& other) {
  photos += other.photos;
  tagged += other.tagged;
  located += other.located;
  invisible += other.invisible;
  return *this;
}

WordList::WordList(const Uses& uses, Lexicon lexicon) : lexicon_(std::move(lexicon)) {
  std::vector<const Uses::value_type*> commonest;
  for (const auto& entry : uses) commonest.push_back(&entry);
  std::ranges::stable_sort(commonest, std::greater(), [](const auto* entry) { return entry->second.photos; });
  for (const auto* entry : commonest) {
    spellings_.push_back(entry->first);
    folded_.push_back(Fold(entry->first));
    const bool guessed = entry->second.tagged < entry->second.photos;
    everyday_.push_back(guessed ? FindEverydayWord(entry->first) : std::nullopt);
    canonical_.push_back(lexicon_.Canonical(entry->first));
    canonical_uses_[canonical_.back()] += entry->second;
  }
}

WordUse WordList::UseOf(std::string_view word) const {
  const auto found = canonical_uses_.find(lexicon_.Canonical(word));
  return found == canonical_uses_.end() ? WordUse{} : found->second;
}

bool WordList::IsVisible(std::string_view word) const {
  const WordUse use = UseOf(word);
  if (use.located + use.invisible > 0) return use.located >= use.invisible;
  const WordProfile profile = lexicon_.Profile(word);
  return !profile.in_dictionary || profile.kind.Likeliest() != WordKind::kInvisible;
}

std::shared_ptr<const std::vector<Answer>> WordList::AnswersTo(std::string_view word) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = answers_.find(word); found != answers_.end()) return found->second;
  }
  auto answers = std::make_shared<const std::vector<Answer>>(FindAnswers(word));
  const std::scoped_lock lock(mutex_);
  if (answers_.size() >= kMostRemembered) answers_.clear();
  answers_.emplace(word, answers);
  return answers;
}

std::vector<Answer> WordList::FindAnswers(std::string_view word) const {
  const std::string canonical = lexicon_.Canonical(word);
  const std::string singular = Singular(word);
  std::vector<float> closeness(spellings_.size());
  const float of_kind = UseOf(word).tagged > 0 ? kKindOfKeyword : kKind;
  for (const int kind : lexicon_.KindsOf(word, canonical_)) closeness[kind] = of_kind;
  for (std::size_t i = 0; i < spellings_.size(); ++i) {
    if (canonical_[i] == canonical) closeness[i] = Singular(folded_[i]) == singular ? 1 : kSynonym;
  }
  if (std::ranges::all_of(closeness, [](float value) { return value == 0; })) {
    const std::string bare = WithoutAccents(Fold(word));
    for (std::size_t i = 0; i < spellings_.size(); ++i) closeness[i] = WithoutAccents(folded_[i]) == bare ? 1 : 0;
  }
  // Things are told apart well; it is stuff that goes by many names.
  const int everyday = FindEverydayWord(word).value_or(-1);
  const bool scenery = everyday >= 0 && EverydayWords()[everyday].scenery;
  std::vector<Answer> answers;
  for (std::size_t i = 0; i < spellings_.size(); ++i) {
    const float likeness = scenery && everyday_[i] ? EverydayLikeness(everyday, *everyday_[i]) : 0;
    if (closeness[i] > 0) {
      answers.push_back({spellings_[i], closeness[i]});
    } else if (likeness > kLeastLikeness) {
      answers.push_back({spellings_[i], likeness, true});
    }
  }
  return answers;
}

}  // namespace wherein
