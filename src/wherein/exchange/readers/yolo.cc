#include <yaml-cpp/yaml.h>

#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "wherein/exchange/names.h"
#include "wherein/exchange/readers/readers.h"
#include "wherein/exchange/text_file.h"
#include "wherein/photo/header.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

// Turned boxes may reach a little outside their photo. Pixels would reach far beyond.
constexpr float kLargestFraction = 2;

struct Classes {
  std::map<int, std::string> names;
  bool has_keypoints = false;
  Path root;  // Where data.yaml says that the set is.
};

Classes ReadClasses(const Path& path) {
  Classes classes;
  const std::string extension = LowerAscii(path.extension().native());
  if (extension != ".yaml" && extension != ".yml") {
    for (std::string& name : ReadClassNames(path)) classes.names.emplace(classes.names.size(), std::move(name));
    return classes;
  }
  try {
    const YAML::Node root = YAML::Load(ReadText(path));
    const YAML::Node names = root.IsMap() ? root["names"] : YAML::Node();
    for (const auto& item : names) {
      const int id = names.IsMap() ? item.first.as<double>() : classes.names.size();
      classes.names[id] = names.IsMap() ? item.second.Scalar() : item.Scalar();
    }
    if (classes.names.empty()) Fail("{} has no list of \"names\"", path.string());
    classes.root = path.parent_path() / root["path"].as<std::string>(".");
    classes.has_keypoints = root["kpt_shape"].IsDefined();
  } catch (const YAML::Exception& error) {
    Fail("{}, line {}: this is not a valid data.yaml ({})", path.string(), error.mark.line + 1, error.msg);
  }
  return classes;
}

Path FindClassList(const LabelSource& source, const Path& folder) {
  if (!source.classes.empty()) return source.classes;
  const std::string extension = LowerAscii(source.path.extension().native());
  if (extension == ".yaml" || extension == ".yml" || extension == ".names") return source.path;
  for (const Path& near : {folder, folder.parent_path(), folder.parent_path().parent_path()}) {
    const Path list = FirstExisting({near / "data.yaml", near / "dataset.yaml", near / "data.yml", near / "obj.names",
                                     near / "classes.txt", near / "classes.names", near / "_darknet.labels",
                                     near / "labels" / "classes.txt"});
    if (!list.empty()) return list;
  }
  Fail("{} has no data.yaml, obj.names or classes.txt; name the list of classes with --classes", folder.string());
}

Annotation AnnotationOf(std::string_view line, const Classes& classes) {
  std::vector<float> numbers;
  for (const std::string& field : SplitTidy(TidyText(line), " ")) {
    const std::optional<double> number = ParseNumber(field);
    if (!number) Fail("\"{}\" is not a number", field);
    numbers.push_back(*number);
  }
  if (numbers.size() < 5) Fail("a label is a class and four or more fractions");
  const auto name = classes.names.find(std::clamp(numbers[0], -1.0F, 1e9F));
  if (name == classes.names.end() || name->first != numbers[0])
    Fail("the list of classes has no number {}", numbers[0]);
  Annotation annotation{.word = name->second, .in_pixels = false, .category_id = name->first};
  std::span<const float> place = std::span(numbers).subspan(1, classes.has_keypoints ? 4 : std::dynamic_extent);
  if (place.size() % 2 == 1) {
    annotation.score = place.back();
    place = place.first(place.size() - 1);
  }
  if (std::ranges::any_of(place, [](float value) { return std::abs(value) > kLargestFraction; })) {
    Fail("these are not fractions of the photo, as YOLO's labels are");
  }
  if (place.size() == 4) {
    annotation.box = {place[0] - place[2] / 2, place[1] - place[3] / 2, place[0] + place[2] / 2,
                      place[1] + place[3] / 2};
  } else {
    Polygon& polygon = annotation.polygons.emplace_back();
    for (std::size_t i = 0; i < place.size(); i += 2) polygon.emplace_back(place[i], place[i + 1]);
  }
  return annotation;
}

// Where a label's photo is, less its extension: the last "labels" of its path becomes "images".
std::string PhotoStemOf(std::string label) {
  if (const std::size_t at = label.rfind("/labels/"); at != std::string::npos) label.replace(at, 8, "/images/");
  return label.substr(0, label.rfind('.'));
}

struct Layout {
  std::vector<std::string> labels;
  std::map<std::string, std::string> extension_of_listed;  // By bare stem, from lists such as train.txt.
};

// Tells labels from the lists and notes that lie among them.
Layout LayoutOf(const Path& path, const Path& class_list) {
  Layout layout;
  for (std::string& file : FilesBelow(path, ".txt")) {
    const std::string name = LowerAscii(Path(file).stem().native());
    if (file == class_list || name == "classes" || name.starts_with("readme") || name.starts_with("license")) continue;
    const std::string text = ReadText(file);
    const std::vector<std::string_view> lines = Lines(Trimmed(text));
    if (lines.empty() ? name != "train" && name != "val" && name != "valid" && name != "test"
                      : !IsPhotoName(lines.front())) {
      layout.labels.push_back(std::move(file));
      continue;
    }
    for (const Path listed : lines) layout.extension_of_listed[listed.stem()] = listed.extension();
  }
  const auto is_in_labels = [](const std::string& file) { return file.contains("/labels/"); };
  if (std::ranges::any_of(layout.labels, is_in_labels)) std::erase_if(layout.labels, std::not_fn(is_in_labels));
  return layout;
}

Size SizeOfPhoto(const std::string& path) {
  try {
    return ReadHeader(FoundFile{.path = path}).size;
  } catch (const Error&) {
    // Its labels are fractions, and hold without it.
    return {};
  }
}

}  // namespace

void ReadYolo(const LabelSource& source, LabelledSet& set) {
  const Path class_list = FindClassList(source, set.folder);
  const Classes classes = ReadClasses(class_list);
  Layout layout = LayoutOf(source.path.extension() == ".txt" ? source.path : set.folder, class_list);
  if (layout.labels.empty()) layout = LayoutOf(set.folder, class_list);
  if (layout.labels.empty() && !classes.root.empty()) layout = LayoutOf(CanonicalPath(classes.root), class_list);
  if (layout.labels.empty()) Fail("{} holds no YOLO labels", set.folder.string());

  std::vector<std::string> stems;
  std::set<Path> folders;
  for (const std::string& label : layout.labels) {
    folders.insert(Path(stems.emplace_back(PhotoStemOf(label))).parent_path());
  }
  std::map<std::string, std::string> photo_of_stem;
  for (const Path& folder : folders) {
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
      const std::string& file = entry.path().native();
      if (IsPhotoName(file) && !entry.path().filename().native().starts_with('.'))
        photo_of_stem.emplace(PhotoStem(file), file);
    }
  }
  const std::string common(CommonFolder(stems));
  set.folder = common;
  for (std::size_t i = 0; i < stems.size(); ++i) {
    const auto found = photo_of_stem.extract(stems[i]);
    const std::string file = found ? found.mapped() : stems[i] + layout.extension_of_listed[Path(stems[i]).filename()];
    const std::size_t photo = set.AddPhoto(file.substr(common.size()), found ? SizeOfPhoto(file) : Size{});
    const std::string text = ReadText(layout.labels[i]);
    std::size_t number = 0;
    for (const std::string_view line : Lines(text)) {
      ++number;
      if (line.empty() || line.starts_with('#')) continue;
      Locating([&] { return Format("{}, line {}", layout.labels[i], number); },
               [&] { set.Add(photo, AnnotationOf(line, classes)); });
    }
  }
  // In YOLO, a photo with no file of labels has nothing in it.
  if (source.path.extension() == ".txt") return;
  for (const auto& [stem, file] : photo_of_stem) set.AddPhoto(file.substr(common.size()), SizeOfPhoto(file));
}

}  // namespace wherein
