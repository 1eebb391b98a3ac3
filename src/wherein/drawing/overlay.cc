#include "wherein/drawing/overlay.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "wherein/base/ids.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

// Bright enough to show on a photo and to carry dark text.
constexpr std::array<Rgb, 12> kColours{{{255, 214, 10},
                                        {64, 200, 255},
                                        {255, 105, 180},
                                        {80, 230, 120},
                                        {255, 149, 50},
                                        {178, 140, 255},
                                        {0, 230, 210},
                                        {255, 110, 100},
                                        {200, 240, 60},
                                        {120, 160, 255},
                                        {240, 130, 255},
                                        {255, 205, 165}}};
constexpr Rgb kInk{18, 20, 24};
constexpr Rgb kPlainGround{52, 56, 64};
// Captions are placed on a grid of this many cells along the longer side.
constexpr int kPlacingSide = 96;
constexpr int kMostCaptionsOfWord = 3;

// For each cell, how many steps it is from the nearest that is outside the shape or the picture.
Grid<std::uint8_t> Depths(const Mask& mask) {
  Grid<std::uint8_t> depths = ToCells(mask, mask.size);
  const auto at = [&](int x, int y) {
    return x < 0 || y < 0 || x >= depths.width() || y >= depths.height() ? 0 : depths(x, y);
  };
  const auto relax = [&](int x, int y, int step) {
    if (depths(x, y) == 0) return;
    const int nearest = 1 + std::min(at(x - step, y), at(x, y - step));
    depths(x, y) = step > 0 ? nearest : std::min<int>(nearest, depths(x, y));
  };
  for (int i = 0; i < depths.size().Count(); ++i) relax(i % depths.width(), i / depths.width(), 1);
  for (int i = depths.size().Count() - 1; i >= 0; --i) relax(i % depths.width(), i / depths.width(), -1);
  return depths;
}

Box Within(const Box& frame, Point centre, Point sides) {
  const float left = std::max(std::min(centre.x - sides.x / 2, frame.x1 - sides.x), frame.x0);
  const float top = std::max(std::min(centre.y - sides.y / 2, frame.y1 - sides.y), frame.y0);
  return {std::round(left), std::round(top), std::round(left) + sides.x, std::round(top) + sides.y};
}

// Deep inside a large shape; above or below a small one, which it would hide; and clear of the captions in `placed`.
Box PlaceCaption(const Marking& marking, const Box& frame, Point sides, std::span<const Box> placed) {
  const Box bounds = BoundsOf(marking.outline);
  const auto in_frame = [&](float x, float y) {
    return Point{frame.x0 + x * frame.Width(), frame.y0 + y * frame.Height()};
  };
  const Polygon shape = JoinBorders(marking.outline);
  const Grid<std::uint8_t> depths =
      Depths(FillPolygons({&shape, 1}, ScaledTo(Size(frame.Width(), frame.Height()), kPlacingSide)));
  const auto inside = std::ranges::count_if(depths.cells(), [](int depth) { return depth > 0; });
  const bool is_small = frame.Area() * inside / depths.size().Count() < 3 * sides.x * sides.y;
  Box best;
  float best_merit = -INFINITY;
  const auto consider = [&](Point centre, float merit) {
    const Box box = Within(frame, centre, sides);
    for (const Box& other : placed) merit -= 1000 * Intersection(box, other).Area() / box.Area();
    if (merit > best_merit) std::tie(best, best_merit) = std::pair(box, merit);
  };
  for (int y = 0; y < depths.height(); ++y) {
    for (int x = 0; x < depths.width(); ++x) {
      const Point at((x + 0.5) / depths.width(), (y + 0.5) / depths.height());
      const float off_centre = std::hypot(at.x - bounds.Centre().x, at.y - bounds.Centre().y);
      if (depths(x, y) > 0) consider(in_frame(at.x, at.y), depths(x, y) - off_centre);
    }
  }
  const Point top = in_frame(bounds.Centre().x, bounds.y0);
  const Point bottom = in_frame(bounds.Centre().x, bounds.y1);
  consider({top.x, top.y - sides.y / 2}, is_small ? kPlacingSide : 0);
  consider({bottom.x, bottom.y + sides.y / 2}, is_small ? kPlacingSide - 1 : -1);
  return best;
}

// In a crowd the colour names the rest, so only the largest of a word are captioned. `by_size` begins with the
// smallest, which have the least choice of place.
void DrawCaptions(Canvas& canvas, const Box& frame, std::span<const Marking* const> by_size, WordColours& colours) {
  const float side = std::max(frame.Width(), frame.Height());
  const TextStyle style{.height = std::max(side / 56, 12.0F), .bold = true, .widest = std::max(side / 2, 100.0F)};
  const Point padding{std::round(style.height * 0.45F), std::round(style.height * 0.15F)};
  std::map<std::string, int> larger;
  for (const Marking* marking : by_size) ++larger[marking->word];
  std::vector<Box> placed;
  for (const Marking* marking : by_size) {
    if (--larger[marking->word] >= kMostCaptionsOfWord) continue;
    const Point text = canvas.Measure(marking->caption, style);
    const Box box = PlaceCaption(*marking, frame, {text.x + 2 * padding.x, text.y + 2 * padding.y}, placed);
    const Rgb colour = colours.Of(marking->word);
    canvas.FillRoundedBox(box, style.height * 0.3F, marking->tentative ? kInk : colour, marking->tentative ? 0.8F : 1);
    canvas.DrawText(marking->caption, {box.x0 + padding.x, box.y0 + padding.y}, style,
                    marking->tentative ? colour : kInk);
    placed.push_back(box);
  }
}

}  // namespace

Rgb WordColours::Of(const std::string& word) {
  const std::string key = FoldedText(word);
  if (!chosen_.contains(key)) {
    std::size_t colour = HashBytes(key).low % kColours.size();
    while (chosen_.size() < kColours.size() && std::ranges::contains(chosen_ | std::views::values, colour)) {
      colour = (colour + 1) % kColours.size();
    }
    chosen_[key] = colour;
  }
  return kColours[chosen_[key]];
}

Size ScaledTo(Size size, int longest) {
  const double scale = static_cast<double>(longest) / std::max({size.width, size.height, 1});
  return Size(std::max(std::lround(size.width * scale), 1L), std::max(std::lround(size.height * scale), 1L));
}

void DrawMarked(Canvas& canvas, const Image& pixels, const Box& frame, std::span<const Marking> markings,
                WordColours& colours) {
  const Size size(frame.Width(), frame.Height());
  canvas.DrawImage(pixels.empty() ? Image(size, kPlainGround) : Resize(pixels, size), {frame.x0, frame.y0});
  const float side = std::max(size.width, size.height);
  std::vector<const Marking*> by_size;
  for (const Marking& marking : markings) {
    if (!marking.outline.empty()) by_size.push_back(&marking);
  }
  std::ranges::stable_sort(by_size, {}, [](const Marking* marking) { return BoundsOf(marking->outline).Area(); });
  for (const Marking* marking : by_size | std::views::reverse) {
    const Rgb colour = colours.Of(marking->word);
    canvas.FillShape(marking->outline, frame, colour, marking->tentative ? 0.12F : 0.24F);
    canvas.LineShape(marking->outline, frame, colour, std::max(side / 400, 1.75F), marking->tentative);
  }
  DrawCaptions(canvas, frame, by_size, colours);
}

Image DrawOverlay(const Image& pixels, Size size, std::span<const Marking> markings) {
  Canvas canvas(size, kPlainGround);
  WordColours colours;
  DrawMarked(canvas, pixels, Box(0, 0, size.width, size.height), markings, colours);
  return canvas.ToImage();
}

}  // namespace wherein
