#include "wherein/exchange/coco_rle.h"

#include <algorithm>
#include <numeric>

#include "wherein/base/error.h"
#include "wherein/photo/picture.h"

namespace wherein {

// The work is in proportion to the mask's border, not its area: a new run begins where a cell differs from the one
// above it, the cell "above" the top of a column being the bottom of the column before.
Mask Transposed(const Mask& mask) {
  const std::int64_t width = mask.size.width;
  const std::int64_t height = mask.size.height;
  const std::int64_t count = mask.size.Count();
  std::vector<std::int64_t> flips;
  flips.reserve(mask.runs.size());
  std::int64_t at = 0;
  for (const std::uint32_t run : mask.runs) flips.push_back(at += run);
  if (flips.size() % 2 == 1) flips.pop_back();
  // Between pairs of these, the mask differs from itself moved down a row.
  std::vector<std::int64_t> edges(2 * flips.size());
  const auto middle = std::ranges::copy(flips, edges.begin()).out;
  std::ranges::transform(flips, middle, [&](std::int64_t flip) { return flip + width; });
  std::ranges::inplace_merge(edges, middle);
  std::vector<std::int64_t> changes;
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    for (std::int64_t cell = edges[i]; cell < edges[i + 1]; ++cell)
      changes.push_back(cell % width * height + cell / width);
  }
  std::ranges::sort(changes);
  Mask transposed{.size = {mask.size.height, mask.size.width}};
  at = 0;
  for (std::size_t i = 0; i < changes.size() && changes[i] < count; ++i) {
    if (i + 1 < changes.size() && changes[i] == changes[i + 1]) {
      ++i;
    } else {
      transposed.runs.push_back(changes[i] - at);
      at = changes[i];
    }
  }
  transposed.runs.push_back(count - at);
  return transposed;
}

Mask MaskOfCocoCounts(std::vector<std::uint32_t> counts, Size size) {
  if (size.empty() || size.Count() > kMostPixels ||
      std::accumulate(counts.begin(), counts.end(), std::int64_t{0}) != size.Count()) {
    Fail("the counts of a mask do not fill its size, {} by {}", size.width, size.height);
  }
  return Transposed({{size.height, size.width}, std::move(counts)});
}

// Five bits a character from "0" up, lowest first, the sixth bit saying that more follow. From the fourth on, a count
// is given as its difference from the count two before.
std::vector<std::uint32_t> UnpackCocoCounts(std::string_view text) {
  std::vector<std::uint32_t> counts;
  std::int64_t value = 0;
  int shift = 0;
  for (const char letter : text) {
    const int code = letter - '0';
    if (code < 0 || code > 63 || shift > 35) Fail("the counts of a mask are damaged");
    value |= std::int64_t{code & 31} << shift;
    shift += 5;
    if ((code & 32) != 0) continue;
    if ((code & 16) != 0) value -= std::int64_t{1} << shift;
    counts.push_back(value + (counts.size() > 2 ? counts[counts.size() - 2] : 0));
    value = shift = 0;
  }
  return counts;
}

std::string PackCocoCounts(const Mask& mask) {
  const std::vector<std::uint32_t> counts = Transposed(mask).runs;
  std::string text;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    std::int64_t value = std::int64_t{counts[i]} - (i > 2 ? counts[i - 2] : 0);
    for (; value < -16 || value > 15; value >>= 5) text += static_cast<char>('0' + 32 + (value & 31));
    text += static_cast<char>('0' + (value & 31));
  }
  return text;
}

}  // namespace wherein
