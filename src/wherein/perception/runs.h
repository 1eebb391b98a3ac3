#pragma once

#include <span>

#include "wherein/model/perception.h"

namespace wherein {

// Calls visit(region, y, x0, x1) for each run of one region along a row, in reading order.
template <typename Visit>
void ForEachRun(const Grid<RegionIndex>& map, Visit visit) {
  for (int y = 0; y < map.height(); ++y) {
    const std::span<const RegionIndex> row = map.Row(y);
    for (int x0 = 0, x1 = 0; x0 < map.width(); x0 = x1) {
      while (x1 < map.width() && row[x1] == row[x0]) ++x1;
      visit(row[x0], y, x0, x1);
    }
  }
}

}  // namespace wherein
