#include "wherein/perception/perceiver.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <optional>

#include "wherein/base/parallel.h"
#include "wherein/networks/detr.h"
#include "wherein/networks/dinov2.h"
#include "wherein/networks/siglip.h"
#include "wherein/perception/description.h"
#include "wherein/perception/detections.h"
#include "wherein/perception/segmentation.h"
#include "wherein/perception/ward.h"
#include "wherein/photo/encode.h"

namespace wherein {
namespace {

constexpr int kLongestSide = 704;
constexpr int kMapCells = 320 * 240;
constexpr int kPatches = 32 * 24;  // Fewer blur small things, and lose more than merging does for the same time.
// How much a region's meaning draws on the cells most like it, as against on all of them.
constexpr float kLookalikeSharpness = 10;

// What a picture of any shape may cost. Zero tokens merges nothing.
struct Budget {
  Precision precision;
  int detector_cells;     // About 0.2 ms each. Fewer miss small things.
  int dinov2_tokens = 0;  // In the later blocks. Fewer make borders coarse.
  int siglip_tokens = 0;  // In the later blocks. Fewer mix the meanings of small things with what is around them.
};

Budget BudgetOf(PerceptionQuality quality) {
  if (quality == PerceptionQuality::kFull) return {.precision = Precision::kFloat, .detector_cells = 20 * 15};
  return {.precision = Precision::kInteger, .detector_cells = 17 * 13, .dinov2_tokens = 256, .siglip_tokens = 128};
}

// A grid of about `cells` with roughly the picture's shape. Shapes are few, as each costs the networks a setting up.
Size GridFor(Size picture, int cells) {
  constexpr std::array kShapes{1.0F, 4.0F / 3, 1.5F, 1.8F, 2.5F, 4.0F};
  const float shape =
      static_cast<float>(std::max(picture.width, picture.height)) / std::min(picture.width, picture.height);
  const float nearest = std::ranges::min(kShapes, {}, [&](float other) { return std::abs(std::log(other / shape)); });
  const int shorter = std::lrint(std::sqrt(cells / nearest));
  const int longer = cells / shorter;
  return picture.width >= picture.height ? Size{longer, shorter} : Size{shorter, longer};
}

Size Times(Size grid, int side) { return {grid.width * side, grid.height * side}; }

// By the network's own tokens, lengths and all. Grouping SigLIP's by how DINOv2 sees them merges away the few that it
// keeps for the whole picture, and then a waterfall may come out as a teapot.
Merger MergeAlike(Size grid, int tokens) {
  if (tokens == 0) return {};
  return [=](const Matrix& early) { return GroupByWard({grid, early}, Owners(early.rows(), kNoOwner), tokens); };
}

// How each of SigLIP's cells looks to DINOv2.
Matrix CellAppearances(const Patches& patches) {
  Matrix cells(Siglip::kGrid.width * Siglip::kGrid.height, patches.features.columns());
  for (int patch = 0; patch < patches.count(); ++patch) {
    const Box box = ToPixels(patches.BoxOf(patch), Siglip::kGrid);
    for (int y = static_cast<int>(box.y0); y < std::min<float>(box.y1, Siglip::kGrid.height); ++y) {
      for (int x = static_cast<int>(box.x0); x < std::min<float>(box.x1, Siglip::kGrid.width); ++x) {
        const float shared = Intersection(box, {x + 0.0F, y + 0.0F, x + 1.0F, y + 1.0F}).Area();
        AddScaled(cells.Row(y * Siglip::kGrid.width + x), shared, patches.features.Row(patch));
      }
    }
  }
  NormalizeRows(cells);
  return cells;
}

// Weights over SigLIP's cells that favour those which look like each region, wherever they are.
Matrix LookalikeWeights(const Matrix& appearance, const Matrix& cells) {
  Matrix weights = RowDots(appearance, cells);
  for (float& weight : weights.values()) weight *= kLookalikeSharpness;
  for (int region = 0; region < weights.rows(); ++region) Softmax(weights.Row(region));
  return weights;
}

}  // namespace

struct Perceiver::Parts {
  PerceptionOptions options;
  Budget budget;
  Siglip siglip;
  Dinov2 dinov2;
  Detr detr;

  Patches FindPatches(const Image& image) const {
    Patches patches{GridFor(image.size(), kPatches)};
    const Merger merger = MergeAlike(patches.grid, budget.dinov2_tokens);
    patches.features = dinov2.Run(Resize(image, Times(patches.grid, Dinov2::kPatch)), merger);
    NormalizeRows(patches.features);
    return patches;
  }

  std::vector<Detection> Detect(const Image& image) const {
    const Size input = Times(GridFor(image.size(), budget.detector_cells), Detr::kStride);
    const auto [probabilities, boxes] = detr.Run(Resize(image, input));
    return ListDetections(probabilities, boxes);
  }

  // A region means what its own cells do, and what the cells that look like it do.
  void FindMeanings(const Image& image, const Patches& patches, const Segmentation& segmentation,
                    Perception& perception) const {
    const Merger merger = MergeAlike(Siglip::kGrid, budget.siglip_tokens);
    const Siglip::Output seen = siglip.Run(Resize(image, Siglip::kInput), merger);
    const Matrix own = PoolingWeights(segmentation, Siglip::kGrid);
    const int regions = own.rows();
    Matrix pooled = Multiply(own, seen.patches);
    const Matrix lookalikes = Multiply(LookalikeWeights(perception.appearance, CellAppearances(patches)), seen.patches);
    for (int r = 0; r < regions; ++r) pooled.AppendRow(lookalikes.Row(r));
    pooled.AppendRow(seen.whole);
    Matrix described = siglip.Describe(pooled);
    NormalizeRows(described);
    perception.embedding.assign_range(described.Row(2 * regions));
    perception.meaning = Matrix(regions, described.columns());
    for (int r = 0; r < regions; ++r) {
      AddScaled(perception.meaning.Row(r), 1, described.Row(r));
      AddScaled(perception.meaning.Row(r), 1, described.Row(regions + r));
    }
    NormalizeRows(perception.meaning);
  }
};

Perceiver::Perceiver(const PerceptionOptions& options, const WeightsOptions& weights, const Monitor& monitor) {
  const Budget budget = BudgetOf(options.quality);
  const NetworkOptions network{.weights = weights, .precision = budget.precision};
  // Downloads take turns, so that their progress can be followed. Loading does not.
  FetchAllWeights(weights, monitor);
  // A thread of its own, as the pool's may all be waiting for this perceiver.
  const int threads = AllowedThreads();
  auto siglip = std::async(threads > 1 ? std::launch::async : std::launch::deferred, [&] {
    std::optional<Siglip> loaded;
    WithThreads(threads, [&] { loaded.emplace(network, monitor); });
    return std::move(loaded).value();
  });
  Dinov2 dinov2(network, monitor);
  Detr detr(network, monitor);
  parts_ = std::make_unique<Parts>(options, budget, siglip.get(), std::move(dinov2), std::move(detr));
}

Perceiver::Perceiver(Perceiver&& other) noexcept = default;
Perceiver& Perceiver::operator=(Perceiver&& other) noexcept = default;
Perceiver::~Perceiver() = default;

int Perceiver::LongestSide() const { return kLongestSide; }

Perception Perceiver::Perceive(const Image& image) const {
  if (image.empty()) Fail<UsageError>("the picture has no pixels");
  Perception perception;
  perception.detections = parts_->Detect(image);
  const Patches patches = parts_->FindPatches(image);
  const Image picture = Resize(image, GridFor(image.size(), kMapCells));
  Segmentation segmentation = Segment(picture, patches, perception.detections, parts_->options.segmenter);
  perception.regions = DescribeRegions(picture, segmentation);
  perception.appearance = Multiply(PoolingWeights(segmentation, patches.grid), patches.features);
  NormalizeRows(perception.appearance);
  parts_->FindMeanings(image, patches, segmentation, perception);
  perception.busyness = MeasureBusyness(picture);
  perception.region_map = std::move(segmentation.map);
  return perception;
}

}  // namespace wherein
