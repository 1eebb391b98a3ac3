#include "wherein/exchange/writer.h"

#include <climits>
#include <cmath>
#include <numeric>
#include <utility>

#include "wherein/base/error.h"
#include "wherein/exchange/label_maps.h"
#include "wherein/exchange/writers/writers.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

struct KnownFormat {
  FormatTraits traits;
  std::unique_ptr<FormatWriter> (*make)(ExportFolder&, const DatasetPlan&);
};

// Polygons finer than this only lengthen their files: models train on smaller pictures.
constexpr int kPolygonSide = 1600;

// In the order of ExportFormat.
constexpr std::array<KnownFormat, 8> kFormats{{
    {{.name = "png", .mask_side = INT_MAX, .every_path = true, .needs_frame = true}, MakePngWriter},
    {{.name = "coco", .mask_side = INT_MAX, .is_dataset = true}, MakeCocoWriter},
    {{.name = "yolo", .is_dataset = true, .flat_names = true, .needs_frame = true}, MakeYoloBoxWriter},
    {{.name = "yolo-seg", .mask_side = kPolygonSide, .is_dataset = true, .flat_names = true, .needs_frame = true},
     MakeYoloPolygonWriter},
    {{.name = "voc", .mask_side = INT_MAX, .is_dataset = true, .flat_names = true}, MakeVocWriter},
    {{.name = "crops", .flat_names = true, .needs_file = true}, MakeCropWriter},
    {{.name = "csv"}, MakeCsvWriter},
    {{.name = "xmp", .every_path = true, .needs_file = true}, MakeXmpWriter},
}};

}  // namespace

ExportFormat ExportFormatNamed(std::string_view name) {
  const auto found =
      std::ranges::find(kFormats, LowerAscii(name), [](const KnownFormat& format) { return format.traits.name; });
  if (found == kFormats.end()) {
    Fail<UsageError>("cannot export \"{}\"; choose png, coco, yolo, yolo-seg, voc, crops, csv or xmp", name);
  }
  return static_cast<ExportFormat>(found - kFormats.begin());
}

std::string_view Name(ExportFormat format) { return TraitsOf(format).name; }

const FormatTraits& TraitsOf(ExportFormat format) { return kFormats.at(std::to_underlying(format)).traits; }

std::unique_ptr<FormatWriter> MakeWriter(ExportFormat format, ExportFolder& folder, const DatasetPlan& plan) {
  return kFormats.at(std::to_underlying(format)).make(folder, plan);
}

std::string ExportedPhoto::Within(std::string_view folder) const {
  return Format("{}{}{}{}", folder, folder.empty() ? "" : "/", split, split.empty() ? "" : "/");
}

std::string FormatWriter::ClassList() const {
  std::string list;
  for (const ExportedClass& item : plan_.classes) list += item.name + '\n';
  return list;
}

std::string PixelText(double pixels) { return Format("{}", std::round(std::max(pixels, 0.0) * 100) / 100); }

template <typename Value>
Grid<Value> PaintObjects(const ExportedPhoto& photo, Value unlabelled, Value ignored,
                         const std::function<Value(std::size_t)>& value_of) {
  Grid<Value> values(photo.mask_size, photo.incomplete ? ignored : unlabelled);
  Paint(values, photo.ignored, ignored);
  std::vector<std::size_t> order(photo.objects.size());
  std::iota(order.begin(), order.end(), 0);
  // What a person corrected goes on top, whatever its size.
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    const ExportedObject& object = photo.objects[i];
    const double area = object.mask.empty() ? object.box.Area() * photo.mask_size.Count() : CountCells(object.mask);
    return std::pair(object.source == Source::kCorrected, -area);
  });
  for (const std::size_t i : order) {
    const ExportedObject& object = photo.objects[i];
    Paint(values, object.mask.empty() ? ToMask(object.box, photo.mask_size) : object.mask, value_of(i));
  }
  return values;
}

template Grid<std::uint8_t> PaintObjects(const ExportedPhoto&, std::uint8_t, std::uint8_t,
                                         const std::function<std::uint8_t(std::size_t)>&);
template Grid<std::uint16_t> PaintObjects(const ExportedPhoto&, std::uint16_t, std::uint16_t,
                                          const std::function<std::uint16_t(std::size_t)>&);

}  // namespace wherein
