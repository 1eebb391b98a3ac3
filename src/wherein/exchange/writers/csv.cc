#include "wherein/base/error.h"
#include "wherein/exchange/labelled_set.h"
#include "wherein/exchange/table.h"
#include "wherein/exchange/writers/writers.h"

namespace wherein {
namespace {

class CsvWriter : public FormatWriter {
 public:
  CsvWriter(ExportFolder& folder, const DatasetPlan& plan) : FormatWriter(folder, plan) {
    for (const std::string& split : plan.splits) {
      folder_.Append(FileOf(split), "file,label,xmin,ymin,xmax,ymax,width,height,confidence,source,attributes\n");
    }
  }

  void ListPhoto(const ExportedPhoto& photo) override {
    // Boxes that came as fractions mean nothing without the size that they were scaled to.
    const bool has_size = photo.size_known || (photo.size == kNominalSize && !photo.objects.empty());
    const std::string file = plan_.images ? ImageName(photo) : photo.path;
    const std::string width = has_size ? std::to_string(photo.size.width) : "";
    const std::string height = has_size ? std::to_string(photo.size.height) : "";
    std::string rows;
    if (photo.objects.empty()) rows = CsvRow(std::array<std::string, 11>{file, "", "", "", "", "", width, height});
    for (const ExportedObject& object : photo.objects) {
      const Box box = ToPixels(object.box, photo.size);
      std::string attributes;
      for (const std::string& name : object.attributes) attributes += (attributes.empty() ? "" : ";") + name;
      rows += CsvRow(std::array{file, ClassName(object), PixelText(box.x0), PixelText(box.y0), PixelText(box.x1),
                                PixelText(box.y1), width, height, Format("{:.4g}", object.confidence),
                                std::string(Name(object.source)), attributes});
    }
    folder_.Append(FileOf(photo.split), rows);
  }

 private:
  static std::string FileOf(const std::string& split) { return (split.empty() ? "boxes" : split) + ".csv"; }
};

}  // namespace

std::unique_ptr<FormatWriter> MakeCsvWriter(ExportFolder& folder, const DatasetPlan& plan) {
  return std::make_unique<CsvWriter>(folder, plan);
}

}  // namespace wherein
