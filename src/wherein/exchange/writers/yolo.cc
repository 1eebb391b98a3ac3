#include "wherein/base/error.h"
#include "wherein/exchange/json_file.h"
#include "wherein/exchange/writers/writers.h"
#include "wherein/photo/polygon.h"

namespace wherein {
namespace {

// In pixels: enough to straighten the stairs of a slanted edge.
constexpr float kPolygonTolerance = 0.75F;

std::string BoxText(const Box& box) {
  return Format(" {:.6f} {:.6f} {:.6f} {:.6f}", box.Centre().x, box.Centre().y, box.Width(), box.Height());
}

std::string PolygonText(const ExportedObject& object) {
  const Polygon polygon =
      object.mask.empty() ? CornersOf(object.box) : JoinBorders(TraceBorders(object.mask, kPolygonTolerance));
  std::string text;
  for (const Point corner : polygon) text += Format(" {:.6f} {:.6f}", corner.x, corner.y);
  return text;
}

class YoloWriter : public FormatWriter {
 public:
  YoloWriter(ExportFolder& folder, const DatasetPlan& plan, bool polygons)
      : FormatWriter(folder, plan), polygons_(polygons) {}

  void WritePhoto(const ExportedPhoto& photo) const override {
    std::string text;
    for (const ExportedObject& object : photo.objects) {
      text += Format("{}{}\n", object.class_id, polygons_ ? PolygonText(object) : BoxText(object.box));
    }
    folder_.Write(photo.Within("labels") + photo.stem + ".txt", text);
  }

  // With no "path", readers start from the file's own folder, so the set can be moved.
  void Finish() override {
    std::string yaml;
    for (const std::string& split : plan_.splits) yaml += Format("{}: images/{}\n", split, split);
    yaml += Format("nc: {}\nnames:{}\n", plan_.classes.size(), plan_.classes.empty() ? " []" : "");
    for (const ExportedClass& item : plan_.classes) yaml += Format("  - {}\n", JsonString(item.name));
    folder_.Write("data.yaml", yaml);
  }

 private:
  bool polygons_;
};

}  // namespace

std::unique_ptr<FormatWriter> MakeYoloBoxWriter(ExportFolder& folder, const DatasetPlan& plan) {
  return std::make_unique<YoloWriter>(folder, plan, false);
}

std::unique_ptr<FormatWriter> MakeYoloPolygonWriter(ExportFolder& folder, const DatasetPlan& plan) {
  return std::make_unique<YoloWriter>(folder, plan, true);
}

}  // namespace wherein
