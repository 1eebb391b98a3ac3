#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "wherein/base/bytes.h"

namespace wherein {

// Scores are binned softly between these. Detectors crowd their scores near one.
inline constexpr std::array kScoreKnots{0.0F, 0.3F, 0.6F, 0.85F, 0.95F, 1.0F};

// The scale of a detection is the share of the photo that it covers: small, medium or large.
inline constexpr int kScaleCount = 3;
int ScaleOf(float area);

// From one detector's score to the probability that a pixel under the detection shows its word.
struct Curve {
  std::array<std::array<float, kScoreKnots.size()>, kScaleCount> knots{};
  float undetected = 0;  // For a pixel under no detection, in a photo that has the word.

  // Del Pero et al. 2011, Eq. 5. Never zero or one, so that no detector has a veto.
  float Probability(int scale, float score) const;

  // Takes scores at their word.
  static Curve Identity();
  bool operator==(const Curve&) const = default;
};

struct Calibration {
  Curve pooled = Curve::Identity();  // Of all detectors of boxes together.
  std::map<std::string, Curve, std::less<>> curves;

  // The detector's own curve; else the pooled one for boxes, and scores as they are for what has a shape.
  const Curve& Of(std::string_view detector, bool shaped = false) const;
  bool operator==(const Calibration&) const = default;
};

// What the user's own detector of a word is called, beside the built-in ones of DetectorNames().
std::string OwnDetectorName(std::string_view canonical_word);

// Counts how often each detector is right (Eq. 3).
class CalibrationTally {
 public:
  // A detection covered `pixels`, of which `hits` show its word.
  void Add(const std::string& detector, bool shaped, int scale, float score, double pixels, double hits);
  // In a photo that has its word, the detector left `pixels` uncovered, of which `hits` show the word.
  void AddUndetected(const std::string& detector, double pixels, double hits);

  // Eq. 4. A bin with few examples leans on what `before` says, moved as far as all detectors together have moved.
  Calibration Finish(const Calibration& before) const;

 private:
  struct Bin {
    double examples = 0;
    double pixels = 0;
    double hits = 0;

    void Add(double weight, double more_pixels, double more_hits);
    float Probability(float fallback) const;
  };
  struct Bins {
    std::array<std::array<Bin, kScoreKnots.size()>, kScaleCount> scored;
    Bin undetected;
    bool shaped = false;

    Curve ToCurve(const Curve& fallback) const;
  };

  Bins pooled_;
  std::map<std::string, Bins> detectors_;
};

void Write(ByteWriter& writer, const Calibration& calibration);
Calibration ReadCalibration(ByteReader& reader);

}  // namespace wherein
