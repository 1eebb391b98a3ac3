#include "wherein/base/grid.h"

#include <array>

#include "wherein/base/taps.h"

namespace wherein {
namespace {

template <typename Label>
Label Vote(const std::array<Label, 4>& corners, float right, float down) {
  const std::array weights{(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down};
  Label winner = corners[0];
  float most = 0;
  for (const Label candidate : corners) {
    float total = 0;
    for (int i = 0; i < 4; ++i) total += corners[i] == candidate ? weights[i] : 0;
    if (total > most) {
      most = total;
      winner = candidate;
    }
  }
  return winner;
}

}  // namespace

template <typename Label>
Grid<Label> ResizeLabels(const Grid<Label>& labels, Size size) {
  if (labels.size() == size) return labels;
  Grid<Label> resized(size);
  if (labels.empty()) return resized;
  const std::vector<Tap> columns = LinearTaps(labels.width(), size.width);
  const std::vector<Tap> rows = LinearTaps(labels.height(), size.height);
  for (int y = 0; y < size.height; ++y) {
    const Label* upper = labels.Row(rows[y].first).data();
    const Label* lower = labels.Row(rows[y].second).data();
    Label* out = resized.Row(y).data();
    for (const Tap& column : columns) {
      const std::array corners{upper[column.first], upper[column.second], lower[column.first], lower[column.second]};
      const bool uniform = corners[0] == corners[1] && corners[0] == corners[2] && corners[0] == corners[3];
      *out++ = uniform ? corners[0] : Vote(corners, column.weight, rows[y].weight);
    }
  }
  return resized;
}

template Grid<std::uint8_t> ResizeLabels(const Grid<std::uint8_t>&, Size);
template Grid<std::uint16_t> ResizeLabels(const Grid<std::uint16_t>&, Size);

}  // namespace wherein
