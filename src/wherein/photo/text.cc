#include "wherein/photo/text.h"

#include <glib.h>

#include <array>
#include <charconv>
#include <cmath>
#include <memory>

#include "wherein/base/error.h"

namespace wherein {
namespace {

using GlibText = std::unique_ptr<char, decltype(&g_free)>;

constexpr std::string_view kNoBreakSpace = "\u00A0";

bool IsBlank(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

bool IsAscii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string Normalised(std::string_view text, GNormalizeMode mode) {
  const GlibText valid(g_utf8_make_valid(text.data(), text.size()), g_free);
  return GlibText(g_utf8_normalize(valid.get(), -1, mode), g_free).get();
}

}  // namespace

std::string_view Trimmed(std::string_view text) {
  while (!text.empty() && (IsBlank(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(IsBlank(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (IsBlank(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(IsBlank(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string TidyText(std::string_view text) {
  std::string tidy;
  for (text = Trimmed(text); !text.empty();) {
    if (IsBlank(text.front()) || text.starts_with(kNoBreakSpace)) {
      tidy += ' ';
      text = Trimmed(text);
    } else {
      tidy += text.front();
      text.remove_prefix(1);
    }
  }
  return IsAscii(tidy) ? tidy : Normalised(tidy, G_NORMALIZE_NFC);
}

std::string FoldedText(std::string_view text) {
  const std::string tidy = TidyText(text);
  if (IsAscii(tidy)) return LowerAscii(tidy);
  return Normalised(GlibText(g_utf8_casefold(tidy.c_str(), -1), g_free).get(), G_NORMALIZE_NFKC);
}

std::vector<std::string> SplitTidy(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (std::string part = TidyText(text.substr(start, end - start)); !part.empty()) parts.push_back(std::move(part));
    start = end + 1;
  }
  return parts;
}

std::optional<double> ParseNumber(std::string_view text) {
  text = Trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string IsoDate(std::string_view text) {
  struct Field {
    std::string_view lead;
    int digits;
    int least;
    int most;
  };
  constexpr std::array<Field, 6> kFields{
      {{"", 4, 1000, 9999}, {"-", 2, 1, 12}, {"-", 2, 1, 31}, {"T", 2, 0, 23}, {":", 2, 0, 59}, {":", 2, 0, 59}}};
  std::string date;
  text = Trimmed(text);
  for (const Field& field : kFields) {
    const std::string_view digits = text.substr(0, field.digits);
    int value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || value < field.least || value > field.most) break;
    date += Format("{}{:0{}}", field.lead, value, field.digits);
    text.remove_prefix(end - digits.data());
    // After the hour, a dash begins the time zone.
    const std::string_view separators = date.contains('T') ? ":" : "-:/.T ";
    if (!text.empty() && separators.contains(text.front())) text.remove_prefix(1);
  }
  return date;
}

void AddKeyword(std::vector<std::string>& keywords, std::string_view text, char separator) {
  std::string keyword;
  for (const std::string& level : SplitTidy(text, {&separator, 1})) keyword += (keyword.empty() ? "" : "|") + level;
  if (!keyword.empty() && !std::ranges::contains(keywords, keyword)) keywords.push_back(std::move(keyword));
}

}  // namespace wherein
