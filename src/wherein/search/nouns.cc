#include "wherein/search/nouns.h"

#include <algorithm>

#include "wherein/lexicon/spelling.h"
#include "wherein/scene/attributes.h"

namespace wherein {
namespace {

bool IsKnown(const QueryPhrase& phrase, const WordList& words) {
  return phrase.quoted || words.Has(phrase.text) || IsEnglish(phrase.text) || IsNoun(phrase.text) ||
         !words.AnswersTo(phrase.text)->empty();
}

std::string Suggestion(const std::string& typed, const WordList& words) {
  std::vector<std::string> near(words.folded().begin(), words.folded().end());
  for (const std::string_view phrase : CommonPhrases()) {
    for (const std::string_view word : SplitAtSpaces(phrase)) {
      if (word.size() > 2) near.emplace_back(word);
    }
  }
  const std::vector<std::string> suggestions = SuggestWords(typed, near);
  return suggestions.empty() ? "" : suggestions.front();
}

// A word that nothing knows may be another language's, unless it is close to a known one or stands among them.
void RefuseTypos(std::string_view text, std::span<const QueryPhrase> run, const WordList& words) {
  const bool any_known = std::ranges::any_of(run, [&](const QueryPhrase& phrase) { return IsKnown(phrase, words); });
  for (const QueryPhrase& phrase : run) {
    if (IsKnown(phrase, words)) continue;
    const std::size_t length = phrase.end - phrase.begin;
    if (const std::string meant = Suggestion(phrase.text, words); !meant.empty()) {
      throw QueryError(Format("\"{}\" is not a word that I know. Did you mean \"{}\"? To search for it as it is, put "
                              "it in quotes",
                              phrase.text, meant),
                       phrase.begin, length, std::string(text).replace(phrase.begin, length, meant));
    }
    if (any_known && &phrase != &run.front() && &phrase != &run.back()) {
      throw QueryError(Format("\"{}\" is neither a relation nor a word that I know. To search for it as it is, put "
                              "it in quotes",
                              phrase.text),
                       phrase.begin, length);
    }
  }
}

bool IsVerb(const QueryPhrase& phrase, const WordList& words) {
  const bool participle = phrase.text.ends_with("ing") || phrase.text.ends_with("ed");
  return participle && !phrase.quoted && IsAdjective(phrase.text) && !words.Has(phrase.text) &&
         (!IsNoun(phrase.text) || !words.IsVisible(phrase.text));
}

bool IsLibraryNoun(const QueryPhrase& phrase, const WordList& words) {
  return phrase.quoted || !words.AnswersTo(phrase.text)->empty();
}

// Whether run[i], which is not the last, is a noun of its own rather than a description of what follows.
bool StandsAlone(std::span<const QueryPhrase> run, std::size_t i, const WordList& words) {
  const QueryPhrase& phrase = run[i];
  if (phrase.quoted) return true;
  if (IsAdjective(phrase.text) && (AttributeNamed(phrase.text) || words.UseOf(phrase.text).tagged == 0) &&
      !(IsNoun(phrase.text) && IsVerb(run[i + 1], words) && !AttributeNamed(phrase.text))) {
    return false;
  }
  if (IsVerb(run[i + 1], words)) return true;
  const auto rest = run.subspan(i + 1);
  const bool next_is_known = IsLibraryNoun(rest.front(), words) || IsAdjective(rest.front().text);
  return words.Has(phrase.text) && next_is_known;
}

}  // namespace

std::string AttributeOf(std::string_view adjective) {
  if (adjective == kEmpty || adjective == "plain" || adjective == "blank") return std::string(kEmpty);
  return AttributeNamed(adjective).value_or(std::string(adjective));
}

std::vector<Noun> ReadNouns(std::string_view text, std::span<const QueryPhrase> run, const WordList& words) {
  RefuseTypos(text, run, words);
  std::vector<Noun> nouns;
  std::vector<std::string> describing;
  for (std::size_t i = 0; i < run.size(); ++i) {
    const std::string& word = run[i].text;
    if (!nouns.empty() && describing.empty() && IsVerb(run[i], words)) {
      nouns.back().attributes.push_back(word);
      nouns.back().acts = true;
    } else if (i + 1 < run.size() && !StandsAlone(run, i, words)) {
      describing.push_back(word);
    } else if (word == kEmpty && !run[i].quoted) {
      nouns.push_back({std::string(kAnywhere), {word}});
    } else if (!describing.empty() && !IsLibraryNoun(run[i], words) && !words.IsVisible(word)) {
      // No object is there to describe, so the words stay together: "birthday party".
      Noun& noun = nouns.emplace_back();
      for (const std::string& part : describing) noun.word += part + ' ';
      noun.word += word;
      describing.clear();
    } else {
      Noun& noun = nouns.emplace_back(word);
      for (const std::string& adjective : describing) noun.attributes.push_back(AttributeOf(adjective));
      describing.clear();
    }
  }
  return nouns;
}

}  // namespace wherein
