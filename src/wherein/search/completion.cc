#include "wherein/search/completion.h"

#include <algorithm>

#include "wherein/lexicon/spelling.h"
#include "wherein/search/grammar.h"
#include "wherein/search/tokens.h"
#include "wherein/search/word_list.h"

namespace wherein {
namespace {

// A library word or a phrase of the language may have been begun this many words ago.
constexpr std::size_t kLongestStart = 4;

// Where each of the last clause's last words starts, earliest first.
std::vector<std::size_t> WordStarts(std::string_view typed) {
  std::vector<std::size_t> starts;
  for (std::size_t i = typed.find_last_of(",;") + 1; i < typed.size(); ++i) {
    if (typed[i] != ' ' && (i == 0 || std::string_view(" ,;").contains(typed[i - 1]))) starts.push_back(i);
  }
  if (starts.size() > kLongestStart) starts.erase(starts.begin(), starts.end() - kLongestStart);
  if (typed.empty() || std::string_view(" ,;").contains(typed.back())) starts.push_back(typed.size());
  return starts;
}

bool NeedsQuotes(const std::string& word) {
  return FindSense(word) != nullptr || word.find_first_of(",;()[\":<>=.?!#") != std::string::npos;
}

}  // namespace

std::vector<Completion> Complete(std::string_view typed, const WordList& words, std::size_t limit) {
  std::vector<Completion> completions;
  const auto add = [&](std::size_t start, const std::string& word, const std::string& inserted, std::size_t photos) {
    if (completions.size() == limit || std::ranges::contains(completions, word, &Completion::word)) return;
    completions.push_back({std::string(typed.substr(0, start)) + inserted, word, photos});
  };
  for (const std::size_t start : WordStarts(typed)) {
    std::string begun = Fold(typed.substr(start + (typed.substr(start).starts_with('"') ? 1 : 0)));
    if (!begun.empty() && typed.ends_with(' ')) begun += ' ';
    for (std::size_t i = 0; i < words.folded().size() && completions.size() < limit; ++i) {
      const std::string& word = words.folded()[i];
      if (!word.starts_with(begun) || !words.Has(word)) continue;
      add(start, word, NeedsQuotes(word) ? Quoted(word) : word, words.UseOf(word).photos);
    }
    for (const std::string_view phrase : CommonPhrases()) {
      if (!begun.empty() && phrase.starts_with(begun)) add(start, std::string(phrase), std::string(phrase), 0);
    }
  }
  return completions;
}

}  // namespace wherein
