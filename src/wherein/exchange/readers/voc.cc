#include <pugixml.hpp>

#include "wherein/exchange/readers/masks.h"
#include "wherein/exchange/readers/readers.h"
#include "wherein/exchange/text_file.h"
#include "wherein/photo/find.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

// An instance's mask belongs to the object in its place only if their boxes overlap this much.
constexpr float kSameObject = 0.5F;

float NumberOf(std::string_view text, std::string_view what) {
  const std::optional<double> number = ParseNumber(text);
  if (!number || std::abs(*number) > 2e9) Fail("{} is \"{}\", which is not a usable number", what, Trimmed(text));
  return *number;
}

Size SizeOf(std::string_view width, std::string_view height) {
  if (Trimmed(width).empty() && Trimmed(height).empty()) return {};
  return Size(NumberOf(width, "width"), NumberOf(height, "height"));
}

Annotation ObjectOf(pugi::xml_node object) {
  Annotation annotation{.word = object.child_value("name")};
  Polygon polygon;
  for (int i = 1; const pugi::xml_node x = object.child("polygon").child(Format("x{}", i).c_str()); ++i) {
    polygon.emplace_back(NumberOf(x.child_value(), x.name()),
                         NumberOf(x.parent().child_value(Format("y{}", i).c_str()), "y"));
  }
  if (polygon.size() >= 3) annotation.polygons.push_back(std::move(polygon));
  if (const pugi::xml_node box = object.child("bndbox"); box || annotation.polygons.empty()) {
    const auto side = [&](const char* name) { return NumberOf(box.child_value(name), name); };
    annotation.box = {side("xmin"), side("ymin"), side("xmax"), side("ymax")};
  }
  for (const char* name : {"score", "confidence"}) {
    if (object.child(name)) annotation.score = NumberOf(object.child_value(name), name);
  }
  for (const char* name : {"truncated", "occluded", "difficult"})
    AddAttribute(annotation.attributes, name, object.child_value(name));
  for (const pugi::xml_node action : object.child("actions").children()) {
    if (std::string_view(action.name()) != "other")
      AddAttribute(annotation.attributes, action.name(), action.child_value());
  }
  for (const pugi::xml_node attribute : object.child("attributes").children()) {
    AddAttribute(annotation.attributes, attribute.child_value("name"), attribute.child_value("value"));
  }
  return annotation;
}

// Tools that rename a photo and its XML leave the old name inside, so the XML's own stem is what counts.
std::string PhotoName(pugi::xml_node root, const Path& file, const Path& folder, bool is_alone) {
  std::string inside(Trimmed(root.child_value("filename")));
  std::ranges::replace(inside, '\\', '/');
  if (is_alone && !inside.empty()) return inside;
  const std::string stem = file.lexically_relative(folder).replace_extension();
  return IsPhotoName(inside) && !IsPhotoName(stem) ? stem + Path(inside).extension().native() : stem;
}

void AddVocFile(pugi::xml_node root, const std::string& name, const Path& instances, LabelledSet& set) {
  const pugi::xml_node size = root.child("size");
  const std::size_t photo = set.AddPhoto(name, SizeOf(size.child_value("width"), size.child_value("height")));
  std::map<std::uint32_t, Mask> masks;
  if (!instances.empty()) masks = ReadValueMasks(instances, VocPalette());
  // VOC counts pixels from one. Labelling tools and converters mostly copy edges as they are, and a file does not say
  // which it does, unless it is ours.
  const int first_pixel = std::string_view(root.child("source").child_value("annotation")) == "wherein" ? 1 : 0;
  std::uint32_t value = 0;
  for (const pugi::xml_node object : root.children("object")) {
    Annotation annotation = ObjectOf(object);
    annotation.box.x0 -= first_pixel;
    annotation.box.y0 -= first_pixel;
    Mask& mask = masks[++value];
    if (IntersectionOverUnion(ToPixels(ExtentOf(mask).box, mask.size), annotation.box) > kSameObject) {
      annotation.mask = std::move(mask);
    }
    set.Add(photo, std::move(annotation));
  }
}

// CVAT's own XML holds every photo in one file.
void AddCvatFile(pugi::xml_node root, LabelledSet& set) {
  if (root.child("track")) Fail("it holds video tracks; export it from CVAT for images");
  std::size_t passed_over = 0;
  for (const pugi::xml_node image : root.children("image")) {
    const std::size_t photo = set.AddPhoto(image.attribute("name").value(),
                                           SizeOf(image.attribute("width").value(), image.attribute("height").value()));
    for (const pugi::xml_node shape : image.children()) {
      Annotation annotation{.word = shape.attribute("label").value()};
      const auto side = [&](const char* name) { return NumberOf(shape.attribute(name).value(), name); };
      const std::vector<std::string> numbers = SplitTidy(shape.attribute("points").value(), ",;");
      if (std::string_view(shape.name()) == "box") {
        annotation.box = {side("xtl"), side("ytl"), side("xbr"), side("ybr")};
      } else if (std::string_view(shape.name()) == "polygon" && numbers.size() >= 6) {
        Polygon& polygon = annotation.polygons.emplace_back();
        for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
          polygon.emplace_back(NumberOf(numbers[i], "x"), NumberOf(numbers[i + 1], "y"));
      } else {
        ++passed_over;
        continue;
      }
      AddAttribute(annotation.attributes, "occluded", shape.attribute("occluded").value());
      for (const pugi::xml_node attribute : shape.children("attribute")) {
        AddAttribute(annotation.attributes, attribute.attribute("name").value(), attribute.child_value());
      }
      set.Add(photo, std::move(annotation));
    }
  }
  if (passed_over > 0)
    set.remarks.push_back(Format("{} shapes are neither boxes nor polygons, and were passed over.", passed_over));
}

}  // namespace

void ReadVoc(const LabelSource& source, LabelledSet& set) {
  const bool is_alone = set.folder != source.path;
  const Path folder = is_alone ? set.folder : FirstExisting({source.path / "Annotations", source.path});
  const Path above = folder.parent_path();
  set.folder = FirstExisting({above / "JPEGImages", folder});
  for (const Path file : FilesBelow(is_alone ? source.path : folder, ".xml")) {
    const std::string bytes = ReadFile(file);
    pugi::xml_document document;
    if (const auto parsed = document.load_buffer(bytes.data(), bytes.size()); !parsed) {
      Fail("{}, line {}: this is not valid XML ({})", file.string(), LineAt(bytes, parsed.offset),
           parsed.description());
    }
    Locating([&] { return file.string(); },
             [&] {
               if (const pugi::xml_node root = document.child("annotation")) {
                 const Path instances =
                     above / "SegmentationObject" / file.lexically_relative(folder).replace_extension(".png");
                 AddVocFile(root, PhotoName(root, file, folder, is_alone), FirstExisting({instances}), set);
               } else {
                 AddCvatFile(document.child("annotations"), set);
               }
             });
  }
  if (set.size() == 0) Fail("{} holds no Pascal VOC annotation", source.path.string());
}

}  // namespace wherein
