#include "wherein/lexicon/lexicon.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "wherein/lexicon/detector_senses.h"
#include "wherein/lexicon/reading.h"
#include "wherein/lexicon/spelling.h"
#include "wherein/lexicon/unlisted.h"

namespace wherein {
namespace {

using dictionary::FindHead;
using dictionary::Head;
using dictionary::KindOf;
using dictionary::Meaning;
using dictionary::Sense;
using dictionary::Word;

// Besides its likeliest sense, a word is searched by those that have this much of it.
constexpr float kSearchedShare = 0.25F;
// Ancestors with fewer ancestors than this are "entity", "object" and "abstraction".
constexpr std::size_t kShallowestAncestor = 3;
// A phrase is only probably about its head: "garden wall" is, "Wall Street Journal" is not.
constexpr float kHeadShare = 0.85F;
// How far the text network is believed about a translation.
constexpr float kTranslationShare = 0.85F;
// Its say in the kind of a word that WordNet has, which files "sunset" under times and "favourite" under people.
constexpr float kNetworkShare = 0.45F;
constexpr KindPrior kUnlistedKind{0.35F, 0.1F, 0.55F};
constexpr KindPrior kNumberKind{0.02F, 0.01F, 0.97F};
// Of English that is no noun: "unsorted", "happy".
constexpr KindPrior kOtherEnglishKind{0.04F, 0.03F, 0.93F};

KindPrior Scaled(float thing, float stuff, float scale) {
  return {thing * scale, stuff * scale, std::max(1 - (thing + stuff) * scale, 0.0F)};
}

KindPrior Certainly(WordKind kind) {
  return {static_cast<float>(kind == WordKind::kThing), static_cast<float>(kind == WordKind::kStuff),
          static_cast<float>(kind == WordKind::kInvisible)};
}

// Dates, times and measures: "1987", "1980s", "50mm", "12 june 2011", "summer 2011".
bool IsMostlyNumber(std::string_view folded) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const std::vector<std::string_view> parts = SplitAtSpaces(folded);
  if (parts.empty()) return true;
  const bool ends_in_year = parts.back().size() == 4 && std::ranges::all_of(parts.back(), is_digit) &&
                            (parts.back().starts_with("19") || parts.back().starts_with("20"));
  return ends_in_year || std::ranges::all_of(parts, dictionary::StartsWithDigit);
}

std::string_view NameOf(const Word& noun) {
  return noun.renamed ? noun.meanings().front().sense().name() : noun.text();
}

// The canonical form without the user's synonyms. Renaming a head can make a compound ("automobile park"), so this
// repeats until nothing changes.
std::string DictionaryForm(std::string form) {
  for (int round = 0; round < 4; ++round) {
    const Head head = FindHead(form);
    if (!head.noun) break;
    std::string_view name = NameOf(*head.noun.word);
    if (!head.whole() && name.contains(' ')) name = head.noun.word->text();
    std::string next = std::string(head.before).append(name).append(head.after);
    if (next == form) break;
    form = std::move(next);
  }
  return form;
}

std::span<const Meaning> SearchedMeanings(const Word& noun) {
  const std::span<const Meaning> all = noun.meanings();
  return {all.begin(), std::find_if(all.begin() + 1, all.end(),
                                    [](const Meaning& meaning) { return meaning.share() < kSearchedShare; })};
}

bool AnySenseIsA(const Word& noun, const Word& broader) {
  return std::ranges::any_of(SearchedMeanings(noun), [&](const Meaning& meaning) {
    return std::ranges::any_of(SearchedMeanings(broader),
                               [&](const Meaning& above) { return meaning.sense().IsA(above.sense()); });
  });
}

// The last word of a compound, if the compound is that in any of its senses: a dining table is a table, though not the
// kind that "table" mostly means, but a hot dog is no dog.
const Word* CompoundHead(const Word& noun) {
  const std::size_t space = noun.text().rfind(' ');
  const Word* last = space == std::string_view::npos ? nullptr : dictionary::Find(noun.text().substr(space + 1));
  const auto is_above = [&](const Meaning& above) { return noun.meanings().front().sense().IsA(above.sense()); };
  return last != nullptr && std::ranges::any_of(last->meanings(), is_above) ? last : nullptr;
}

void Weaken(WordProfile& profile, float share) {
  profile.kind = Scaled(profile.kind.thing, profile.kind.stuff, share);
  for (DetectorMatch& match : profile.detectors) match.share *= share;
}

void Mix(KindPrior& kind, const KindPrior& other, float share) {
  kind = Scaled(std::lerp(kind.thing, other.thing, share), std::lerp(kind.stuff, other.stuff, share), 1);
}

// Fills in the kind and the detectors of profile.noun.
void ReadNoun(WordProfile& profile, std::string_view translation, std::span<const float> embedding) {
  const Head head = FindHead(profile.noun);
  if (IsMostlyNumber(profile.noun)) {
    profile.kind = kNumberKind;
  } else if (head.noun) {
    profile.in_dictionary = true;
    profile.kind = KindOf(*head.noun.word);
    profile.detectors = DetectorsOf(*head.noun.word);
    if (!head.whole()) Weaken(profile, kHeadShare);
    if (!embedding.empty() && !head.noun.word->everyday) Mix(profile.kind, KindOfEmbedding(embedding), kNetworkShare);
  } else if (IsEnglish(profile.noun)) {
    profile.in_dictionary = true;
    profile.kind = kOtherEnglishKind;
  } else {
    if (translation.empty() && !embedding.empty()) translation = Translate(embedding).value_or("");
    profile.translation = translation;
    if (const dictionary::Noun english = dictionary::FindNoun(translation)) {
      profile.kind = KindOf(*english.word);
      profile.detectors = DetectorsOf(*english.word);
      Weaken(profile, kTranslationShare);
    } else {
      profile.kind = embedding.empty() ? kUnlistedKind : KindOfEmbedding(embedding);
    }
  }
  if (!profile.adjectives.empty() || (head.noun && !head.whole())) {
    for (DetectorMatch& match : profile.detectors) {
      if (match.relation == DetectorMatch::Relation::kSame) match.relation = DetectorMatch::Relation::kNarrower;
    }
  }
}

}  // namespace

WordKind KindPrior::Likeliest() const {
  if (invisible > Visible()) return WordKind::kInvisible;
  return thing >= stuff ? WordKind::kThing : WordKind::kStuff;
}

Lexicon::Lexicon(std::span<const WordSetting> settings, Translations translations)
    : translations_(std::move(translations)) {
  // Each group of synonyms ends at one word, even where the settings chain or loop.
  for (const WordSetting& setting : settings) {
    if (setting.same_as.empty()) continue;
    const std::string from = Canonical(setting.word);
    const std::string to = Canonical(setting.same_as);
    if (from == to) continue;
    for (auto& [word, target] : synonyms_) {
      if (target == from) target = to;
    }
    synonyms_[from] = to;
  }
  // What was said of a word itself outranks what was said of its synonyms.
  for (const bool of_synonyms : {false, true}) {
    for (const WordSetting& setting : settings) {
      if (setting.same_as.empty() == of_synonyms) continue;
      WordSetting& merged = settings_[Canonical(setting.word)];
      if (!merged.kind) merged.kind = setting.kind;
      if (merged.description.empty()) merged.description = setting.description;
    }
  }
}

std::string Lexicon::Canonical(std::string_view word) const {
  std::string form = DictionaryForm(Fold(word));
  if (const auto synonym = synonyms_.find(form); synonym != synonyms_.end()) return synonym->second;
  return form;
}

WordProfile Lexicon::Profile(std::string_view word, std::span<const float> embedding) const {
  WordProfile profile{.canonical = Canonical(word), .plural = FindHead(Fold(word)).noun.plural};
  const WordSetting* setting = SettingOf(profile.canonical);
  Phrase phrase = SplitAdjectives(profile.canonical);
  profile.noun = phrase.adjectives.empty() ? profile.canonical : Canonical(phrase.noun);
  profile.adjectives = std::move(phrase.adjectives);

  const auto translation = translations_.find(profile.noun);
  const bool described = setting != nullptr && !setting->description.empty();
  ReadNoun(profile, translation == translations_.end() ? std::string_view() : translation->second,
           described ? std::span<const float>() : embedding);
  // Nobody describes the looks of a date.
  if (described && profile.kind.invisible > kUnlistedKind.thing) profile.kind = {0.7F, 0.2F, 0.1F};

  if (setting == nullptr || !setting->kind) setting = SettingOf(profile.noun);
  if (setting != nullptr && setting->kind) {
    profile.kind = Certainly(*setting->kind);
    profile.kind_is_set = true;
    if (setting->kind == WordKind::kInvisible) profile.detectors.clear();
  }
  return profile;
}

bool Lexicon::IsA(std::string_view word, std::string_view broader) const {
  return !KindsOf(broader, std::array{Canonical(word)}).empty();
}

std::vector<int> Lexicon::KindsOf(std::string_view broader, std::span<const std::string> words) const {
  const std::string wanted = Meant(Canonical(broader));
  const dictionary::Noun wanted_noun = dictionary::FindNoun(wanted);
  std::vector<int> places;
  for (int place = 0; place < std::ssize(words); ++place) {
    const std::string word = Meant(words[place]);
    bool is_kind = word == wanted;
    if (!is_kind && wanted_noun) {
      // A canonical form of one word is listed as it stands, or not at all.
      const Word* noun = word.contains(' ') ? FindHead(word).noun.word : dictionary::Find(word);
      is_kind = noun != nullptr && noun->meaning_count > 0 &&
                (AnySenseIsA(*noun, *wanted_noun.word) || CompoundHead(*noun) == wanted_noun.word);
    } else if (!is_kind && word.ends_with(wanted)) {
      is_kind = word[word.size() - wanted.size() - 1] == ' ' && !IsMostlyNumber(wanted);
    }
    if (is_kind) places.push_back(place);
  }
  return places;
}

std::vector<std::string> Lexicon::Ancestors(std::string_view word) const {
  const std::string own = Canonical(word);
  std::vector<std::string> ancestors;
  const auto add = [&](std::string_view name) {
    std::string canonical = Canonical(name);
    if (!canonical.empty() && canonical != own && !std::ranges::contains(ancestors, canonical)) {
      ancestors.push_back(std::move(canonical));
    }
  };
  const std::string meant = Meant(own);
  add(SplitAdjectives(meant).noun);
  const Head head = FindHead(meant);
  if (!head.noun) return ancestors;
  add(head.noun.word->text());
  if (const Word* last = CompoundHead(*head.noun.word)) add(last->text());
  for (const Meaning& meaning : SearchedMeanings(*head.noun.word)) {
    add(meaning.sense().name());
    for (const Sense* ancestor : meaning.sense().Ancestors()) {
      const std::string_view name = ancestor->name();
      if (name.empty()) continue;
      if (dictionary::Find(name)->everyday || ancestor->Ancestors().size() >= kShallowestAncestor) add(name);
    }
  }
  return ancestors;
}

std::string Lexicon::TextToEmbed(std::string_view word) const {
  std::string canonical = Canonical(word);
  const WordSetting* setting = SettingOf(canonical);
  if (setting != nullptr && !setting->description.empty()) return Fold(setting->description);
  return canonical;
}

const WordSetting* Lexicon::SettingOf(std::string_view canonical) const {
  const auto found = settings_.find(canonical);
  return found == settings_.end() ? nullptr : &found->second;
}

// A canonical form, in English where a translation is known.
std::string Lexicon::Meant(std::string_view word) const {
  const auto translation = translations_.find(word);
  return translation == translations_.end() ? std::string(word) : Canonical(translation->second);
}

}  // namespace wherein
