// Measures what the networks' activations hold on ordinary photos, which running them on bytes needs to know:
//
//   fit_ranges PHOTOS src/wherein/networks/activation_ranges.bin
//
// The shipped ranges come from 100 photos of COCO's train2017. Raise PerceptionVersion after making them again.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>
#include <vector>

#include "wherein/base/error.h"
#include "wherein/base/file.h"
#include "wherein/base/parallel.h"
#include "wherein/networks/detr.h"
#include "wherein/networks/dinov2.h"
#include "wherein/networks/siglip.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/find.h"
#include "wherein/photo/picture.h"

namespace wherein {
namespace {

// The share of photos on which a channel is not clipped. Clipping hurts more than coarse steps do.
constexpr float kCovered = 0.97F;

constexpr std::array<std::string_view, 6> kLeftInFloat{
    // A few channels here are up to a thousand times as large as the rest.
    "vision_model.encoder.layers.5.mlp.fc2", "vision_model.encoder.layers.9.mlp.fc2",
    "vision_model.encoder.layers.10.mlp.fc2", "vision_model.encoder.layers.11.mlp.fc2",
    // These are the same for every picture, and are worked out when the graph is compiled.
    "model.decoder.layers.0.self_attn", "model.decoder.layers.0.encoder_attn.q_proj"};

// For each site and photo, three rows: the least, mean and greatest value of each channel.
using Summaries = std::map<std::string, std::vector<Matrix>>;

Summaries Observe(const Path& folder) {
  Summaries summaries;
  std::mutex mutex;
  const NetworkOptions options{.observer = [&](const std::string& site, const Matrix& summary) {
    const std::scoped_lock lock(mutex);
    summaries[site].push_back(summary);
  }};
  const Siglip siglip(options);
  const Dinov2 dinov2(options);
  const Detr detr(options);
  const std::vector<FoundFile> files = FindPhotos({&folder, 1}).files;
  if (files.empty()) Fail("{} has no photos", folder.string());
  ParallelFor(files.size(), [&](std::size_t i) {
    const Image image = Picture::Read(files[i].path).Decode(640);
    Siglip::Output seen = siglip.Run(Resize(image, Siglip::kInput));
    seen.patches.AppendRow(seen.whole);
    siglip.Describe(seen.patches);
    dinov2.Run(Resize(image, {24 * Dinov2::kPatch, 18 * Dinov2::kPatch}));
    detr.Run(Resize(image, {16 * Detr::kStride, 12 * Detr::kStride}));
  });
  return summaries;
}

// Of one row of the summaries, channel by channel.
std::vector<float> Quantiles(const std::vector<Matrix>& summaries, int row, float share) {
  std::vector<float> quantiles;
  for (int channel = 0; channel < summaries.front().columns(); ++channel) {
    std::vector<float> values;
    values.reserve(summaries.size());
    for (const Matrix& summary : summaries) values.push_back(summary(row, channel));
    std::ranges::sort(values);
    quantiles.push_back(values[std::lrint(share * (values.size() - 1))]);
  }
  return quantiles;
}

ActivationRanges Fit(const Summaries& summaries) {
  ActivationRanges ranges;
  for (const auto& [site, seen] : summaries) {
    if (std::ranges::any_of(kLeftInFloat, [&](std::string_view start) { return site.starts_with(start); })) continue;
    ranges[site] = {Quantiles(seen, 0, 1 - kCovered), Quantiles(seen, 1, 0.5F), Quantiles(seen, 2, kCovered)};
  }
  return ranges;
}

}  // namespace
}  // namespace wherein

int main(int count, char** arguments) {
  using namespace wherein;
  if (count != 3) {
    fmt::println(stderr, "usage: fit_ranges PHOTOS OUT");
    return 2;
  }
  WriteFileDurably(arguments[2], EncodeRanges(Fit(Observe(arguments[1]))));
}
