#include "wherein/exchange/text_file.h"

#include <unicode/ucnv.h>

#include "wherein/base/error.h"
#include "wherein/photo/text.h"

namespace wherein {

std::string ReadText(const Path& path) {
  const std::string bytes = ReadFile(path);
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const char* declared =
      ucnv_detectUnicodeSignature(bytes.data(), std::min<std::size_t>(bytes.size(), 5), &mark, &status);
  const icu::LocalUConverterPointer from(ucnv_open(declared != nullptr ? declared : "UTF-8", &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  std::string text(bytes.size() * (mark == 2 ? 2 : 1) + 1, '\0');
  char* out = text.data();
  const char* in = bytes.data() + mark;
  ucnv_convertEx(to.getAlias(), from.getAlias(), &out, out + text.size(), &in, bytes.data() + bytes.size(), nullptr,
                 nullptr, nullptr, nullptr, 1, 1, &status);
  text.resize(out - text.data());
  if (U_FAILURE(status) != 0 || bytes.starts_with("PK\3\4")) {
    Fail("{}, line {}: this is not UTF-8 text; save it as UTF-8 (in a spreadsheet, as \"CSV UTF-8\")", path.string(),
         LineAt(text, text.size()));
  }
  return text;
}

std::vector<std::string_view> Lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(Trimmed(text.substr(0, end)));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return lines;
}

std::size_t LineAt(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
}

std::vector<std::string> ReadClassNames(const Path& path) {
  const std::string text = ReadText(path);
  std::vector<std::string> names;
  for (const std::string_view line : Lines(text)) names.push_back(TidyText(line));
  while (!names.empty() && names.back().empty()) names.pop_back();
  if (names.empty()) Fail("{} names no class; it should have one a line", path.string());
  if (names.front().starts_with("```")) Fail("{}, line 1: a code fence is not a class; remove it", path.string());
  return names;
}

}  // namespace wherein
