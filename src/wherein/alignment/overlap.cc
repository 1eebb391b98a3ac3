#include "wherein/alignment/overlap.h"

#include <algorithm>
#include <cmath>

namespace wherein {

RegionOverlap::RegionOverlap(const Perception& perception)
    : map_(perception.region_map),
      cells_(perception.regions.size()),
      borders_(perception.regions.size(), perception.regions.size()) {
  const auto touch = [&](RegionIndex a, RegionIndex b, int length) {
    if (a == b) return;
    borders_(a, b) += length;
    borders_(b, a) += length;
  };
  for (int y = 0; y < map_.height(); ++y) {
    std::size_t above = y > 0 ? row_starts_.back() : 0;
    row_starts_.push_back(runs_.size());
    const std::span<const RegionIndex> row = map_.Row(y);
    for (int begin = 0, end = 0; begin < map_.width(); begin = end) {
      const RegionIndex region = row[begin];
      while (end < row.size() && row[end] == region) ++end;
      if (begin > 0) touch(row[begin - 1], region, 1);
      for (int x = begin; y > 0 && x < end;) {
        const Run& upper = runs_[above];
        const int stop = std::min(upper.end, end);
        touch(upper.region, region, stop - x);
        above += upper.end == stop ? 1 : 0;
        x = stop;
      }
      runs_.push_back({begin, end, region});
      cells_[region] += end - begin;
    }
  }
  row_starts_.push_back(runs_.size());
}

std::vector<float> RegionOverlap::Inside(const Box& box) const {
  std::vector<float> sums(cells_.size());
  const Box cells = ToPixels(Intersection(box, kWholeFrame), map_.size());
  if (cells.empty()) return sums;
  for (int y = static_cast<int>(cells.y0); y < std::ceil(cells.y1); ++y) {
    const float height = std::min<float>(y + 1, cells.y1) - std::max<float>(y, cells.y0);
    for (int place = row_starts_[y]; place < row_starts_[y + 1]; ++place) {
      const Run& run = runs_[place];
      const float width = std::min<float>(run.end, cells.x1) - std::max<float>(run.begin, cells.x0);
      sums[run.region] += height * std::max(width, 0.0F);
    }
  }
  return Shares(std::move(sums));
}

std::vector<float> RegionOverlap::Inside(const Mask& mask) const { return Means(ToCells(mask, map_.size())); }

std::vector<float> RegionOverlap::Inside(const Label& label) const {
  return label.mask.empty() ? Inside(label.box) : Inside(label.mask);
}

std::vector<float> RegionOverlap::Means(const Grid<std::uint8_t>& values) const {
  std::vector<float> sums(cells_.size());
  for (int y = 0; y < map_.height(); ++y) {
    const std::span<const std::uint8_t> row = values.Row(y);
    for (int place = row_starts_[y]; place < row_starts_[y + 1]; ++place) {
      const Run& run = runs_[place];
      sums[run.region] += std::ranges::fold_left(row.subspan(run.begin, run.end - run.begin), 0, std::plus());
    }
  }
  return Shares(std::move(sums));
}

std::vector<float> RegionOverlap::Shares(std::vector<float> sums) const {
  for (std::size_t region = 0; region < sums.size(); ++region) sums[region] /= std::max(cells_[region], 1.0F);
  return sums;
}

}  // namespace wherein
