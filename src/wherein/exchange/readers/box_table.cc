#include <array>
#include <cmath>

#include "wherein/exchange/readers/readers.h"
#include "wherein/exchange/table.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

enum BoxColumn : std::uint8_t {
  kFile,
  kLabel,
  kLeft,
  kTop,
  kRight,
  kBottom,
  kWidth,
  kHeight,
  kScore,
  kAttributes,
  kCrowd,
  kOccluded,
  kTruncated,
};

std::vector<TableColumn> BoxColumns() {
  constexpr auto kNumber = ColumnKind::kNumber;
  return {FileColumn(),
          {{"label", "labelname", "classname", "class", "categoryname", "category", "word"}, ColumnKind::kText, true},
          {{"xmin", "x0", "x1", "left", "xtl"}, kNumber, true},
          {{"ymin", "y0", "y1", "top", "ytl"}, kNumber, true},
          {{"xmax", "x2", "x1", "right", "xbr"}, kNumber, true},
          {{"ymax", "y2", "y1", "bottom", "ybr"}, kNumber, true},
          {{"imagewidth", "imgwidth", "width"}, kNumber},
          {{"imageheight", "imgheight", "height"}, kNumber},
          {{"confidence", "score", "conf"}, kNumber},
          {{"attributes"}},
          {{"iscrowd", "crowd", "isgroupof"}},
          {{"isoccluded", "occluded"}},
          {{"istruncated", "truncated"}}};
}

// No set of real boxes stays within a pixel and a half of the corner.
constexpr float kLargestFraction = 1.5F;

Size SizeOf(const Table& table) {
  const std::optional<double> width = table.Number(kWidth);
  const std::optional<double> height = table.Number(kHeight);
  if (width.value_or(0) <= 0 && height.value_or(0) <= 0) return {};
  if (!(width >= 1 && height >= 1 && *width * *height < 1e12)) {
    table.Reject("the photo's width and height must both be given in pixels, or neither");
  }
  return Size(std::lround(*width), std::lround(*height));
}

bool IsTotals(const Table& table) {
  const auto says_total = [&](int column) { return LowerAscii(table.Text(column)).starts_with("total"); };
  return (table.Text(kLabel).empty() && says_total(kFile)) || (table.Text(kFile).empty() && says_total(kLabel));
}

Annotation AnnotationOf(const Table& table) {
  std::array<float, 4> sides{};
  for (int i = 0; i < 4; ++i) {
    const std::optional<double> side = table.Number(kLeft + i);
    if (!side) table.Reject(Format("{} is empty", std::array{"xmin", "ymin", "xmax", "ymax"}[i]));
    sides[i] = *side;
  }
  Annotation annotation{.word = table.Text(kLabel),
                        .box = {sides[0], sides[1], sides[2], sides[3]},
                        .score = static_cast<float>(table.Number(kScore).value_or(1)),
                        .attributes = SplitTidy(table.Text(kAttributes), ";")};
  const auto is_set = [&](int column) { return table.Text(column) == "1" || LowerAscii(table.Text(column)) == "true"; };
  if (is_set(kOccluded)) annotation.attributes.emplace_back("occluded");
  if (is_set(kTruncated)) annotation.attributes.emplace_back("truncated");
  annotation.crowd = is_set(kCrowd);
  return annotation;
}

}  // namespace

void ReadBoxTable(const LabelSource& source, LabelledSet& set) {
  Table table(source.path, BoxColumns());
  float farthest = 0;
  std::size_t sized_like_box = 0;
  std::size_t off_corner = 0;
  table.ForEachRow([&] {
    const bool is_units = set.size() == 0 && table.Text(kFile).empty() && !ParseNumber(table.Text(kLeft));
    if (is_units || IsTotals(table)) return;
    const Size size = SizeOf(table);
    // A row with a file alone is a photo with nothing in it.
    std::optional<Annotation> annotation;
    if (!table.Text(kLabel).empty() || !table.Text(kLeft).empty()) annotation = AnnotationOf(table);
    if (annotation) {
      const Box& box = annotation->box;
      farthest = std::max({farthest, box.x1, box.y1});
      if (box.x0 > 1 || box.y0 > 1) {
        ++off_corner;
        sized_like_box +=
            std::abs(box.Width() - size.width) <= 1 && std::abs(box.Height() - size.height) <= 1 && !size.empty();
      }
    }
    Locating([&] { return Format("{}, line {}", source.path.string(), table.line()); },
             [&] {
               const std::size_t photo = set.AddPhoto(table.Text(kFile), size);
               if (annotation) set.Add(photo, std::move(*annotation));
             });
  });
  if (off_corner > 0 && sized_like_box == off_corner) {
    Fail("{}: width and height are the boxes' own; give the photos' or remove those columns", source.path.string());
  }
  if (farthest <= kLargestFraction) set.UseFractions();
}

}  // namespace wherein
