#include <cmath>

#include "wherein/base/error.h"
#include "wherein/exchange/label_maps.h"
#include "wherein/exchange/writers/writers.h"
#include "wherein/exchange/writers/xml.h"
#include "wherein/photo/png_values.h"

namespace wherein {
namespace {

constexpr std::uint8_t kVoid = 255;

class VocWriter : public FormatWriter {
 public:
  VocWriter(ExportFolder& folder, const DatasetPlan& plan) : FormatWriter(folder, plan) {
    for (int value = 0; value <= kVoid; ++value) palette_.push_back(VocColour(value));
  }

  std::string ImageName(const ExportedPhoto& photo) const override {
    return "JPEGImages/" + photo.stem + photo.extension;
  }

  void WritePhoto(const ExportedPhoto& photo) const override {
    folder_.Write(Format("Annotations/{}.xml", photo.stem), Annotation(photo));
    if (!IsSegmented(photo)) return;
    const auto write = [&](std::string_view folder, const std::function<std::uint8_t(std::size_t)>& value_of) {
      folder_.Write(Format("{}/{}.png", folder, photo.stem),
                    EncodePng(PaintObjects<std::uint8_t>(photo, 0, kVoid, value_of), palette_));
    };
    write("SegmentationClass", [&](std::size_t i) { return photo.objects[i].class_id + FirstValue(); });
    write("SegmentationObject", [](std::size_t i) { return i + 1; });
  }

  void ListPhoto(const ExportedPhoto& photo) override {
    const std::string split = photo.split.empty() ? "trainval" : photo.split;
    folder_.Append(Format("ImageSets/Main/{}.txt", split), photo.stem + '\n');
    if (IsSegmented(photo)) folder_.Append(Format("ImageSets/Segmentation/{}.txt", split), photo.stem + '\n');
  }

  void Finish() override { folder_.Write("classes.txt", (FirstValue() == 1 ? "background\n" : "") + ClassList()); }

 private:
  // Zero is the background.
  int FirstValue() const { return plan_.background == 0 ? 0 : 1; }

  bool IsSegmented(const ExportedPhoto& photo) const {
    return plan_.classes.size() + FirstValue() <= kVoid && photo.objects.size() < kVoid &&
           std::ranges::none_of(photo.objects, [](const ExportedObject& object) { return object.mask.empty(); });
  }

  std::string Annotation(const ExportedPhoto& photo) const {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("annotation");
    AddElement(root, "folder", "JPEGImages");
    AddElement(root, "filename", photo.stem + photo.extension);
    AddElement(root.append_child("source"), "annotation", "wherein");
    const pugi::xml_node size = root.append_child("size");
    AddElement(size, "width", std::to_string(photo.size.width));
    AddElement(size, "height", std::to_string(photo.size.height));
    AddElement(size, "depth", "3");
    AddElement(root, "segmented", IsSegmented(photo) ? "1" : "0");
    for (const ExportedObject& object : photo.objects) AddObject(root.append_child("object"), object, photo.size);
    return XmlText(document);
  }

  void AddObject(pugi::xml_node node, const ExportedObject& object, Size size) const {
    AddElement(node, "name", ClassName(object));
    AddElement(node, "pose", "Unspecified");
    std::vector<std::string> attributes = object.attributes;
    for (const char* flag : {"truncated", "occluded", "difficult"})
      AddElement(node, flag, std::erase(attributes, flag) > 0 ? "1" : "0");
    const Box box = ToPixels(object.box, size);
    const long left = std::min<long>(std::lround(box.x0), size.width - 1);
    const long top = std::min<long>(std::lround(box.y0), size.height - 1);
    // VOC counts pixels from one, and includes both ends.
    const pugi::xml_node sides = node.append_child("bndbox");
    AddElement(sides, "xmin", std::to_string(left + 1));
    AddElement(sides, "ymin", std::to_string(top + 1));
    AddElement(sides, "xmax", std::to_string(std::max(std::lround(box.x1), left + 1)));
    AddElement(sides, "ymax", std::to_string(std::max(std::lround(box.y1), top + 1)));
    if (attributes.empty()) return;
    pugi::xml_node list = node.append_child("attributes");
    for (const std::string& name : attributes) {
      const pugi::xml_node attribute = list.append_child("attribute");
      AddElement(attribute, "name", name);
      AddElement(attribute, "value", "True");
    }
  }

  std::vector<Rgb> palette_;
};

}  // namespace

std::unique_ptr<FormatWriter> MakeVocWriter(ExportFolder& folder, const DatasetPlan& plan) {
  return std::make_unique<VocWriter>(folder, plan);
}

}  // namespace wherein
