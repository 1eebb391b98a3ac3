#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"
#include "wherein/library/json.h"
#include "wherein/model/scene.h"
#include "wherein/model/word_setting.h"

namespace wherein {

class Library;

struct WordSummary {
  std::string word;  // Its commonest spelling.
  WordKind kind = WordKind::kThing;
  WordSetting setting;        // What the user has said about it.
  std::size_t photos = 0;     // That have it as a keyword or label.
  std::size_t located = 0;    // Of those, where it has an object.
  std::size_t not_found = 0;  // Of those, where it seems to be absent.
  std::size_t guessed = 0;    // Other photos where it was guessed.
  float confidence = 0;       // The mean over its objects.
};

// Every keyword, label and guessed word, commonest first. Given a word, only that and its synonyms.
std::vector<WordSummary> ListWords(Library& library, const std::string& word = {});

// "thing", "stuff" or "invisible"; unset for "auto". Throws UsageError.
std::optional<WordKind> WordKindNamed(std::string_view name);
std::string_view Name(WordKind kind);

// Fields that are unset stay as they are.
struct WordChange {
  std::string word;
  std::optional<std::optional<WordKind>> kind;  // An empty inner value leaves the kind to the program again.
  std::optional<std::string> same_as;           // Empty text clears.
  std::optional<std::string> description;       // Empty text clears.
};

// Keeps the setting for good, and aligns the word's photos again.
WordSetting ChangeWord(Library& library, const WordChange& change, const Monitor& monitor = {});

struct WordObject {
  PhotoId photo{};
  std::string path;
  Size photo_size;
  std::uint32_t index = 0;  // Its place in Scene::objects, for CorrectOptions::object.
  Object object;
};

struct ReviewOptions {
  std::string word;
  std::size_t offset = 0;
  std::size_t limit = 100;
};

struct WordReview {
  std::size_t total = 0;
  std::vector<WordObject> objects;
};

// The objects that have a word, least sure first.
WordReview ReviewWord(Library& library, const ReviewOptions& options);

// A keyword that names something visible which its photo does not seem to show.
struct TaggingMistake {
  PhotoId photo{};
  std::string path;
  std::string word;
  float presence = 0;
};

// Surest first; of one word, or of all if `word` is empty.
std::vector<TaggingMistake> ListTaggingMistakes(Library& library, const std::string& word = {},
                                                std::size_t limit = 100);

Json ToJson(const WordSummary& summary);
Json ToJson(const WordSetting& setting);
Json ToJson(const WordObject& object);
Json ToJson(const WordReview& review);
Json ToJson(const TaggingMistake& mistake);

}  // namespace wherein
