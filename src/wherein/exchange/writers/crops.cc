#include "wherein/base/error.h"
#include "wherein/exchange/writers/writers.h"
#include "wherein/photo/encode.h"

namespace wherein {
namespace {

// Keeps a panorama's pixels within bounds, and is more than any camera's frame.
constexpr int kLongestSide = 12'000;
constexpr int kQuality = 95;

// A folder a class, as image classifiers read them.
class CropWriter : public FormatWriter {
 public:
  using FormatWriter::FormatWriter;

  void WritePhoto(const ExportedPhoto& photo) const override {
    if (photo.objects.empty()) return;
    const Image image = photo.picture->Decode(kLongestSide);
    int number = 0;
    for (const ExportedObject& object : photo.objects) {
      folder_.Write(Format("{}{}/{}_{}.jpg", photo.Within(""), SafeFileName(ClassName(object)), photo.stem, ++number),
                    EncodeJpeg(Crop(image, object.box), kQuality));
    }
  }
};

}  // namespace

std::unique_ptr<FormatWriter> MakeCropWriter(ExportFolder& folder, const DatasetPlan& plan) {
  return std::make_unique<CropWriter>(folder, plan);
}

}  // namespace wherein
