#include "wherein/library/words.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "wherein/library/align_change.h"
#include "wherein/library/search_view.h"
#include "wherein/library/vocabulary.h"
#include "wherein/library/word_mentions.h"
#include "wherein/store/scenes.h"
#include "wherein/store/words.h"

namespace wherein {
namespace {

constexpr std::size_t kLongestDescription = 300;
constexpr std::array<std::string_view, 3> kKindNames{"thing", "stuff", "invisible"};

struct WordTally {
  WordSummary summary;
  std::map<std::string, std::size_t> spellings;  // How often each is used.
  std::size_t invisible = 0;
  std::size_t objects = 0;
  double confidence = 0;
  std::optional<PhotoId> last_photo;  // So that a photo counts once.
};

// By canonical form.
using WordTallies = std::map<std::string, WordTally>;

void Count(const Mention& mention, WordTally& tally, std::size_t& spelling_uses) {
  using enum Mention::Kind;
  if (mention.HasObject()) {
    ++tally.objects;
    tally.confidence += mention.confidence;
  }
  // The other words that a guess answers to are not guesses themselves.
  if (mention.kind == kGuessed && mention.alias) return;
  ++spelling_uses;
  if (std::exchange(tally.last_photo, mention.photo) == mention.photo) return;
  ++(mention.kind == kGuessed ? tally.summary.guessed : tally.summary.photos);
  tally.summary.located += mention.kind == kLocated ? 1 : 0;
  tally.summary.not_found += mention.kind == kNotFound ? 1 : 0;
  tally.invisible += mention.kind == kInvisible ? 1 : 0;
}

WordTallies TallyWords(const SearchIndex& index, const Lexicon& lexicon, const std::string& word) {
  const std::string wanted = lexicon.Canonical(word);
  WordTallies tallies;
  std::unordered_map<std::string_view, std::optional<std::uint32_t>> numbers;
  std::vector<std::pair<WordTally*, std::size_t*>> counters;
  const auto number_of = [&](std::string_view spelling) {
    const auto [place, added] = numbers.try_emplace(spelling);
    if (!added) return place->second;
    if (const std::string key = lexicon.Canonical(spelling); word.empty() || key == wanted) {
      WordTally& tally = tallies[key];
      place->second = counters.size();
      counters.emplace_back(&tally, &tally.spellings[std::string(spelling)]);
    }
    return place->second;
  };
  ForEachMention(index, number_of, [&](const Mention& mention) {
    const auto [tally, uses] = counters[mention.spelling];
    Count(mention, *tally, *uses);
  });
  for (WordTally& tally : tallies | std::views::values) {
    std::erase_if(tally.spellings, [](const auto& spelling) { return spelling.second == 0; });
  }
  return tallies;
}

WordKind KindOf(const WordTally& tally, const Lexicon& lexicon) {
  const WordProfile profile = lexicon.Profile(tally.summary.word);
  if (profile.kind_is_set || tally.objects + tally.invisible + tally.summary.not_found == 0)
    return profile.kind.Likeliest();
  if (tally.invisible > tally.summary.located + tally.summary.not_found) return WordKind::kInvisible;
  return profile.kind.stuff > profile.kind.thing ? WordKind::kStuff : WordKind::kThing;
}

WordSetting SettingOf(std::span<const WordSetting> settings, const std::string& word) {
  const Lexicon plain;
  const std::string key = plain.Canonical(word);
  const auto found =
      std::ranges::find(settings, key, [&](const WordSetting& setting) { return plain.Canonical(setting.word); });
  return found == settings.end() ? WordSetting{word} : *found;
}

}  // namespace

std::string_view Name(WordKind kind) { return kKindNames.at(std::to_underlying(kind)); }

std::optional<WordKind> WordKindNamed(std::string_view name) {
  if (name == "auto") return std::nullopt;
  const auto* found = std::ranges::find(kKindNames, name);
  if (found == kKindNames.end())
    Fail<UsageError>("\"{}\" is no kind of word: use thing, stuff, invisible or auto", name);
  return static_cast<WordKind>(found - kKindNames.begin());
}

std::vector<WordSummary> ListWords(Library& library, const std::string& word) {
  const Lexicon lexicon = LibraryLexicon(library);
  WordTallies tallies;
  ReadSearchView(library, {}, [&](const SearchView& view) { tallies = TallyWords(view.index, lexicon, word); });
  for (const WordSetting& setting : LoadWordSettings(*library.Connect())) {
    const std::string key = lexicon.Canonical(setting.word);
    if (!word.empty() && key != lexicon.Canonical(word)) continue;
    // A synonym is counted with the word that it means, but has a line of its own, where it can be undone.
    WordTally& tally = tallies[setting.same_as.empty() ? key : "=" + setting.word];
    tally.summary.setting = setting;
    tally.spellings.try_emplace(setting.word);
  }
  std::vector<WordSummary> words;
  for (auto& [key, tally] : tallies) {
    if (tally.spellings.empty()) continue;
    WordSummary& summary = tally.summary;
    const Lexicon plain;
    summary.word =
        std::ranges::max_element(tally.spellings, {}, [&](const auto& spelling) {
          return std::pair(tally.spellings.size() == 1 || plain.Canonical(spelling.first) == key, spelling.second);
        })->first;
    summary.kind = KindOf(tally, lexicon);
    summary.confidence = tally.objects > 0 ? tally.confidence / tally.objects : 0;
    summary.setting.word = summary.word;
    words.push_back(std::move(summary));
  }
  std::ranges::stable_sort(words, std::greater(),
                           [](const WordSummary& row) { return std::pair(row.photos, row.guessed); });
  return words;
}

WordSetting ChangeWord(Library& library, const WordChange& change, const Monitor& monitor) {
  const auto store = library.Connect();
  WordSetting setting = SettingOf(LoadWordSettings(*store), CheckedWord(change.word));
  const Lexicon before = LibraryLexicon(library);
  if (change.kind) setting.kind = *change.kind;
  if (change.description) setting.description = *change.description;
  if (setting.description.size() > kLongestDescription) {
    Fail<UsageError>("A description may be at most {} bytes long: a few words work best", kLongestDescription);
  }
  if (change.same_as) setting.same_as = change.same_as->empty() ? "" : CheckedWord(*change.same_as);
  if (change.same_as && !setting.same_as.empty() &&
      before.Canonical(setting.same_as) == Lexicon().Canonical(setting.word)) {
    Fail<UsageError>("\"{}\" already means \"{}\"", setting.same_as, setting.word);
  }

  // Search knows words by their canonical forms, so photos that are not perceived are refreshed too.
  const std::vector<PhotoId> photos =
      PhotosOf(ListMentions(library, before, setting.word, [](const Mention&) { return true; }));
  Transaction transaction(*store);
  SaveWordSetting(*store, setting);
  for (const PhotoId photo : photos) MarkStale(*store, photo);
  transaction.Commit();
  RefreshAfterChange(library, photos, monitor);
  return setting;
}

Json ToJson(const WordSetting& setting) {
  return {{"word", setting.word},
          {"kind", setting.kind ? Json(Name(*setting.kind)) : Json()},
          {"same_as", setting.same_as},
          {"description", setting.description}};
}

Json ToJson(const WordSummary& summary) {
  return {{"word", summary.word},
          {"kind", Name(summary.kind)},
          {"photos", summary.photos},
          {"located", summary.located},
          {"not_found", summary.not_found},
          {"guessed", summary.guessed},
          {"confidence", Rounded(summary.confidence)},
          {"setting", ToJson(summary.setting)}};
}

}  // namespace wherein
