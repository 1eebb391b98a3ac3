#include "wherein/search/tokens.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "wherein/lexicon/spelling.h"
#include "wherein/search/query.h"

namespace wherein {
namespace {

constexpr std::string_view kMarks = ",;()";
constexpr std::string_view kOpeningQuote = "“";
constexpr std::string_view kClosingQuote = "”";

bool IsBlank(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text) {}

  std::vector<Token> Run() {
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      if (IsBlank(text_[at_])) {
        ++at_;
      } else if (kMarks.contains(text_[at_])) {
        ++at_;
        Emit(Token::Kind::kWord, std::string(text_.substr(begin, 1)), begin);
      } else if (text_[at_] == '-' && at_ + 1 < text_.size() && !IsBlank(text_[at_ + 1])) {
        ++at_;
        Emit(Token::Kind::kWord, "no", begin);
      } else if (AtQuote()) {
        std::string folded = Fold(ReadQuoted());
        if (folded.empty()) throw QueryError("there is no word between these quotes", begin, at_ - begin);
        Emit(Token::Kind::kQuoted, std::move(folded), begin);
      } else if (text_[at_] == '[') {
        ReadBox();
      } else {
        ReadWord();
      }
    }
    return std::move(tokens_);
  }

 private:
  void Emit(Token::Kind kind, std::string text, std::size_t begin) {
    tokens_.push_back({kind, std::move(text), begin, at_});
  }

  bool Skip(std::string_view mark) {
    const bool there = text_.substr(at_).starts_with(mark);
    if (there) at_ += mark.size();
    return there;
  }

  bool AtQuote() const { return text_.substr(at_).starts_with('"') || text_.substr(at_).starts_with(kOpeningQuote); }

  std::string ReadQuoted() {
    const std::size_t begin = at_;
    const bool curly = Skip(kOpeningQuote);
    if (!curly) ++at_;
    std::string inside;
    while (at_ < text_.size()) {
      if (Skip("\"\"")) {
        inside += '"';
      } else if (Skip("\"") || (curly && Skip(kClosingQuote))) {
        return inside;
      } else {
        inside += text_[at_++];
      }
    }
    throw QueryError("this quote is never closed", begin, text_.size() - begin);
  }

  void ReadBox() {
    const std::size_t begin = at_;
    const std::size_t close = text_.find(']', at_);
    if (close == std::string_view::npos) throw QueryError("this bracket is never closed", begin, text_.size() - begin);
    at_ = close + 1;
    Emit(Token::Kind::kBox, std::string(text_.substr(begin + 1, close - begin - 1)), begin);
  }

  void ReadWord() {
    const std::size_t begin = at_;
    do {
      ++at_;
    } while (at_ < text_.size() && !IsBlank(text_[at_]) && !kMarks.contains(text_[at_]) && text_[at_] != '[' &&
             !AtQuote());
    std::string_view word = text_.substr(begin, at_ - begin);
    if (word.find_first_of(":<>=") != std::string_view::npos &&
        std::isalpha(static_cast<unsigned char>(word[0])) != 0) {
      const std::string setting = std::string(word) + (AtQuote() ? ReadQuoted() : "");
      Emit(Token::Kind::kSetting, setting, begin);
      return;
    }
    word = word.substr(0, word.find_last_not_of(".?!") + 1);
    // Dates keep their hyphens.
    if (!word.empty() && word.find_first_not_of("0123456789-/.") == std::string_view::npos && word != "-") {
      Emit(Token::Kind::kWord, std::string(word), begin);
      return;
    }
    const std::string folded = Fold(word);
    for (const std::string_view part : SplitAtSpaces(folded)) Emit(Token::Kind::kWord, std::string(part), begin);
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> Tokenize(std::string_view text) { return Tokenizer(text).Run(); }

std::string Quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

std::optional<std::string> JoinWords(std::span<const Token> tokens) {
  std::string joined;
  for (const Token& token : tokens) {
    if (token.kind != Token::Kind::kWord) return std::nullopt;
    if (!joined.empty()) joined += ' ';
    joined += token.text;
  }
  return joined;
}

std::optional<double> ParseQueryNumber(std::string_view text) {
  double number = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number, std::chars_format::fixed);
  if (error != std::errc() || stop != end || !std::isfinite(number) || number < 0) return std::nullopt;
  return number;
}

}  // namespace wherein
