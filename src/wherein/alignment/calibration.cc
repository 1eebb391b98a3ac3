#include "wherein/alignment/calibration.h"

#include <algorithm>

namespace wherein {
namespace {

constexpr std::array kScaleLimits{0.02F, 0.15F};
constexpr float kLeastProbability = 0.005F;
// How many examples the fallback is worth. More is steadier, and slower to learn that one detector is unlike the rest.
constexpr double kFallbackExamples = 12;

float Bounded(float probability) { return std::clamp(probability, kLeastProbability, 1 - kLeastProbability); }

// The knot at or below a score, and the weight of the one above.
std::pair<int, float> SoftBin(float score) {
  score = std::clamp(score, 0.0F, 1.0F);
  int below = 0;
  while (below + 2 < kScoreKnots.size() && score >= kScoreKnots[below + 1]) ++below;
  return {below, (score - kScoreKnots[below]) / (kScoreKnots[below + 1] - kScoreKnots[below])};
}

}  // namespace

int ScaleOf(float area) {
  return static_cast<int>(std::ranges::upper_bound(kScaleLimits, area) - kScaleLimits.begin());
}

float Curve::Probability(int scale, float score) const {
  const auto [below, upper] = SoftBin(score);
  return Bounded((1 - upper) * knots[scale][below] + upper * knots[scale][below + 1]);
}

Curve Curve::Identity() { return {{kScoreKnots, kScoreKnots, kScoreKnots}, 0.02F}; }

const Curve& Calibration::Of(std::string_view detector, bool shaped) const {
  static const Curve identity = Curve::Identity();
  const auto found = curves.find(detector);
  return found != curves.end() ? found->second : shaped ? identity : pooled;
}

std::string OwnDetectorName(std::string_view canonical_word) { return Format("imported {}", canonical_word); }

void CalibrationTally::Bin::Add(double weight, double more_pixels, double more_hits) {
  if (more_pixels <= 0) return;
  examples += weight;
  pixels += weight * more_pixels;
  hits += weight * more_hits;
}

float CalibrationTally::Bin::Probability(float fallback) const {
  const double own = pixels > 0 ? hits / pixels : 0;
  return Bounded((examples * own + kFallbackExamples * fallback) / (examples + kFallbackExamples));
}

Curve CalibrationTally::Bins::ToCurve(const Curve& fallback) const {
  Curve curve{.undetected = undetected.Probability(fallback.undetected)};
  for (int scale = 0; scale < kScaleCount; ++scale) {
    for (int knot = 0; knot < kScoreKnots.size(); ++knot) {
      curve.knots[scale][knot] = scored[scale][knot].Probability(fallback.knots[scale][knot]);
    }
  }
  return curve;
}

void CalibrationTally::Add(const std::string& detector, bool shaped, int scale, float score, double pixels,
                           double hits) {
  const auto [below, upper] = SoftBin(score);
  const auto add = [&](Bins& bins) {
    bins.scored[scale][below].Add(1 - upper, pixels, hits);
    bins.scored[scale][below + 1].Add(upper, pixels, hits);
  };
  Bins& own = detectors_[detector];
  own.shaped = shaped;
  add(own);
  if (!shaped) add(pooled_);
}

void CalibrationTally::AddUndetected(const std::string& detector, double pixels, double hits) {
  detectors_[detector].undetected.Add(1, pixels, hits);
  pooled_.undetected.Add(1, pixels, hits);
}

Calibration CalibrationTally::Finish(const Calibration& before) const {
  Calibration after = before;
  after.pooled = pooled_.ToCurve(before.pooled);
  for (const auto& [detector, bins] : detectors_) {
    Curve fallback = before.Of(detector, bins.shaped);
    for (int scale = 0; scale < kScaleCount && !bins.shaped; ++scale) {
      for (int knot = 0; knot < kScoreKnots.size(); ++knot) {
        fallback.knots[scale][knot] += after.pooled.knots[scale][knot] - before.pooled.knots[scale][knot];
      }
    }
    fallback.undetected += after.pooled.undetected - before.pooled.undetected;
    after.curves[detector] = bins.ToCurve(fallback);
  }
  return after;
}

void Write(ByteWriter& writer, const Calibration& calibration) {
  writer.Put(calibration.pooled);
  writer.PutCount(calibration.curves.size());
  for (const auto& [detector, curve] : calibration.curves) {
    writer.PutText(detector);
    writer.Put(curve);
  }
}

Calibration ReadCalibration(ByteReader& reader) {
  Calibration calibration{.pooled = reader.Get<Curve>()};
  for (std::size_t left = reader.GetLength(); left > 0; --left) {
    const std::string detector(reader.GetText());
    calibration.curves[detector] = reader.Get<Curve>();
  }
  return calibration;
}

}  // namespace wherein
