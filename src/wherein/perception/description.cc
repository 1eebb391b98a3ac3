#include "wherein/perception/description.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wherein/perception/runs.h"

namespace wherein {
namespace {

constexpr std::size_t kColourSamples = 128;
constexpr int kColourRounds = 4;
constexpr Size kBusynessGrid{16, 16};
constexpr float kBusiestGradient = 40;  // The mean step in brightness, across plus down, that counts as full of detail.

int Distance(Rgb a, Rgb b) {
  const auto square = [](int value) { return value * value; };
  return square(a.red - b.red) + square(a.green - b.green) + square(a.blue - b.blue);
}

// k-means, seeded with colours that are far apart.
std::array<Swatch, 4> MainColours(const std::vector<Rgb>& samples) {
  std::array<Swatch, 4> swatches;
  swatches.fill({samples[samples.size() / 2]});
  const auto nearest = [&](Rgb colour) {
    return std::ranges::min_element(swatches, {},
                                    [&](const Swatch& swatch) { return Distance(swatch.colour, colour); });
  };
  for (std::size_t i = 1; i < swatches.size(); ++i) {
    swatches[i].colour =
        std::ranges::max(samples, {}, [&](Rgb colour) { return Distance(nearest(colour)->colour, colour); });
  }
  for (int round = 0; round < kColourRounds; ++round) {
    std::array<std::array<int, 4>, 4> sums{};
    for (const Rgb colour : samples) {
      auto& [red, green, blue, count] = sums[nearest(colour) - swatches.begin()];
      red += colour.red;
      green += colour.green;
      blue += colour.blue;
      ++count;
    }
    for (std::size_t i = 0; i < swatches.size(); ++i) {
      const auto [red, green, blue, count] = sums[i];
      const auto ratio = [](int a, int b) { return static_cast<std::uint8_t>((a + b / 2) / b); };
      if (count > 0) swatches[i].colour = {ratio(red, count), ratio(green, count), ratio(blue, count)};
      swatches[i].share = ratio(255 * count, static_cast<int>(samples.size()));
    }
  }
  std::ranges::stable_sort(swatches, std::greater(), &Swatch::share);
  return swatches;
}

}  // namespace

std::vector<Region> DescribeRegions(const Image& picture, const Segmentation& segmentation) {
  struct Tally {
    Box pixels;
    double x = 0;
    double y = 0;
    std::size_t count = 0;
    std::size_t skip = 0;
    std::vector<Rgb> samples;
  };
  std::vector<Tally> tallies(segmentation.owners.size());
  ForEachRun(segmentation.map, [&](RegionIndex region, int y, int x0, int x1) {
    Tally& tally = tallies[region];
    tally.pixels = Union(tally.pixels, {x0 + 0.0F, y + 0.0F, x1 + 0.0F, y + 1.0F});
    tally.x += (x1 - x0) * (x0 + x1) / 2.0;
    tally.y += (x1 - x0) * (y + 0.5);
    tally.count += x1 - x0;
  });
  ForEachRun(segmentation.map, [&](RegionIndex region, int y, int x0, int x1) {
    Tally& tally = tallies[region];
    std::size_t x = x0 + tally.skip;
    for (; x < x1; x += 1 + tally.count / kColourSamples) tally.samples.push_back(picture.Row(y)[x]);
    tally.skip = x - x1;
  });

  const Size size = picture.size();
  std::vector<Region> regions(tallies.size());
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const Tally& tally = tallies[i];
    const Point centre{static_cast<float>(tally.x / tally.count / size.width),
                       static_cast<float>(tally.y / tally.count / size.height)};
    regions[i].extent = {ToFractions(tally.pixels, size), centre, static_cast<float>(tally.count) / size.Count()};
    regions[i].colours = MainColours(tally.samples);
    if (segmentation.owners[i] != kNoOwner) regions[i].detection = segmentation.owners[i];
  }
  return regions;
}

Matrix PoolingWeights(const Segmentation& segmentation, Size grid) {
  const Size size = segmentation.map.size();
  Matrix weights(static_cast<int>(segmentation.owners.size()), grid.width * grid.height);
  std::vector<int> columns(size.width);
  for (int x = 0; x < size.width; ++x) columns[x] = (2 * x + 1) * grid.width / (2 * size.width);
  ForEachRun(segmentation.map, [&](RegionIndex region, int y, int x0, int x1) {
    float* cells = &weights(region, (2 * y + 1) * grid.height / (2 * size.height) * grid.width);
    for (int x = x0; x < x1;) {
      const int start = x;
      while (x < x1 && columns[x] == columns[start]) ++x;
      cells[columns[start]] += x - start;
    }
  });
  for (int region = 0; region < weights.rows(); ++region) {
    const std::span<float> row = weights.Row(region);
    for (float& weight : row) weight *= weight;
    const float total = std::reduce(row.begin(), row.end());
    for (float& weight : row) weight /= total;
  }
  return weights;
}

Grid<std::uint8_t> MeasureBusyness(const Image& picture) {
  Grid<std::int16_t> grey(picture.size());
  std::ranges::transform(picture.cells(), grey.cells().begin(),
                         [](Rgb colour) { return (colour.red + 2 * colour.green + colour.blue) / 4; });
  Grid<std::uint8_t> busyness(kBusynessGrid);
  for (int row = 0; row < busyness.height(); ++row) {
    for (int column = 0; column < busyness.width(); ++column) {
      const int x0 = column * grey.width() / busyness.width();
      const int y0 = row * grey.height() / busyness.height();
      const int x1 = std::min((column + 1) * grey.width() / busyness.width(), grey.width() - 1);
      const int y1 = std::min((row + 1) * grey.height() / busyness.height(), grey.height() - 1);
      int steps = 0;
      for (int y = y0; y < y1; ++y) {
        for (int x = x0; x < x1; ++x) {
          steps += std::abs(grey(x + 1, y) - grey(x, y)) + std::abs(grey(x, y + 1) - grey(x, y));
        }
      }
      const float mean = static_cast<float>(steps) / std::max((x1 - x0) * (y1 - y0), 1);
      busyness(column, row) = static_cast<std::uint8_t>(255 * std::min(mean / kBusiestGradient, 1.0F));
    }
  }
  return busyness;
}

}  // namespace wherein
