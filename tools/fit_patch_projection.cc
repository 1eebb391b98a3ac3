// Fits the directions of DINOv2's features in which patches differ most between classes and least within one:
//
//   fit_patch_projection src/wherein/perception/patch_projection.bin PHOTOS TRUTH
//
// TRUTH has a STEM.png for each photo, whose values are classes, and 255 where there is none. The shipped file was
// fitted on 100 photos of COCO's train2017, with their COCO-Stuff labels.

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <map>

#include "wherein/base/bytes.h"
#include "wherein/base/eigen.h"
#include "wherein/networks/dinov2.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/find.h"
#include "wherein/photo/picture.h"
#include "wherein/photo/png_values.h"

namespace wherein {
namespace {

constexpr int kDirections = 48;  // Fewer confuse rare things with common ones; more let a patch's place back in.
constexpr float kPatches = 475;
constexpr float kLeastPurity = 0.7F;
constexpr std::uint32_t kNoClass = 255;

// The patches of each class, leaving out those on a border.
std::map<std::uint32_t, Matrix> ByClass(const Matrix& features, Size grid, const Grid<std::uint32_t>& truth) {
  std::vector<std::map<std::uint32_t, int>> counts(features.rows());
  for (int y = 0; y < truth.height(); ++y) {
    for (int x = 0; x < truth.width(); ++x) {
      ++counts[y * grid.height / truth.height() * grid.width + x * grid.width / truth.width()][truth(x, y)];
    }
  }
  const float least = kLeastPurity * truth.cells().size() / features.rows();
  std::map<std::uint32_t, Matrix> classes;
  for (int patch = 0; patch < features.rows(); ++patch) {
    for (const auto [value, count] : counts[patch]) {
      if (value != kNoClass && count > least) classes[value].AppendRow(features.Row(patch));
    }
  }
  return classes;
}

// Returns the mean row that it took away.
Eigen::RowVectorXf Centre(Matrix& rows) {
  Eigen::RowVectorXf mean = AsEigen(rows).colwise().mean();
  AsEigen(rows).rowwise() -= mean;
  return mean;
}

Eigen::MatrixXf Covariance(const Matrix& centred) {
  Matrix sum(centred.columns(), centred.columns());
  AddOuterProducts(sum, centred, centred);
  return AsEigen(sum) / centred.rows();
}

// Fisher's discriminants, with the scatter within classes shrunk halfway to a sphere. The first row is the mean.
Matrix Fit(const Path& photos, const Path& truth_folder) {
  const Dinov2 network;
  Matrix all;
  Matrix residuals;
  for (const FoundFile& file : FindPhotos(std::span(&photos, 1)).files) {
    const Picture picture = Picture::Read(file.path);
    const float scale = std::sqrt(kPatches / picture.size().Count());
    const Size grid(std::lrint(scale * picture.size().width), std::lrint(scale * picture.size().height));
    const Size input{grid.width * Dinov2::kPatch, grid.height * Dinov2::kPatch};
    Matrix features = network.Run(Resize(picture.Decode(2 * std::max(input.width, input.height)), input));
    NormalizeRows(features);
    for (int patch = 0; patch < features.rows(); ++patch) all.AppendRow(features.Row(patch));
    const Path truth = truth_folder / file.path.filename().replace_extension(".png");
    for (auto& [value, rows] : ByClass(features, grid, DecodePngValues(ReadFile(truth), truth.string()).values)) {
      Centre(rows);
      for (int row = 0; row < rows.rows(); ++row) residuals.AppendRow(rows.Row(row));
    }
  }
  if (residuals.empty()) Fail("no labelled photo is in {}", photos.string());

  Matrix fitted(1 + kDirections, all.columns());
  AsEigen(fitted).row(0) = Centre(all);
  Eigen::MatrixXf within = Covariance(residuals);
  within.diagonal().array() += within.diagonal().mean();
  const Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::MatrixXf> solver(Covariance(all), within);
  AsEigen(fitted).bottomRows(kDirections) = solver.eigenvectors().rightCols(kDirections).transpose();
  return fitted;
}

}  // namespace
}  // namespace wherein

int main(int count, char** arguments) {
  using namespace wherein;
  if (count != 4) {
    fmt::println(stderr, "usage: fit_patch_projection OUT PHOTOS TRUTH");
    return 2;
  }
  const Matrix fitted = Fit(arguments[2], arguments[3]);
  WriteFileDurably(arguments[1], AsBytes(fitted.values()));
}
