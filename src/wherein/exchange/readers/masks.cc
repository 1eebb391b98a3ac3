#include "wherein/exchange/readers/masks.h"

#include <ranges>
#include <set>

#include "wherein/base/parallel.h"
#include "wherein/exchange/label_maps.h"
#include "wherein/exchange/readers/readers.h"
#include "wherein/exchange/text_file.h"
#include "wherein/photo/png_values.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

constexpr std::size_t kFilesAtOnce = 256;

struct Legend {
  std::vector<std::string> names;
  MaskPalette palette = VocPalette();
};

// CVAT's labelmap.txt: "name:red,green,blue:parts:actions" a line.
Legend ReadLabelMap(const Path& path) {
  Legend legend;
  const std::string text = ReadText(path);
  for (const std::string_view line : Lines(text)) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string> parts = SplitTidy(line, ":");
    std::uint32_t colour = 0;
    const std::vector<std::string> channels = SplitTidy(parts.size() > 1 ? parts[1] : "", ",");
    for (const std::string& channel : channels)
      colour = colour << 8 | static_cast<std::uint8_t>(ParseNumber(channel).value_or(0));
    if (channels.size() == 3) legend.palette[colour] = legend.names.size();
    legend.names.push_back(parts.empty() ? "" : parts.front());
  }
  return legend;
}

Legend FindLegend(const LabelSource& source, const Path& folder) {
  const Path above = folder.parent_path();
  const Path list = !source.classes.empty() ? source.classes
                                            : FirstExisting({folder / "classes.txt", above / "classes.txt",
                                                             folder / "labelmap.txt", above / "labelmap.txt"});
  if (list.filename() == "labelmap.txt") return ReadLabelMap(list);
  if (!list.empty()) return {ReadClassNames(list)};
  if (folder.filename() == "SegmentationClass") {
    return {
        SplitTidy("background aeroplane bicycle bird boat bottle bus car cat chair cow diningtable dog horse "
                  "motorbike person pottedplant sheep sofa train tvmonitor",
                  " ")};
  }
  Fail("{} has no classes.txt, whose line i names the value i; add one, or name it with --classes", folder.string());
}

bool NamesNothing(std::string_view name, bool keep_background) {
  std::string word = LowerAscii(name);
  std::erase(word, '_');
  return word.empty() || word == "void" || word == "unlabeled" || word == "unlabelled" || word == "ignore" ||
         (word == "background" && !keep_background);
}

std::string NameOf(std::string_view file, const Path& folder) {
  file.remove_prefix(folder.native().size() + 1);
  return std::string(file.substr(0, file.rfind('.')));
}

}  // namespace

const MaskPalette& VocPalette() {
  static const MaskPalette kPalette = [] {
    MaskPalette palette;
    for (int value = 0; value < 256; ++value) {
      const Rgb colour = VocColour(value);
      palette[colour.red << 16 | colour.green << 8 | colour.blue] = value;
    }
    return palette;
  }();
  return kPalette;
}

std::map<std::uint32_t, Mask> ReadValueMasks(const Path& path, const MaskPalette& palette) {
  PngValues png = DecodePngValues(ReadFile(path), path.native());
  if (png.is_colour) {
    auto known = palette.end();
    for (std::uint32_t& value : png.values.cells()) {
      if (known == palette.end() || known->first != value) known = palette.find(value);
      if (known == palette.end()) {
        Fail(
            "{} has the colour #{:06x}, which names no class; masks are grey values, palette places, or the colours "
            "of a labelmap.txt",
            path.string(), value);
      }
      value = known->second;
    }
  }
  return MasksByValue(png.values);
}

void ReadMasks(const LabelSource& source, LabelledSet& set) {
  const Path& given = source.path;
  const bool is_folder = set.folder == given;
  const Path masks =
      is_folder ? FirstExisting({given / "truth", given / "masks", given / "SegmentationClass", given}) : given;
  const Path folder = is_folder ? masks : set.folder;
  const Legend legend = FindLegend(source, folder);
  const Path above = folder.parent_path();
  set.folder = FirstExisting({above / "photos", above / "images", above / "JPEGImages", folder});
  const std::vector<std::string> files = FilesBelow(masks, ".png");
  if (files.empty()) Fail("{} holds no PNG mask", masks.string());

  std::set<std::uint32_t> unnamed;
  for (const auto batch : files | std::views::chunk(kFilesAtOnce)) {
    std::vector<std::map<std::uint32_t, Mask>> maps(batch.size());
    ParallelFor(batch.size(), [&](std::size_t i) { maps[i] = ReadValueMasks(batch[i], legend.palette); });
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const std::size_t photo = set.AddPhoto(NameOf(batch[i], folder), maps[i].begin()->second.size);
      for (const auto& [value, mask] : maps[i]) {
        if (value >= legend.names.size()) unnamed.insert(value);
        if (value >= legend.names.size() || NamesNothing(legend.names[value], source.keep_background)) continue;
        for (Mask& object : SplitIntoObjects(mask))
          set.Add(photo, {.word = legend.names[value], .mask = std::move(object)});
      }
    }
  }
  std::erase_if(unnamed,
                [&](std::uint32_t value) { return (value == 255 || value == 65535) && set.label_count() > 0; });
  if (!unnamed.empty()) {
    set.remarks.push_back(
        Format("Values that no line of the class list names, such as {}, are unlabelled.", *unnamed.begin()));
  }
}

void ReadScoreMaps(const LabelSource& source, LabelledSet& set) {
  for (const std::string& file : FilesBelow(source.path, ".png")) {
    const std::string name = NameOf(file, set.folder);
    const std::size_t slash = name.find('/');
    if (slash == std::string::npos) Fail("{} is in no word's folder; score maps are FOLDER/WORD/STEM.png", file);
    const PngValues png = DecodePngValues(ReadFile(file), file);
    if (png.is_colour) Fail("{} is in colour; a score map is grey, from black for 0 to white for 1", file);
    Grid<std::uint8_t> scores(png.values.size());
    std::ranges::transform(png.values.cells(), scores.cells().begin(),
                           [&](std::uint32_t value) { return png.bits == 16 ? value >> 8 : value; });
    const float best = std::ranges::max(scores.cells()) / 255.0F;
    set.Add(set.AddPhoto(name.substr(slash + 1)),
            {.word = std::string_view(name).substr(0, slash), .score_map = std::move(scores), .score = best});
  }
  if (set.size() == 0) Fail("{} holds no score map", source.path.string());
}

}  // namespace wherein
