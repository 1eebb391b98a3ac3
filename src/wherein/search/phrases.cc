#include "wherein/search/phrases.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <utility>

#include "wherein/scene/attributes.h"
#include "wherein/search/filter_text.h"
#include "wherein/search/tokens.h"

namespace wherein {
namespace {

using Kind = QueryPhrase::Kind;

constexpr std::size_t kLongestName = 6;  // In words.
constexpr double kLargestNumber = 100000;

struct Reading {
  QueryPhrase phrase;
  std::size_t tokens = 0;
};

Box ParseBox(const Token& token) {
  std::string text = token.text;
  std::ranges::replace(text, ',', ' ');
  std::vector<float> numbers;
  for (const auto part : std::views::split(text, ' ')) {
    if (!part.empty()) numbers.push_back(ParseQueryNumber(std::string_view(part)).value_or(2));
  }
  if (numbers.size() == 4 && std::ranges::max(numbers) <= 1) {
    if (const Box box{numbers[0], numbers[1], numbers[2], numbers[3]}; !box.empty()) return box;
  }
  throw QueryError(Format("cannot read the box [{}]. Give its left, top, right and bottom as fractions of the photo: "
                          "[0.1 0.2 0.5 0.9]",
                          token.text),
                   token.begin, token.end - token.begin);
}

std::optional<int> WholeNumber(std::string_view text) {
  const auto number = ParseQueryNumber(text);
  if (!number || *number != std::floor(*number) || *number < 1 || *number > kLargestNumber) return std::nullopt;
  return static_cast<int>(*number);
}

// The length of "of the photo", which turns a relation such as "left of" back into a place.
std::size_t FrameWords(std::span<const Token> tokens) {
  constexpr std::array<std::string_view, 5> kFrames{"photo", "picture", "image", "frame", "shot"};
  const bool found =
      tokens.size() >= 3 && JoinWords(tokens.first(2)) == "of the" && std::ranges::contains(kFrames, tokens[2].text);
  return found ? 3 : 0;
}

Reading ReadGrammar(std::span<const Token> tokens) {
  Reading best;
  std::string text;
  for (std::size_t length = 1; length <= std::min<std::size_t>(kLongestPhrase, tokens.size()); ++length) {
    if (tokens[length - 1].kind != Token::Kind::kWord) break;
    text += (length > 1 ? " " : "") + tokens[length - 1].text;
    const Sense* sense = FindSense(text);
    if (sense == nullptr) continue;
    const std::size_t taken = length + (sense->kind == Sense::Kind::kPlace ? FrameWords(tokens.subspan(length)) : 0);
    if (taken > best.tokens) best = {{.kind = Kind::kGrammar, .text = text, .sense = *sense}, taken};
  }
  return best;
}

bool IsMark(const Token& token) { return token.text.size() == 1 && std::string_view(",;()").contains(token.text[0]); }

bool IsOneName(std::span<const Token> tokens, const std::string& text, const WordList& words) {
  // "black cat" is a cat that is black, whatever else a dictionary takes it for.
  const std::string& first = tokens.front().text;
  const bool described = AttributeNamed(first) && IsAdjective(first);
  if (words.Has(text)) return !described || !words.lexicon().IsA(text, text.substr(first.size() + 1));
  const bool has_grammar =
      std::ranges::any_of(tokens, [](const Token& token) { return token.text != "of" && FindSense(token.text); });
  return !described && !has_grammar && IsNoun(text);
}

Reading ReadCompound(std::span<const Token> tokens, const WordList& words) {
  const auto plain = std::ranges::find_if(
      tokens, [](const Token& token) { return token.kind != Token::Kind::kWord || IsMark(token); });
  for (std::size_t length = std::min<std::size_t>(kLongestName, plain - tokens.begin()); length > 1; --length) {
    std::string text = *JoinWords(tokens.first(length));
    if (IsOneName(tokens.first(length), text, words)) return {{.kind = Kind::kContent, .text = text}, length};
  }
  return {};
}

Reading ReadSingle(const Token& token) {
  QueryPhrase phrase{.kind = Kind::kContent, .text = token.text};
  const std::string_view text = token.text;
  if (text == "(" || text == ")") {
    phrase.kind = text == "(" ? Kind::kOpen : Kind::kClose;
  } else if (const auto number = WholeNumber(text)) {
    phrase.kind = Kind::kGrammar;
    phrase.sense = {Sense::Kind::kNumber, *number};
  } else if (const auto least = WholeNumber(text.substr(0, text.size() - 1)); least && text.ends_with('+')) {
    phrase.kind = Kind::kGrammar;
    phrase.sense = {Sense::Kind::kMany, *least};
  } else if (const auto ordinal = WholeNumber(text.substr(1)); ordinal && text.starts_with('#')) {
    phrase.kind = Kind::kOrdinal;
    phrase.sense.value = *ordinal;
  }
  return {phrase, 1};
}

Reading ReadPhrase(std::span<const Token> tokens, const WordList& words) {
  const Token& token = tokens.front();
  if (token.kind == Token::Kind::kQuoted) return {{.kind = Kind::kContent, .text = token.text, .quoted = true}, 1};
  if (token.kind == Token::Kind::kBox) return {{.kind = Kind::kBox, .box = ParseBox(token)}, 1};
  if (token.text == "at" && tokens.size() > 1 && tokens[1].kind == Token::Kind::kBox) {
    return {{.kind = Kind::kBox, .box = ParseBox(tokens[1])}, 2};
  }
  if (token.kind == Token::Kind::kSetting) {
    constexpr std::string_view kAbout = "about:";
    if (token.text.starts_with(kAbout) && token.text.size() > kAbout.size()) {
      return {{.kind = Kind::kAbout, .text = token.text.substr(kAbout.size())}, 1};
    }
    // Catalogues have keywords such as "geo:lat=48".
    if (words.Has(token.text)) return {{.kind = Kind::kContent, .text = token.text, .quoted = true}, 1};
  }
  Reading best = ReadGrammar(tokens);
  if (auto filter = ParseFilter(tokens); filter && filter->tokens >= best.tokens) {
    best = {{.kind = Kind::kFilter, .filter = std::move(filter->filter)}, filter->tokens};
  }
  if (Reading compound = ReadCompound(tokens, words); compound.tokens > best.tokens) best = std::move(compound);
  if (best.phrase.Is(Sense::Kind::kShape)) {
    best.phrase = {.kind = Kind::kFilter, .filter = {.kind = static_cast<Filter::Kind>(best.phrase.sense.value)}};
  }
  return best.tokens > 0 ? best : ReadSingle(token);
}

// "cow left tree" lacks only its "of".
void MendBareDirections(std::vector<QueryPhrase>& phrases) {
  for (std::size_t i = 1; i + 1 < phrases.size(); ++i) {
    if (phrases[i - 1].kind != Kind::kContent || phrases[i + 1].kind != Kind::kContent) continue;
    if (phrases[i].Is(Sense::Kind::kPlace) && (phrases[i].text == "left" || phrases[i].text == "right")) {
      phrases[i].sense = *FindSense(phrases[i].text + " of");
    }
  }
}

}  // namespace

std::vector<QueryPhrase> SplitIntoPhrases(std::string_view text, const WordList& words) {
  const std::vector<Token> tokens = Tokenize(text);
  std::vector<QueryPhrase> phrases;
  for (std::size_t at = 0; at < tokens.size();) {
    Reading reading = ReadPhrase(std::span(tokens).subspan(at), words);
    reading.phrase.begin = tokens[at].begin;
    at += reading.tokens;
    reading.phrase.end = tokens[at - 1].end;
    phrases.push_back(std::move(reading.phrase));
  }
  MendBareDirections(phrases);
  phrases.push_back({.begin = text.size(), .end = text.size()});
  return phrases;
}

}  // namespace wherein
