#include "wherein/library/export_names.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "wherein/base/error.h"
#include "wherein/exchange/names.h"
#include "wherein/exchange/writer.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

// Leaves room for a suffix and an extension in the 255 bytes that file systems allow.
constexpr std::size_t kLongestName = 235;

std::string BaseFolder(std::span<const std::string> paths, std::span<const std::string> indexed_folders) {
  std::vector<std::string> anchors;
  std::ranges::copy_if(paths, std::back_inserter(anchors),
                       [](const std::string& path) { return path.starts_with('/'); });
  const std::size_t files = anchors.size();
  for (const std::string& folder : indexed_folders) {
    const std::string inside = folder + '/';
    const auto is_inside = [&](const std::string& path) { return path.starts_with(inside); };
    if (std::ranges::any_of(std::span(anchors).first(files), is_inside)) anchors.push_back(inside);
  }
  return std::string(CommonFolder(anchors));
}

// Imported names are anyone's text. Data sets also list their names in JSON, XML and lines of text.
std::string Harmless(std::string_view part, bool as_text) {
  if (part == ".." || part.size() > kLongestName || part.contains('\0')) return SafeFileName(part);
  const bool has_controls = std::ranges::any_of(part, [](unsigned char byte) { return byte < ' '; });
  const std::string tidy = as_text ? TidyText(part) : "";
  return as_text && (has_controls || tidy.contains("\uFFFD")) ? SafeFileName(tidy + '_') : std::string(part);
}

std::string Joined(std::string_view relative, char separator, bool as_text) {
  std::string name;
  for (const auto range : std::views::split(relative, '/')) {
    const std::string_view part(range);
    if (part.empty() || part == ".") continue;
    if (!name.empty()) name += separator;
    name += Harmless(part, as_text);
  }
  return name.empty() ? "photo" : separator != '/' && name.size() > kLongestName ? SafeFileName(name) : name;
}

}  // namespace

std::vector<std::string> ExportStems(std::span<const std::string> paths, std::span<const std::string> indexed_folders,
                                     ExportFormat format) {
  const FormatTraits& traits = TraitsOf(format);
  const std::string base = BaseFolder(paths, indexed_folders);
  const auto own_name = [](std::string_view path) { return PhotoStem(path.substr(path.rfind('/') + 1)); };
  std::unordered_map<std::string, int> namesakes;
  for (const std::string& path : traits.flat_names ? paths : paths.first(0)) ++namesakes[FoldedText(own_name(path))];

  std::vector<std::string> stems;
  std::unordered_set<std::string> taken;
  std::vector<std::size_t> clashing;
  for (std::string_view path : paths) {
    if (path.starts_with(base)) path.remove_prefix(base.size());
    // A sidecar is named after the whole of its photo's name.
    std::string_view relative = format == ExportFormat::kXmp ? path : PhotoStem(path);
    if (traits.flat_names && namesakes[FoldedText(own_name(path))] == 1) relative = own_name(path);
    stems.push_back(Joined(relative, traits.flat_names ? '_' : '/', traits.is_dataset));
    if (!taken.insert(FoldedText(stems.back())).second) clashing.push_back(stems.size() - 1);
  }
  for (const std::size_t i : clashing) {
    const std::string_view path = paths[i];
    const std::string_view extension = path.substr(std::min(PhotoStem(path).size() + 1, path.size()));
    const std::string longer = Format("{}_{}", stems[i], extension.empty() ? "copy" : extension);
    stems[i] = longer;
    for (int number = 2; !taken.insert(FoldedText(stems[i])).second; ++number)
      stems[i] = Format("{}_{}", longer, number);
  }
  return stems;
}

}  // namespace wherein
