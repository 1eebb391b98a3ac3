#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "wherein/evaluation/alignment_truth.h"
#include "wherein/model/scene.h"

namespace wherein {

// All are shares, from 0 to 1. The means are over the classes that the truth has.
struct MaskScores {
  double mean_iou = 0;
  double class_accuracy = 0;
  double pixel_accuracy = 0;
  double unjudged_labelled = 0;  // Of the pixels that the truth leaves out, those given a class all the same.
  std::map<std::string, double> class_iou;
};

// Compares regions' classes with the truth, pixel by pixel.
class PixelTally {
 public:
  // A region with no class is right only on the background. Without `background`, that is not judged at all.
  void Add(const JudgedPhoto& photo, std::span<const std::string> region_classes, bool background = true);
  MaskScores Scores() const;

 private:
  struct Counts {
    double hit = 0;
    double truth = 0;
    double said = 0;
  };
  std::map<std::string, Counts, std::less<>> classes_;
  double unjudged_ = 0;
  double unjudged_labelled_ = 0;
};

// The class that the scene gives each region, or none. Guesses count only in a photo with no keywords, as in `export`.
std::vector<std::string> RegionClasses(const JudgedPhoto& photo, const Scene& scene, ClassFinder& finder);

// The best that any labelling of these regions could do.
std::vector<std::string> TrueRegionClasses(const JudgedPhoto& photo, bool background = true);

// Whether more than half of what was judged of the object is `name`. Unset if most of it was not judged.
std::optional<bool> IsRight(const JudgedPhoto& photo, const Object& object, std::string_view name);

// Small is under a three-hundredth of the photo and large over 3%: COCO's limits, on its usual photo.
inline constexpr std::array kSizeNames{"small", "medium", "large"};

struct ObjectScores {
  // Of the true objects of each size: how many there are, and the share of them mostly given their word.
  std::array<std::size_t, kSizeNames.size()> true_objects{};
  std::array<double, kSizeNames.size()> recall{};
  // COCO's mask AP over overlaps from 0.5 to 0.95, and at 0.5. They mean something where the truth is instances.
  double average_precision = 0;
  double average_precision_50 = 0;
  // The expected calibration error of the objects' confidence, in ten bins.
  std::size_t keyword_objects = 0;
  double keyword_calibration_error = 0;
  std::size_t guessed_objects = 0;
  double guessed_calibration_error = 0;
};

class ObjectTally {
 public:
  void Add(const JudgedPhoto& photo, const Scene& scene, ClassFinder& finder);
  ObjectScores Scores() const;

 private:
  static constexpr int kOverlapCount = 10;
  enum class Verdict : std::uint8_t { kWrong, kRight, kIgnored };

  struct Ranked {
    float confidence;
    std::array<Verdict, kOverlapCount> verdicts;
  };
  struct Instances {
    std::size_t truth = 0;
    std::vector<Ranked> found;
  };

  void AddInstances(const JudgedPhoto& photo, const std::string& name, std::span<const Object* const> objects);

  std::array<std::size_t, kSizeNames.size()> true_objects_{};
  std::array<std::size_t, kSizeNames.size()> recalled_{};
  std::map<std::string, Instances> instances_;
  std::vector<std::pair<float, bool>> keyword_outcomes_;
  std::vector<std::pair<float, bool>> guessed_outcomes_;
};

// Of pairs of a confidence and whether it came true.
double ExpectedCalibrationError(std::span<const std::pair<float, bool>> outcomes);

}  // namespace wherein
