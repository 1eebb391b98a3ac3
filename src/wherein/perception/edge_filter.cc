#include "wherein/perception/edge_filter.h"

#include <array>

#include "wherein/base/simd_targets.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wherein/perception/edge_filter.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace wherein::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, Plane::kMargin>;
using Vector = hn::Vec<Tag>;

constexpr int kDirections[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
// The step in colour that leaves a link a sixteenth of its weight. Lower follows fainter edges, and frays in texture.
constexpr float kColourNoise = 12;
constexpr float kOwnWeight = 0.01F;  // Keeps a pixel that is like none of its neighbours as it was.

HWY_INLINE Vector At(const float* address) { return hn::LoadU(Tag(), address); }

HWY_INLINE std::array<std::ptrdiff_t, 4> Offsets(const EdgeFilter::Links& links) {
  std::array<std::ptrdiff_t, 4> offsets{};
  for (int i = 0; i < 4; ++i) {
    offsets[i] = links.distance * (kDirections[i][0] + kDirections[i][1] * links.inverse_total.stride());
  }
  return offsets;
}

void WeighLinks(const std::array<Plane, 3>& colours, Size size, EdgeFilter::Links& links) {
  const int lanes = hn::Lanes(Tag());
  const std::array offsets = Offsets(links);
  const Vector noise = hn::Set(Tag(), kColourNoise);
  for (int i = 0; i < 4; ++i) {
    const int across = kDirections[i][0] * links.distance;
    const int end = size.width - std::max(across, 0);
    for (int y = 0; y < size.height - kDirections[i][1] * links.distance; ++y) {
      for (int x = std::max(-across, 0); x < end; x += lanes) {
        Vector distance = noise;
        for (const Plane& plane : colours) {
          distance = hn::Add(distance, hn::AbsDiff(At(plane.Row(y) + x), At(plane.Row(y) + x + offsets[i])));
        }
        const Vector likeness = hn::Div(noise, distance);
        const Vector square = hn::Mul(likeness, likeness);
        hn::StoreN(hn::Mul(square, square), Tag(), links.weights[i].Row(y) + x, end - x);
      }
    }
  }
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; x += lanes) {
      Vector total = hn::Set(Tag(), kOwnWeight);
      for (int i = 0; i < 4; ++i) {
        const float* weights = links.weights[i].Row(y) + x;
        total = hn::Add(total, hn::Add(At(weights), At(weights - offsets[i])));
      }
      hn::StoreU(hn::Div(hn::Set(Tag(), 1), total), Tag(), links.inverse_total.Row(y) + x);
    }
  }
}

void AverageOnce(const EdgeFilter::Links& links, const Window& window, const Plane& from, Plane& to) {
  const int lanes = hn::Lanes(Tag());
  const std::array offsets = Offsets(links);
  const Vector stay = hn::Set(Tag(), kOwnWeight);
  const int end = window.x1;
  for (int y = window.y0; y < window.y1; ++y) {
    const float* in = from.Row(y);
    float* out = to.Row(y);
    const float* inverse_totals = links.inverse_total.Row(y);
    const std::array rows{links.weights[0].Row(y), links.weights[1].Row(y), links.weights[2].Row(y),
                          links.weights[3].Row(y)};
    for (int x = window.x0; x < end; x += lanes) {
      Vector ahead = hn::Mul(stay, At(in + x));
      Vector behind = hn::Zero(Tag());
      for (int i = 0; i < 4; ++i) {
        ahead = hn::MulAdd(At(rows[i] + x), At(in + x + offsets[i]), ahead);
        behind = hn::MulAdd(At(rows[i] + x - offsets[i]), At(in + x - offsets[i]), behind);
      }
      const Vector mean = hn::Mul(hn::Add(ahead, behind), At(inverse_totals + x));
      // What is too small to matter would soon be subnormal, and slow.
      const auto kept = hn::And(hn::FirstN(Tag(), end - x), hn::Gt(mean, hn::Set(Tag(), 1e-6F)));
      hn::StoreU(hn::IfThenElseZero(kept, mean), Tag(), out + x);
    }
  }
}

}  // namespace
}  // namespace wherein::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wherein {

HWY_EXPORT(WeighLinks);
HWY_EXPORT(AverageOnce);

// In pixels. Long steps carry a border across a patch, and short ones clean up after them; more erode small things.
constexpr std::array kPassDistances{8, 4, 8, 4, 2, 2, 1};
constexpr float kChroma = 1.5F;  // Hue marks the edge of a thing more surely than brightness does.

EdgeFilter::EdgeFilter(const Image& image) : scratch_(image.size()) {
  std::array colours{scratch_, scratch_, scratch_};
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const auto [red, green, blue] = image(x, y);
      colours[0].Row(y)[x] = 0.25F * (red + 2 * green + blue);
      colours[1].Row(y)[x] = kChroma * (red - green);
      colours[2].Row(y)[x] = kChroma * 0.25F * (red + green - 2 * blue);
    }
  }
  for (const int distance : kPassDistances) {
    if (std::ranges::contains(links_, distance, &Links::distance)) continue;
    links_.push_back({distance, std::vector(4, scratch_), scratch_});
    HWY_DYNAMIC_DISPATCH(WeighLinks)(colours, image.size(), links_.back());
  }
}

void EdgeFilter::Apply(Plane& plane, const Window& window) {
  for (const int distance : kPassDistances) {
    HWY_DYNAMIC_DISPATCH(AverageOnce)(*std::ranges::find(links_, distance, &Links::distance), window, plane, scratch_);
    std::swap(plane, scratch_);
  }
  scratch_.Clear(window);
}

}  // namespace wherein
#endif
