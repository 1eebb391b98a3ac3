#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/library/json.h"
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

Json ToJson(const WordSummary& summary);
Json ToJson(const WordSetting& setting);

}  // namespace wherein
