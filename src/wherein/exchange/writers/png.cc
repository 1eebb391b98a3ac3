#include <limits>

#include "wherein/base/error.h"
#include "wherein/exchange/writers/writers.h"
#include "wherein/photo/encode.h"

namespace wherein {
namespace {

// The highest value is what training code ignores. Unlabelled pixels have it too, unless they are to be told apart:
// they are then the user's background class, or else the first value after the classes.
class PngWriter : public FormatWriter {
 public:
  using FormatWriter::FormatWriter;

  void WritePhoto(const ExportedPhoto& photo) const override {
    const std::size_t values = plan_.classes.size() + (plan_.marks_ignored && !plan_.background ? 2 : 1);
    if (values > 65536) Fail("a PNG cannot hold {} classes; choose fewer with --classes", plan_.classes.size());
    folder_.Write(photo.Within(plan_.images ? "masks" : "") + photo.stem + ".png",
                  values <= 256 ? Encode<std::uint8_t>(photo) : Encode<std::uint16_t>(photo));
  }

  void Finish() override { folder_.Write("classes.txt", ClassList()); }

 private:
  template <typename Value>
  std::string Encode(const ExportedPhoto& photo) const {
    constexpr Value kIgnored = std::numeric_limits<Value>::max();
    const Value unlabelled = plan_.background.value_or(plan_.marks_ignored ? plan_.classes.size() : kIgnored);
    return EncodePng(
        PaintObjects<Value>(photo, unlabelled, kIgnored, [&](std::size_t i) { return photo.objects[i].class_id; }));
  }
};

}  // namespace

std::unique_ptr<FormatWriter> MakePngWriter(ExportFolder& folder, const DatasetPlan& plan) {
  return std::make_unique<PngWriter>(folder, plan);
}

}  // namespace wherein
