#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

#include "wherein/base/error.h"
#include "wherein/photo/encode.h"

namespace wherein {
namespace {

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));

// For each new pixel along an axis, the weights of `width` old pixels from `first` on.
struct Filter {
  int width = 0;
  std::vector<int> first;
  std::vector<float> weights;

  const float* WeightsOf(int i) const { return &weights[static_cast<std::size_t>(i) * width]; }
};

Filter TriangleFilter(int from, int to) {
  const double scale = static_cast<double>(from) / to;
  const double radius = std::max(scale, 1.0);
  Filter filter{.width = std::min(from, static_cast<int>(std::ceil(2 * radius)))};
  for (int i = 0; i < to; ++i) {
    const double centre = (i + 0.5) * scale - 0.5;
    const int first = std::clamp(static_cast<int>(std::floor(centre - radius)) + 1, 0, from - filter.width);
    filter.first.push_back(first);
    for (int k = first; k < first + filter.width; ++k) {
      filter.weights.push_back(std::max(1 - std::abs(k - centre) / radius, 0.0));
    }
    const std::span weights = std::span(filter.weights).last(filter.width);
    const float total = std::reduce(weights.begin(), weights.end());
    for (float& weight : weights) weight /= total;
  }
  return filter;
}

void AddRow(const std::uint8_t* __restrict in, float weight, float* __restrict sums, std::size_t count) {
  // Blocks of a fixed length, which the compiler vectorises.
  std::size_t i = 0;
  for (; i + 16 <= count; i += 16) {
    for (std::size_t k = 0; k < 16; ++k) sums[i + k] += weight * in[i + k];
  }
  for (; i < count; ++i) sums[i] += weight * in[i];
}

}  // namespace

Image Resize(const Image& image, Size size) {
  if (image.size() == size) return image;
  Check(!image.empty() && !size.empty(), "a picture and a size");
  const Filter across = TriangleFilter(image.width(), size.width);
  const Filter down = TriangleFilter(image.height(), size.height);
  Image resized(size);
  // One spare value, as each pixel is read four channels wide.
  std::vector<float> row(3 * image.width() + 1);
  for (int y = 0; y < size.height; ++y) {
    std::ranges::fill(row, 0);
    for (int k = 0; k < down.width; ++k) {
      const float weight = down.WeightsOf(y)[k];
      if (weight > 0) AddRow(&image(0, down.first[y] + k).red, weight, row.data(), row.size() - 1);
    }
    Rgb* out = resized.Row(y).data();
    for (int x = 0; x < size.width; ++x) {
      const float* weights = across.WeightsOf(x);
      const float* in = &row[3 * across.first[x]];
      Floats sum{0.5F, 0.5F, 0.5F, 0.5F};
      for (int k = 0; k < across.width; ++k) {
        Floats pixel;
        std::memcpy(&pixel, in + 3 * k, sizeof(pixel));
        sum += weights[k] * pixel;
      }
      const Ints whole = __builtin_convertvector(sum, Ints);
      out[x] = Rgb(whole[0], whole[1], whole[2]);
    }
  }
  return resized;
}

Image Crop(const Image& image, const Box& box) {
  // A box that ends on a pixel's edge, but for rounding, does not touch the next.
  constexpr float kSlack = 0.01F;
  const Box pixels = ToPixels(box, image.size());
  const int left = std::clamp<float>(pixels.x0 + kSlack, 0, image.width() - 1);
  const int top = std::clamp<float>(pixels.y0 + kSlack, 0, image.height() - 1);
  const int right = std::clamp<float>(std::ceil(pixels.x1 - kSlack), left + 1, image.width());
  const int bottom = std::clamp<float>(std::ceil(pixels.y1 - kSlack), top + 1, image.height());
  Image crop({right - left, bottom - top});
  for (int y = top; y < bottom; ++y) std::copy_n(&image(left, y), crop.width(), &crop(0, y - top));
  return crop;
}

}  // namespace wherein
