#include "wherein/drawing/contact_sheet.h"

#include <cmath>

namespace wherein {
namespace {

constexpr Size kCell{384, 288};
constexpr int kGap = 16;
constexpr int kCaptionHeight = 26;
constexpr int kTitleHeight = 60;
constexpr int kMostColumns = 8;
constexpr Rgb kGround{22, 24, 28};
constexpr Rgb kText{232, 234, 238};
constexpr Rgb kFaintText{150, 156, 166};

}  // namespace

Image DrawContactSheet(std::span<const Tile> tiles, std::string_view title) {
  const int count = tiles.size();
  const int columns = std::clamp<int>(std::ceil(std::sqrt(count)), 2, kMostColumns);
  const int rows = (count + columns - 1) / columns;
  const Size step{kCell.width + kGap, kCell.height + kCaptionHeight + kGap};
  const Size size{kGap + columns * step.width, kTitleHeight + rows * step.height};
  Canvas canvas(size, kGround);
  canvas.DrawText(title, {kGap, kGap}, {.height = 22, .bold = true, .widest = size.width - 2.0F * kGap}, kText);
  WordColours colours;
  for (int i = 0; i < count; ++i) {
    const Tile& tile = tiles[i];
    const int row = i / columns;
    const Point corner(kGap + i % columns * step.width, kTitleHeight + row * step.height);
    const double scale = std::min(1.0 * kCell.width / tile.size.width, 1.0 * kCell.height / tile.size.height);
    const Size shown = ScaledTo(tile.size, scale * std::max(tile.size.width, tile.size.height));
    const int left = corner.x + (kCell.width - shown.width) / 2.0;
    const int top = corner.y + (kCell.height - shown.height) / 2.0;
    canvas.FillRoundedBox({corner.x, corner.y, corner.x + kCell.width, corner.y + kCell.height}, 0, kText, 0.04F);
    DrawMarked(canvas, tile.pixels, Box(left, top, left + shown.width, top + shown.height), tile.markings, colours);
    const float remark_width = canvas.Measure(tile.remark, {}).x;
    const float baseline = corner.y + kCell.height + 6;
    canvas.DrawText(tile.caption, {corner.x, baseline}, {.widest = kCell.width - remark_width - kGap}, kText);
    canvas.DrawText(tile.remark, {corner.x + kCell.width - remark_width, baseline}, {}, kFaintText);
  }
  return canvas.ToImage();
}

}  // namespace wherein
