#include "wherein/search/region_codes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>
#include <ranges>

#include "wherein/lexicon/everyday.h"
#include "wherein/scene/logistic.h"
#include "wherein/search/bits.h"

namespace wherein {

namespace embedded {
std::string_view UsualMeaning();
}

namespace {

using Vector = std::array<float, kEmbeddingSize>;

// Logits to one unit of cosine with a region, and with its whole photo, which knows the context.
constexpr float kLogitScale = 60;
constexpr float kContextScale = 18;

// A logistic fit of presence to lead, and where it falls to three in ten: tools/fit_region_evidence.cc.
constexpr float kLeadSlope = 0.94F;
constexpr float kEvenLead = -0.87F;
constexpr float kLeastLead = -1.78F;

// SigLIP 2's own temperature; and the cosines of an even chance and of the weakest hit.
constexpr float kPhotoScale = 112;
constexpr float kEvenCosine = 0.088F;
constexpr float kLeastCosine = 0.07F;

struct Space {
  Vector usual{};   // The mean of many regions.
  Vector shared{};  // The mean of many words.
  Matrix rivals;    // The everyday words, without what they share, scaled to give logits.

  std::array<Vector, 2> flips{};
};

Space MakeSpace() {
  Space space;
  std::size_t filled = 0;
  for (const auto line : std::views::split(embedded::UsualMeaning(), '\n')) {
    if (!line.empty() && line.front() != '#') space.usual.at(filled++) = std::stof(std::string(std::string_view(line)));
  }
  space.rivals = EverydayEmbeddings();
  for (int w = 0; w < space.rivals.rows(); ++w)
    AddScaled(space.shared, 1.0F / space.rivals.rows(), space.rivals.Row(w));
  for (int w = 0; w < space.rivals.rows(); ++w) {
    AddScaled(space.rivals.Row(w), -1, space.shared);
    for (float& value : space.rivals.Row(w)) value *= kLogitScale;
  }
  // The standard fixes this generator's sequence, so codes mean the same everywhere.
  std::mt19937 random(1);
  for (Vector& flips : space.flips) {
    for (float& flip : flips) flip = (random() & 1) != 0 ? 1.0F / 16 : -1.0F / 16;
  }
  return space;
}

const Space& TheSpace() {
  static const Space space = MakeSpace();
  return space;
}

// Hadamard's transform of 256 points on each of three interleaved thirds. Taking pairs from the two halves at every
// stage keeps the loops plain enough to vectorise.
void Mix(Vector& values) {
  constexpr int kHalf = kEmbeddingSize / 2;
  static_assert(kEmbeddingSize == 3 * 256);
  Vector mixed;
  for (int stage = 0; stage < 8; ++stage) {
    for (int i = 0; i < kHalf; ++i) {
      mixed[2 * i] = values[i] + values[i + kHalf];
      mixed[2 * i + 1] = values[i] - values[i + kHalf];
    }
    values = mixed;
  }
}

// Spreads a vector's few large values over all of them, keeping lengths and angles.
void Rotate(Vector& values) {
  for (const Vector& flips : TheSpace().flips) {
    for (int i = 0; i < kEmbeddingSize; ++i) values[i] *= flips[i];
    Mix(values);
  }
}

RegionCode Code(std::span<const float> embedding) {
  Vector residual;
  std::ranges::copy(embedding, residual.begin());
  AddScaled(residual, -1, TheSpace().usual);
  Rotate(residual);
  RegionCode code;
  Vector signs;
  for (int i = 0; i < kEmbeddingSize; ++i) signs[i] = std::copysign(1.0F, residual[i]);
  for (int i = 0; i < kEmbeddingSize; ++i) code.signs[i / 64] |= std::uint64_t{!std::signbit(residual[i])} << i % 64;
  code.scale = Dot(residual, residual) / std::max(Dot(residual, signs), 1e-9F);
  return code;
}

}  // namespace

std::vector<float> EverydayProbabilities(std::span<const float> meaning) {
  Matrix row;
  row.AppendRow(meaning);
  Matrix logits = RowDots(row, TheSpace().rivals);
  Softmax(logits.values());
  return {logits.values().begin(), logits.values().end()};
}

float EverydayLikeness(int a, int b) {
  const Matrix& words = TheSpace().rivals;
  return Dot(words.Row(a), words.Row(b)) / std::sqrt(Dot(words.Row(a), words.Row(a)) * Dot(words.Row(b), words.Row(b)));
}

std::vector<RegionCode> CodeRegions(const Matrix& meaning) {
  Matrix logits = RowDots(meaning, TheSpace().rivals);
  std::vector<RegionCode> codes;
  codes.reserve(meaning.rows());
  for (int r = 0; r < meaning.rows(); ++r) {
    const std::span<float> row = logits.Row(r);
    const auto best = std::ranges::max_element(row);
    const float best_logit = *best;
    Softmax(row);
    codes.push_back(Code(meaning.Row(r)));
    codes.back().level = best_logit - std::log(*best);
  }
  return codes;
}

RegionCode CodePhoto(std::span<const float> embedding) {
  RegionCode code = Code(embedding);
  code.level = Dot(embedding, TheSpace().shared);
  return code;
}

Probe::Probe(std::span<const float> text) : direction_(text.begin(), text.end()) {
  AddScaled(direction_, -1, TheSpace().shared);
  usual_product_ = Dot(direction_, TheSpace().usual);
  // Signs keep 2/π of a vector's energy; the rest is noise.
  noise_ = std::sqrt(Dot(direction_, direction_) * (1 - 2 / std::numbers::pi_v<float>));
  Vector rotated;
  std::ranges::copy(direction_, rotated.begin());
  Rotate(rotated);
  const auto [lowest, highest] = std::ranges::minmax(rotated);
  lowest_ = lowest;
  step_ = std::max((highest - lowest) / ((1 << kPlanes) - 1), 1e-9F);
  for (int i = 0; i < kEmbeddingSize; ++i) {
    const auto steps = static_cast<int>(std::lround((rotated[i] - lowest_) / step_));
    sum_ += lowest_ + step_ * steps;
    for (int plane = 0; plane < kPlanes; ++plane) planes_[plane][i / 64] |= (steps >> plane & 1) != 0 ? BitOf(i) : 0;
  }
}

float Probe::Product(const RegionCode& code) const {
  int positives = 0;
  int steps = 0;
#pragma GCC unroll 12
  for (std::size_t i = 0; i < code.signs.size(); ++i) {
    const std::uint64_t signs = code.signs[i];
    positives += std::popcount(signs);
    steps += std::popcount(signs & planes_[0][i]) + 2 * std::popcount(signs & planes_[1][i]) +
             4 * std::popcount(signs & planes_[2][i]) + 8 * std::popcount(signs & planes_[3][i]);
  }
  return usual_product_ + code.scale * (2 * (lowest_ * positives + step_ * steps) - sum_);
}

float Lead(float region_product, float photo_product, const RegionCode& region) {
  return kLogitScale * region_product + kContextScale * photo_product - region.level;
}

float LeastLead() { return kLeastLead; }

float LeadConfidence(float lead) { return Sigmoid(kLeadSlope * (lead - kEvenLead)); }

float PhotoConfidence(float product, const RegionCode& photo) {
  const float cosine = product + photo.level;
  // A quarter of the temperature keeps the best hits apart.
  return cosine < kLeastCosine ? 0 : Sigmoid(kPhotoScale / 4 * (cosine - kEvenCosine));
}

}  // namespace wherein
