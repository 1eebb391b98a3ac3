#include "wherein/exchange/label_maps.h"

#include <cmath>
#include <ranges>
#include <utility>

namespace wherein {
namespace {

// A piece with less than this share of the largest one's area is a part of something, not an object.
constexpr double kSmallestObject = 0.05;

struct Stretch {
  int y;
  int from;
  int to;
  std::size_t piece;  // A forest: the stretch that this one has been joined to.
};

std::vector<Stretch> StretchesOf(const Mask& mask) {
  std::vector<Stretch> stretches;
  const std::int64_t width = mask.size.width;
  std::int64_t end = 0;
  for (std::size_t i = 0; i < mask.runs.size(); ++i) {
    std::int64_t at = std::exchange(end, end + mask.runs[i]);
    while (i % 2 == 1 && at < end) {
      const std::int64_t length = std::min(end - at, width - at % width);
      stretches.emplace_back(at / width, at % width, at % width + length, stretches.size());
      at += length;
    }
  }
  return stretches;
}

void JoinTouching(std::vector<Stretch>& stretches) {
  const auto root = [&](std::size_t i) {
    while (stretches[i].piece != i) i = stretches[i].piece = stretches[stretches[i].piece].piece;
    return i;
  };
  std::size_t above = 0;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    const Stretch here = stretches[i];
    while (std::pair(stretches[above].y, stretches[above].to) < std::pair(here.y - 1, here.from)) ++above;
    for (std::size_t k = above; stretches[k].y < here.y && stretches[k].from <= here.to; ++k) {
      stretches[root(i)].piece = root(k);
    }
  }
  for (std::size_t i = 0; i < stretches.size(); ++i) stretches[i].piece = root(i);
}

float Gap(const Box& a, const Box& b) {
  const Box shared = Intersection(a, b);
  return std::hypot(std::max(shared.x0 - shared.x1, 0.0F), std::max(shared.y0 - shared.y1, 0.0F));
}

}  // namespace

std::int64_t CountCells(const Mask& mask) {
  std::int64_t count = 0;
  for (std::size_t i = 1; i < mask.runs.size(); i += 2) count += mask.runs[i];
  return count;
}

std::vector<Mask> SplitIntoObjects(const Mask& mask) {
  struct Piece {
    std::int64_t area = 0;
    Box box;
    std::size_t object = 0;
  };
  std::vector<Stretch> stretches = StretchesOf(mask);
  JoinTouching(stretches);
  std::map<std::size_t, Piece> pieces;
  std::int64_t largest = 0;
  for (const Stretch& stretch : stretches) {
    Piece& piece = pieces[stretch.piece];
    largest = std::max(largest, piece.area += stretch.to - stretch.from);
    piece.box = Union(piece.box, Box(stretch.from, stretch.y, stretch.to, stretch.y + 1));
  }
  std::vector<Box> objects;
  const auto is_object = [&](const Piece& piece) { return piece.area >= kSmallestObject * largest; };
  for (Piece& piece : pieces | std::views::values | std::views::filter(is_object)) {
    piece.object = objects.size();
    objects.push_back(piece.box);
  }
  for (Piece& piece : pieces | std::views::values) {
    const auto gap = [&](const Box& box) { return Gap(box, piece.box); };
    if (!is_object(piece)) piece.object = std::ranges::min_element(objects, {}, gap) - objects.begin();
  }
  std::vector<Mask> masks(objects.size(), Mask{mask.size});
  std::vector<std::int64_t> ends(objects.size());
  for (const Stretch& stretch : stretches) {
    const std::size_t object = pieces[stretch.piece].object;
    std::vector<std::uint32_t>& runs = masks[object].runs;
    const std::int64_t start = std::int64_t{stretch.y} * mask.size.width + stretch.from;
    if (runs.empty() || start > ends[object])
      runs.insert(runs.end(), {static_cast<std::uint32_t>(start - ends[object]), 0});
    runs.back() += stretch.to - stretch.from;
    ends[object] = start + stretch.to - stretch.from;
  }
  for (std::size_t i = 0; i < masks.size(); ++i) {
    if (ends[i] < mask.size.Count()) masks[i].runs.push_back(mask.size.Count() - ends[i]);
  }
  return masks;
}

// The value's bits are dealt to red, green and blue in turn, from their highest bits down.
Rgb VocColour(int value) {
  const auto channel = [&](int first) {
    return static_cast<std::uint8_t>((value >> first & 1) << 7 | (value >> (first + 3) & 1) << 6 |
                                     (value >> (first + 6) & 1) << 5);
  };
  return {channel(0), channel(1), channel(2)};
}

}  // namespace wherein
