#include "wherein/lexicon/spelling.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "wherein/base/error.h"

namespace wherein {
namespace {

// Shorter words are all a slip away from one another.
constexpr int kShortestToCorrect = 3;
constexpr int kShortestWithTwoSlips = 7;

bool IsAscii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

// `text` in a normal form, with each character then passed through `change`, which drops it by returning zero.
std::string Normalized(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&),
                       UChar32 (*change)(UChar32)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = form(status);
  Check(U_SUCCESS(status), "ICU's normalisation data");
  const icu::UnicodeString normal = normalizer->normalize(icu::UnicodeString::fromUTF8(text), status);
  icu::UnicodeString changed;
  for (int at = 0; at < normal.length(); at = normal.moveIndex32(at, 1)) {
    if (const UChar32 character = change(normal.char32At(at))) changed.append(character);
  }
  std::string result;
  return changed.toUTF8String(result);
}

UChar32 PlainPunctuation(UChar32 character) {
  if (character == U'’') return '\'';
  return u_isUWhiteSpace(character) || u_charType(character) == U_DASH_PUNCTUATION ? ' ' : character;
}

// Marks of other scripts are vowels and consonants rather than accents.
UChar32 UnlessAccent(UChar32 character) {
  return ublock_getCode(character) == UBLOCK_COMBINING_DIACRITICAL_MARKS ? 0 : character;
}

// Insertions, deletions, changes and swaps of neighbours.
int Slips(std::string_view a, std::string_view b) {
  std::vector<int> before_last(b.size() + 1);
  std::vector<int> last(b.size() + 1);
  std::vector<int> row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string Fold(std::string_view text) {
  std::string normal;
  if (!IsAscii(text)) normal = Normalized(text, icu::Normalizer2::getNFKCCasefoldInstance, PlainPunctuation);
  std::string folded;
  bool gap = false;
  for (const unsigned char byte : normal.empty() ? text : normal) {
    if (byte <= ' ' || byte == '-' || byte == '_') {
      gap = !folded.empty();
      continue;
    }
    if (std::exchange(gap, false)) folded += ' ';
    folded += static_cast<char>(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
  }
  // A keyword of dashes alone is still a keyword.
  const std::size_t first = text.find_first_of("-_");
  if (!folded.empty() || first == std::string_view::npos) return folded;
  return std::string(text.substr(first, text.find_last_of("-_") + 1 - first));
}

std::string WithoutAccents(std::string_view folded) {
  return IsAscii(folded) ? std::string(folded) : Normalized(folded, icu::Normalizer2::getNFDInstance, UnlessAccent);
}

std::vector<std::string_view> SplitAtSpaces(std::string_view folded) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < folded.size();) {
    const std::size_t end = std::min(folded.find(' ', start), folded.size());
    if (end > start) parts.push_back(folded.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::vector<std::string> NearSpellings(std::string_view typed, std::span<const std::string> candidates, int limit) {
  const std::string folded = Fold(typed);
  const std::string plain = WithoutAccents(folded);
  const int allowed = plain.size() < kShortestToCorrect ? 0 : plain.size() < kShortestWithTwoSlips ? 1 : 2;
  std::vector<std::vector<std::string>> by_slips(allowed + 1);
  for (const std::string& candidate : candidates) {
    const std::string other = WithoutAccents(candidate);
    if (candidate == folded || std::abs(std::ssize(other) - std::ssize(plain)) > allowed) continue;
    if (const int slips = Slips(plain, other); slips <= allowed) by_slips[slips].push_back(candidate);
  }
  std::vector<std::string> nearest;
  for (const std::vector<std::string>& equals : by_slips) {
    for (const std::string& word : equals) {
      if (std::ssize(nearest) < limit && !std::ranges::contains(nearest, word)) nearest.push_back(word);
    }
  }
  return nearest;
}

}  // namespace wherein
