#include "wherein/perception/projection.h"

#include <cstring>

#include "wherein/base/error.h"

namespace wherein {
namespace embedded {
std::string_view PatchProjection();
}

namespace {

constexpr int kPatchWidth = 384;

struct Projection {
  Matrix directions;
  Matrix projected_mean;
};

// The file's rows are the mean patch and then the directions.
Projection ReadProjection() {
  const std::string_view bytes = embedded::PatchProjection();
  Matrix rows(static_cast<int>(bytes.size() / sizeof(float) / kPatchWidth), kPatchWidth);
  std::memcpy(rows.values().data(), bytes.data(), rows.values().size_bytes());
  Matrix mean;
  mean.AppendRow(rows.Row(0));
  Matrix directions;
  for (int row = 1; row < rows.rows(); ++row) directions.AppendRow(rows.Row(row));
  return {directions, RowDots(mean, directions)};
}

}  // namespace

Patches ProjectPatches(const Patches& patches) {
  static const Projection projection = ReadProjection();
  Check(patches.features.columns() == kPatchWidth, "patches as wide as those that the projection was fitted on");
  Matrix features = RowDots(patches.features, projection.directions);
  for (int patch = 0; patch < features.rows(); ++patch) {
    AddScaled(features.Row(patch), -1, projection.projected_mean.values());
  }
  NormalizeRows(features);
  return {patches.grid, std::move(features)};
}

}  // namespace wherein
