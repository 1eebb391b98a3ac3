#include "wherein/exchange/readers/readers.h"

#include "wherein/photo/text.h"

namespace wherein {

std::vector<std::string> FilesBelow(const Path& path, std::string_view extension) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return {path};
  std::vector<std::string> files;
  std::filesystem::recursive_directory_iterator entry(path, error);
  for (; !error && entry != std::filesystem::recursive_directory_iterator(); entry.increment(error)) {
    const std::string name = LowerAscii(entry->path().filename().native());
    if (name.starts_with('.') || name == "__macosx" || name == "@eadir") {
      entry.disable_recursion_pending();
    } else if (name.ends_with(extension) && entry->is_regular_file(error)) {
      files.push_back(entry->path());
    }
  }
  if (error) Fail("cannot read all of {}: {}", path.string(), error.message());
  std::ranges::sort(files);
  return files;
}

Path FirstExisting(std::initializer_list<Path> paths) {
  for (const Path& path : paths) {
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) return path;
  }
  return {};
}

void AddAttribute(std::vector<std::string>& attributes, std::string_view name, std::string_view value) {
  const std::string answer = FoldedText(value);
  const bool is_flag = answer == "true" || answer == "yes" || (answer == "1" && !LowerAscii(name).ends_with("id"));
  const bool is_word = !answer.empty() && !ParseNumber(answer) && answer != "false" && answer != "no" &&
                       answer != "unspecified" && answer != "__undefined__" && !answer.starts_with('[') &&
                       !answer.starts_with('{');
  const std::string attribute = TidyText(is_flag ? name : value);
  if ((is_flag || is_word) && !std::ranges::contains(attributes, attribute)) attributes.push_back(attribute);
}

}  // namespace wherein
