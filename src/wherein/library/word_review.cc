#include "wherein/library/word_review.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>
#include <tuple>
#include <utility>

#include "wherein/alignment/claims.h"
#include "wherein/library/align_change.h"
#include "wherein/library/vocabulary.h"
#include "wherein/library/word_mentions.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"

namespace wherein {

WordReview ReviewWord(Library& library, const ReviewOptions& options) {
  const Lexicon lexicon = LibraryLexicon(library);
  const std::string word = CheckedWord(options.word);
  std::vector<Mention> found = ListMentions(library, lexicon, word, &Mention::HasObject);
  const auto identity = [](const Mention& mention) {
    return std::tuple(mention.confidence, mention.photo, mention.object);
  };
  // An object may have the word in two spellings.
  found.erase(std::ranges::unique(found, {}, identity).begin(), found.end());
  const std::size_t first = std::min(options.offset, found.size());
  const std::size_t count = std::min(options.limit, found.size() - first);
  std::ranges::partial_sort(found, found.begin() + first + count, {}, identity);

  const auto is_it = [&, key = lexicon.Canonical(word)](const std::string& other) {
    return lexicon.Canonical(other) == key;
  };
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  WordReview review{.total = found.size()};
  for (const Mention& mention : std::span(found).subspan(first, count)) {
    const std::optional<Photo> photo = LoadPhoto(*store, mention.photo);
    Scene scene = photo ? LoadScene(*store, *photo) : Scene();
    // The photo may have been aligned again since the index was read.
    if (!photo || mention.object >= scene.objects.size()) continue;
    Object& object = scene.objects[mention.object];
    if (!is_it(object.word) && std::ranges::none_of(object.aliases, is_it)) continue;
    review.objects.push_back({photo->id, photo->path(), photo->size, mention.object, std::move(object)});
  }
  return review;
}

std::vector<TaggingMistake> ListTaggingMistakes(Library& library, const std::string& word, std::size_t limit) {
  const Lexicon lexicon = LibraryLexicon(library);
  const std::string key = lexicon.Canonical(word);
  const std::vector<Mention> unfound = ListMentions(
      library, lexicon, word, [](const Mention& mention) { return mention.kind == Mention::Kind::kNotFound; });
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  std::vector<TaggingMistake> suspects;
  for (const PhotoId photo : PhotosOf(unfound)) {
    for (KeywordOutcome& keyword : LoadStoredScene(*store, photo).value_or(Scene()).keywords) {
      if (keyword.state != KeywordState::kNotFound || (!word.empty() && lexicon.Canonical(keyword.word) != key))
        continue;
      suspects.push_back({.photo = photo, .word = std::move(keyword.word), .presence = keyword.presence});
    }
  }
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
