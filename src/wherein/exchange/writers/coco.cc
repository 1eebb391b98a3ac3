#include <map>

#include "wherein/base/error.h"
#include "wherein/exchange/coco_rle.h"
#include "wherein/exchange/json_file.h"
#include "wherein/exchange/label_maps.h"
#include "wherein/exchange/writers/writers.h"

namespace wherein {
namespace {

// Annotations are written as they come, so that a large set is never in memory.
class CocoWriter : public FormatWriter {
 public:
  CocoWriter(ExportFolder& folder, const DatasetPlan& plan) : FormatWriter(folder, plan) {
    std::string categories;
    for (const ExportedClass& item : plan.classes) {
      if (item.name.empty()) continue;
      categories += Format("{}\n{{\"id\":{},\"name\":{},\"supercategory\":\"\"}}", categories.empty() ? "" : ",",
                           item.coco_id, JsonString(item.name));
    }
    for (const std::string& split : plan.splits) {
      folder_.Append(FileOf(split), Format("{{\"info\":{{\"description\":\"Exported by wherein\"}},\"licenses\":[],\n"
                                           "\"categories\":[{}],\n\"annotations\":[",
                                           categories));
    }
  }

  void ListPhoto(const ExportedPhoto& photo) override {
    Part& part = parts_[photo.split];
    part.images +=
        Format("{}\n{{\"id\":{},\"file_name\":{},\"width\":{},\"height\":{}}}", part.images.empty() ? "" : ",",
               ++last_image_, JsonString(photo.stem + photo.extension), photo.size.width, photo.size.height);
    for (const ExportedObject& object : photo.objects) {
      folder_.Append(FileOf(photo.split), (part.has_annotations ? ",\n" : "\n") + Annotation(object, photo.size));
      part.has_annotations = true;
    }
  }

  void Finish() override {
    for (const std::string& split : plan_.splits)
      folder_.Append(FileOf(split), Format("],\n\"images\":[{}]}}\n", parts_[split].images));
  }

 private:
  struct Part {
    std::string images;
    bool has_annotations = false;
  };

  static std::string FileOf(const std::string& split) {
    return split.empty() ? "annotations.json" : Format("annotations/instances_{}.json", split);
  }

  std::string Annotation(const ExportedObject& object, Size size) {
    const Box box = ToPixels(object.box, size);
    const std::string left = PixelText(box.x0);
    const std::string top = PixelText(box.y0);
    const std::string segmentation = object.mask.empty() ? "[]"
                                                         : Format(R"({{"size":[{},{}],"counts":{}}})", size.height,
                                                                  size.width, JsonString(PackCocoCounts(object.mask)));
    std::string attributes;
    for (const std::string& name : object.attributes)
      attributes += Format("{}{}:true", attributes.empty() ? "" : ",", JsonString(name));
    return Format(R"({{"id":{},"image_id":{},"category_id":{},"bbox":[{},{},{},{}],"area":{},"iscrowd":{:d},)"
                  R"("score":{:.4g},"source":"{}","attributes":{{{}}},"segmentation":{}}})",
                  ++last_annotation_, last_image_, plan_.classes[object.class_id].coco_id, left, top,
                  PixelText(box.Width()), PixelText(box.Height()),
                  PixelText(object.mask.empty() ? double{box.Area()} : CountCells(object.mask)), object.crowd,
                  object.confidence, Name(object.source), attributes, segmentation);
  }

  std::map<std::string, Part> parts_;
  std::size_t last_image_ = 0;
  std::size_t last_annotation_ = 0;
};

}  // namespace

std::unique_ptr<FormatWriter> MakeCocoWriter(ExportFolder& folder, const DatasetPlan& plan) {
  return std::make_unique<CocoWriter>(folder, plan);
}

}  // namespace wherein
