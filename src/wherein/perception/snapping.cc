#include "wherein/perception/snapping.h"

#include <algorithm>
#include <cmath>

#include "wherein/base/taps.h"
#include "wherein/perception/detections.h"
#include "wherein/perception/edge_filter.h"

namespace wherein {
namespace {

constexpr float kFairShare = 0.1F;      // Of a claim's greatest. Work is done only a patch's width around such shares.
constexpr float kSmallMargin = 5;       // Pixels around the box of a small thing, for its claim to drain into.
constexpr float kSmallStrength = 1.5F;  // At its peak, where the claims of groups reach one at most.
constexpr float kColourTrust = 0.5F;    // More finds thinner parts, and scatters specks of like colour.
constexpr int kColourBits = 3;          // A channel. Finer bins are no better.

int ColourBin(Rgb colour) {
  constexpr int kShift = 8 - kColourBits;
  return (colour.red >> kShift << 2 * kColourBits) | (colour.green >> kShift << kColourBits) | colour.blue >> kShift;
}

// The pixels that a box touches, once it has grown by `margin` pixels.
Window WindowOf(const Box& box, Size size, float margin) {
  const Box pixels = ToPixels(box, size);
  const auto clamped = [](float value, int most) { return std::clamp(static_cast<int>(value), 0, most); };
  return {clamped(pixels.x0 - margin, size.width), clamped(pixels.y0 - margin, size.height),
          clamped(std::ceil(pixels.x1 + margin), size.width), clamped(std::ceil(pixels.y1 + margin), size.height)};
}

Window Shared(const Window& a, const Window& b) {
  const int x0 = std::max(a.x0, b.x0);
  const int y0 = std::max(a.y0, b.y0);
  return {x0, y0, std::max(x0, std::min(a.x1, b.x1)), std::max(y0, std::min(a.y1, b.y1))};
}

// Around the patches in which a claim has a fair share.
Box Support(std::span<const float> shares, Size grid) {
  const float least = kFairShare * std::ranges::max(shares);
  Box cells;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      if (shares[y * grid.width + x] >= least) cells = Union(cells, {x + 0.0F, y + 0.0F, x + 1.0F, y + 1.0F});
    }
  }
  return ToFractions(cells, grid);
}

class Snapper {
 public:
  Snapper(const Image& picture, Size grid, const Grouping& grouping)
      : size_(picture.size()),
        grid_(grid),
        columns_(LinearTaps(grid.width, size_.width)),
        rows_(LinearTaps(grid.height, size_.height)),
        filter_(picture),
        plane_(size_),
        widened_(grid.height, size_.width),
        bins_(size_),
        strongest_(size_),
        winners_(size_) {
    std::ranges::transform(picture.cells(), bins_.cells().begin(), ColourBin);
    for (int y = 0; y < size_.height; ++y) {
      const std::span<const int> groups = std::span(grouping).subspan(rows_[y].nearest() * grid.width);
      for (int x = 0; x < size_.width; ++x) winners_(x, y) = groups[columns_[x].nearest()];
    }
  }

  void AddGroup(const RegionClaim& claim, int region) {
    const float patch = static_cast<float>(size_.width) / grid_.width;
    const Window window = WindowOf(Support(claim.shares, grid_), size_, patch);
    const Window inside = Shared(window, WindowOf(claim.bounds, size_, 0));
    DrawShares(claim.shares, inside);
    WeighByColour(window);
    filter_.Apply(plane_, window);
    Compete(inside, region, 1);
    plane_.Clear(window);
  }

  void AddSmallThing(const Box& box, int region) {
    const Window window = WindowOf(box, size_, kSmallMargin);
    const Window inside = WindowOf(box, size_, 0);
    DrawPrior(box, inside);
    filter_.Apply(plane_, window);
    Compete(inside, region, kSmallStrength / Peak(inside));
    plane_.Clear(window);
  }

  Grid<RegionIndex> Winners() const {
    Grid<RegionIndex> map(size_);
    std::ranges::copy(winners_.cells(), map.cells().begin());
    return map;
  }

 private:
  void DrawPrior(const Box& box, const Window& window) {
    for (int y = window.y0; y < window.y1; ++y) {
      for (int x = window.x0; x < window.x1; ++x) {
        plane_.Row(y)[x] = BoxPrior(box, {(x + 0.5F) / size_.width, (y + 0.5F) / size_.height});
      }
    }
  }

  void DrawShares(std::span<const float> shares, Window window) {
    if (window.y0 == window.y1) return;
    for (int row = rows_[window.y0].first; row <= rows_[window.y1 - 1].second; ++row) {
      const float* cells = &shares[row * grid_.width];
      for (int x = window.x0; x < window.x1; ++x) {
        const Tap& tap = columns_[x];
        widened_(row, x) = cells[tap.first] + tap.weight * (cells[tap.second] - cells[tap.first]);
      }
    }
    for (int y = window.y0; y < window.y1; ++y) {
      const auto [first, second, weight] = rows_[y];
      const float* upper = widened_.Row(first).data();
      const float* lower = widened_.Row(second).data();
      float* out = plane_.Row(y);
      for (int x = window.x0; x < window.x1; ++x) out[x] = upper[x] + weight * (lower[x] - upper[x]);
    }
  }

  // Favours the colours that are commoner in the claim than around it, which finds what is thinner than a patch.
  void WeighByColour(Window window) {
    std::array<float, 1 << 3 * kColourBits> claimed{};
    std::array<float, 1 << 3 * kColourBits> pixels{};
    for (int y = window.y0; y < window.y1; y += 2) {
      for (int x = window.x0; x < window.x1; x += 2) {
        claimed[bins_(x, y)] += plane_.Row(y)[x];
        ++pixels[bins_(x, y)];
      }
    }
    for (int y = window.y0; y < window.y1; ++y) {
      float* values = plane_.Row(y);
      const std::uint16_t* bins = bins_.Row(y).data();
      for (int x = window.x0; x < window.x1; ++x) {
        const float share = (claimed[bins[x]] + values[x]) / (pixels[bins[x]] + 1);
        values[x] += kColourTrust * (share - values[x]);
      }
    }
  }

  float Peak(Window window) const {
    float peak = 1e-6F;
    for (int y = window.y0; y < window.y1; ++y) {
      for (int x = window.x0; x < window.x1; ++x) peak = std::max(peak, plane_.Row(y)[x]);
    }
    return peak;
  }

  void Compete(Window window, int region, float strength) {
    for (int y = window.y0; y < window.y1; ++y) {
      const float* values = plane_.Row(y);
      float* strongest = strongest_.Row(y).data();
      int* winners = winners_.Row(y).data();
      for (int x = window.x0; x < window.x1; ++x) {
        const float value = strength * values[x];
        winners[x] = value > strongest[x] ? region : winners[x];
        strongest[x] = std::max(strongest[x], value);
      }
    }
  }

  Size size_;
  Size grid_;
  std::vector<Tap> columns_;
  std::vector<Tap> rows_;
  EdgeFilter filter_;
  Plane plane_;
  Matrix widened_;
  Grid<std::uint16_t> bins_;
  Grid<float> strongest_;
  Grid<int> winners_;
};

}  // namespace

Grid<RegionIndex> SnapToEdges(const Image& picture, Size grid, const Grouping& grouping,
                              std::span<const RegionClaim> claims) {
  Snapper snapper(picture, grid, grouping);
  for (int region = 0; region < std::ssize(claims); ++region) {
    if (claims[region].shares.empty()) {
      snapper.AddSmallThing(claims[region].bounds, region);
    } else {
      snapper.AddGroup(claims[region], region);
    }
  }
  return snapper.Winners();
}

}  // namespace wherein
