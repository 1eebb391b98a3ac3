#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "wherein/base/grid.h"
#include "wherein/base/mask.h"

namespace wherein {

// The mask of each value that occurs, in one pass.
template <typename Value>
std::map<Value, Mask> MasksByValue(const Grid<Value>& values) {
  std::map<Value, Mask> masks;
  std::map<Value, std::uint32_t> ends;
  const auto cells = values.cells();
  for (auto start = cells.begin(); start != cells.end();) {
    const auto end = std::find_if(start, cells.end(), [value = *start](Value cell) { return cell != value; });
    std::vector<std::uint32_t>& runs = masks[*start].runs;
    runs.push_back(start - cells.begin() - ends[*start]);
    runs.push_back(end - start);
    ends[*start] = end - cells.begin();
    start = end;
  }
  for (auto& [value, mask] : masks) {
    mask.size = values.size();
    if (ends[value] < cells.size()) mask.runs.push_back(cells.size() - ends[value]);
  }
  return masks;
}

// `mask` is on the grid of `values`.
template <typename Value>
void Paint(Grid<Value>& values, const Mask& mask, Value value) {
  auto at = values.cells().begin();
  for (std::size_t i = 0; i < mask.runs.size(); at += mask.runs[i++]) {
    if (i % 2 == 1) std::fill_n(at, mask.runs[i], value);
  }
}

std::int64_t CountCells(const Mask& mask);

// The separate objects in the mask of one word: its connected pieces, each speck going with the nearest large one.
std::vector<Mask> SplitIntoObjects(const Mask& mask);

// The colour of a value in Pascal VOC's palette.
Rgb VocColour(int value);

}  // namespace wherein
