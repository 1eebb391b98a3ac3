#include "wherein/library/words.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "wherein/alignment/labelling.h"
#include "wherein/library/align_change.h"
#include "wherein/library/align_state.h"
#include "wherein/library/photos.h"
#include "wherein/library/vocabulary.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"
#include "wherein/store/words.h"

namespace wherein {
namespace {

constexpr std::size_t kLongestDescription = 300;
constexpr std::array<std::string_view, 3> kKindNames{"thing", "stuff", "invisible"};

// Canonical forms, each worked out once.
class Keys {
 public:
  explicit Keys(Library& library) : lexicon_(LibraryLexicon(library)) {}

  const std::string& operator()(const std::string& word) {
    const auto [place, added] = keys_.try_emplace(word);
    if (added) place->second = lexicon_.Canonical(word);
    return place->second;
  }
  const Lexicon& lexicon() const { return lexicon_; }

 private:
  Lexicon lexicon_;
  std::unordered_map<std::string, std::string> keys_;
};

void ForEachScene(Library& library, const std::function<void(PhotoId, const Scene&)>& visit) {
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  for (const PhotoId id : ListPhotos(*store)) {
    if (const std::optional<Scene> scene = LoadStoredScene(*store, id)) {
      visit(id, *scene);
    } else if (const std::optional<Photo> photo = LoadPhoto(*store, id)) {
      visit(id, SceneWithoutPixels(*photo));
    }
  }
}

struct WordTally {
  WordSummary summary;
  std::map<std::string, std::size_t> spellings;
  std::size_t invisible = 0;
  std::size_t objects = 0;
  double confidence = 0;
  std::optional<PhotoId> last_photo;  // So that a photo counts once.

  bool Meet(PhotoId photo, const std::string& spelling) {
    ++spellings[spelling];
    return std::exchange(last_photo, photo) != photo;
  }
};

void TallyScene(PhotoId photo, const Scene& scene, Keys& keys, std::map<std::string, WordTally>& tallies) {
  for (const KeywordOutcome& keyword : scene.keywords) {
    WordTally& tally = tallies[keys(keyword.word)];
    if (!tally.Meet(photo, keyword.word)) continue;
    ++tally.summary.photos;
    tally.summary.located += keyword.state == KeywordState::kLocated ? 1 : 0;
    tally.summary.not_found += keyword.state == KeywordState::kNotFound ? 1 : 0;
    tally.invisible += keyword.state == KeywordState::kInvisible ? 1 : 0;
  }
  for (const Object& object : scene.objects) {
    const auto add = [&](const std::string& word) -> WordTally& {
      WordTally& tally = tallies[keys(word)];
      ++tally.objects;
      tally.confidence += object.confidence;
      return tally;
    };
    for (const std::string& alias : object.aliases) add(alias);
    WordTally& tally = add(object.word);
    if (!tally.Meet(photo, object.word)) continue;
    if (object.source == Source::kGuessed) {
      ++tally.summary.guessed;
    } else {
      ++tally.summary.photos;
      ++tally.summary.located;
    }
  }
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
  Keys keys(library);
  std::map<std::string, WordTally> tallies;
  ForEachScene(library, [&](PhotoId photo, const Scene& scene) { TallyScene(photo, scene, keys, tallies); });
  for (const WordSetting& setting : LoadWordSettings(*library.Connect())) {
    // A synonym is counted with the word that it means, but has a line of its own, where it can be undone.
    WordTally& tally = tallies[setting.same_as.empty() ? keys(setting.word) : "=" + setting.word];
    tally.summary.setting = setting;
    tally.spellings.try_emplace(setting.word);
  }
  std::vector<WordSummary> words;
  for (auto& [key, tally] : tallies) {
    if (tally.spellings.empty() || (!word.empty() && keys(tally.spellings.begin()->first) != keys(word))) continue;
    WordSummary& summary = tally.summary;
    const Lexicon plain;
    summary.word =
        std::ranges::max_element(tally.spellings, {}, [&](const auto& spelling) {
          return std::pair(tally.spellings.size() == 1 || plain.Canonical(spelling.first) == key, spelling.second);
        })->first;
    summary.kind = KindOf(tally, keys.lexicon());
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
  Keys before(library);
  if (change.kind) setting.kind = *change.kind;
  if (change.description) setting.description = *change.description;
  if (setting.description.size() > kLongestDescription) {
    Fail<UsageError>("A description may be at most {} bytes long: a few words work best", kLongestDescription);
  }
  if (change.same_as) setting.same_as = change.same_as->empty() ? "" : CheckedWord(*change.same_as);
  if (change.same_as && !setting.same_as.empty() && before(setting.same_as) == Lexicon().Canonical(setting.word)) {
    Fail<UsageError>("\"{}\" already means \"{}\"", setting.same_as, setting.word);
  }

  // Search knows words by their canonical forms, so photos that are not perceived are refreshed too.
  const std::string key = before(setting.word);
  const auto is_it = [&](const std::string& word) { return before(word) == key; };
  std::vector<PhotoId> photos;
  ForEachScene(library, [&](PhotoId photo, const Scene& scene) {
    if (std::ranges::any_of(scene.keywords, is_it, &KeywordOutcome::word) ||
        std::ranges::any_of(scene.objects, is_it, &Object::word)) {
      photos.push_back(photo);
    }
  });
  Transaction transaction(*store);
  SaveWordSetting(*store, setting);
  for (const PhotoId photo : photos) MarkStale(*store, photo);
  transaction.Commit();
  RefreshAfterChange(library, photos, monitor);
  return setting;
}

WordReview ReviewWord(Library& library, const ReviewOptions& options) {
  Keys keys(library);
  const std::string key = keys(CheckedWord(options.word));
  const auto is_it = [&](const std::string& word) { return keys(word) == key; };
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  std::vector<std::tuple<float, PhotoId, std::uint32_t>> found;
  ForEachScene(library, [&](PhotoId photo, const Scene& scene) {
    for (std::uint32_t index = 0; index < scene.objects.size(); ++index) {
      const Object& object = scene.objects[index];
      if (is_it(object.word) || std::ranges::any_of(object.aliases, is_it))
        found.emplace_back(object.confidence, photo, index);
    }
  });
  std::ranges::sort(found);
  WordReview review{.total = found.size()};
  for (std::size_t place = options.offset; place < found.size() && review.objects.size() < options.limit; ++place) {
    const auto [confidence, id, index] = found[place];
    if (const std::optional<Photo> photo = LoadPhoto(*store, id)) {
      review.objects.push_back({id, photo->path(), photo->size, index, LoadScene(*store, *photo).objects.at(index)});
    }
  }
  return review;
}

std::vector<TaggingMistake> ListTaggingMistakes(Library& library, const std::string& word, std::size_t limit) {
  Keys keys(library);
  const std::string key = word.empty() ? "" : keys(word);
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  std::vector<TaggingMistake> suspects;
  ForEachScene(library, [&](PhotoId photo, const Scene& scene) {
    for (const KeywordOutcome& keyword : scene.keywords) {
      if (keyword.state != KeywordState::kNotFound || (!word.empty() && keys(keyword.word) != key)) continue;
      suspects.push_back({.photo = photo, .word = keyword.word, .presence = keyword.presence});
    }
  });
  std::ranges::stable_sort(suspects, {}, &TaggingMistake::presence);
  std::vector<TaggingMistake> mistakes;
  for (TaggingMistake& suspect : suspects) {
    if (mistakes.size() >= limit) break;
    // A caption may well speak of what is out of the picture.
    const std::optional<Photo> photo = LoadPhoto(*store, suspect.photo);
    if (!photo || !std::ranges::contains(SpokenWords({photo->metadata.keywords}), suspect.word)) continue;
    suspect.path = photo->path();
    mistakes.push_back(std::move(suspect));
  }
  return mistakes;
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

Json ToJson(const WordObject& object) {
  return {{"photo", std::to_underlying(object.photo)},
          {"path", object.path},
          {"width", object.photo_size.width},
          {"height", object.photo_size.height},
          {"object", object.index},
          {"word", object.object.word},
          {"box", ToJson(object.object.extent.box, object.photo_size)},
          {"source", Name(object.object.source)},
          {"confidence", Rounded(object.object.confidence)}};
}

Json ToJson(const WordReview& review) {
  Json objects = Json::array();
  for (const WordObject& object : review.objects) objects.push_back(ToJson(object));
  return {{"total", review.total}, {"objects", std::move(objects)}};
}

Json ToJson(const TaggingMistake& mistake) {
  return {{"photo", std::to_underlying(mistake.photo)},
          {"path", mistake.path},
          {"word", mistake.word},
          {"presence", Rounded(mistake.presence)}};
}

}  // namespace wherein
