#include "wherein/perception/snapping.h"

#include <algorithm>
#include <cmath>

#include "wherein/perception/detections.h"
#include "wherein/perception/edge_filter.h"
#include "wherein/perception/knob.h"

namespace wherein {
namespace {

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
  const float least = K(SUPPORT, 0.1) * std::ranges::max(shares);
  Box cells;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      if (shares[y * grid.width + x] >= least) cells = Union(cells, {x + 0.0F, y + 0.0F, x + 1.0F, y + 1.0F});
    }
  }
  return ToFractions(cells, grid);
}

// The two cells on either side of a pixel's centre, and the weight of the second.
struct Tap {
  int first;
  int second;
  float weight;
};

std::vector<Tap> LinearTaps(int cells, int pixels) {
  std::vector<Tap> taps;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    const float position = std::clamp((pixel + 0.5F) * cells / pixels - 0.5F, 0.0F, cells - 1.0F);
    const int first = static_cast<int>(position);
    taps.push_back({first, std::min(first + 1, cells - 1), position - first});
  }
  return taps;
}

class Snapper {
 public:
  Snapper(const Image& picture, Size grid)
      : size_(picture.size()),
        grid_(grid),
        columns_(LinearTaps(grid.width, size_.width)),
        rows_(LinearTaps(grid.height, size_.height)),
        filter_(picture),
        plane_(size_),
        widened_(grid.height, size_.width),
        bins_(size_),
        strongest_(size_, -1),
        winners_(size_) {
    const int shift = K(SHIFT, 4);
    std::ranges::transform(picture.cells(), bins_.cells().begin(), [=](Rgb colour) {
      return (colour.red >> shift << 2 * (8 - shift)) | (colour.green >> shift << (8 - shift)) | colour.blue >> shift;
    });
    tallies_.resize(1 << 3 * (8 - shift));
  }

  void Add(const Claim& claim, int region) {
    const bool small = claim.shares.empty();
    const Window allowed = WindowOf(claim.bounds, size_, K(SLACK, 0));
    const float patch = static_cast<float>(size_.width) / grid_.width;
    const Window window = small ? WindowOf(claim.bounds, size_, K(SMARGIN, 5))
                                : WindowOf(Support(claim.shares, grid_), size_, K(MARGIN, 0.5) * patch);
    const Window inside = Shared(window, allowed);
    if (small) {
      DrawPrior(claim.bounds, inside);
    } else {
      DrawShares(claim.shares, inside);
    }
    if (const float trust = small ? K(SCOLOUR, 0.5) : K(COLOUR, 0.5); trust > 0) WeighByColour(window, trust);
    filter_.Apply(plane_, window);
    Compete(inside, region, small ? claim.strength / Peak(inside) : claim.strength);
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
  void WeighByColour(Window window, float trust) {
    std::ranges::fill(tallies_, Tally{});
    const int step = K(STEP, 2);
    for (int y = window.y0; y < window.y1; y += step) {
      for (int x = window.x0; x < window.x1; x += step) {
        Tally& tally = tallies_[bins_(x, y)];
        const float v = plane_.Row(y)[x];
        tally.claimed += v;
        tally.pixels += v > 0.01F ? 1 : K(FAR, 1);
      }
    }
    const float prior = K(CPRIOR, 1);
    for (int y = window.y0; y < window.y1; ++y) {
      float* values = plane_.Row(y);
      const std::uint16_t* bins = bins_.Row(y).data();
      for (int x = window.x0; x < window.x1; ++x) {
        const Tally tally = tallies_[bins[x]];
        const float share = (tally.claimed + prior * values[x]) / (tally.pixels + prior);
        values[x] = K(GEO, 1) ? std::sqrt(values[x] * (values[x] + 2 * trust * (share - values[x])))
                              : values[x] + trust * (share - values[x]);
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

  struct Tally {
    float claimed = 0;
    float pixels = 0;
  };

  Size size_;
  Size grid_;
  std::vector<Tap> columns_;
  std::vector<Tap> rows_;
  EdgeFilter filter_;
  Plane plane_;
  Matrix widened_;
  Grid<std::uint16_t> bins_;
  std::vector<Tally> tallies_;
  Grid<float> strongest_;
  Grid<int> winners_;
};

}  // namespace

Grid<RegionIndex> SnapToEdges(const Image& picture, Size grid, std::span<const Claim> claims) {
  Snapper snapper(picture, grid);
  for (int region = 0; region < std::ssize(claims); ++region) snapper.Add(claims[region], region);
  return snapper.Winners();
}

}  // namespace wherein
