#include "wherein/evaluation/mask_scores.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace wherein {
namespace {

constexpr std::array kSizeLimits{1.0F / 300, 0.03F};

float Sum(std::span<const float> values) { return std::ranges::fold_left(values, 0.0F, std::plus()); }

float SumOver(const Object& object, const RegionPixels& pixels) {
  float sum = 0;
  for (const RegionIndex region : object.regions) sum += pixels[region];
  return sum;
}

double Ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

bool Counts(const JudgedPhoto& photo, const Object& object) {
  return object.source != Source::kGuessed || photo.photo.metadata.keywords.empty();
}

const std::string& ClassOf(const Object& object, ClassFinder& finder) {
  return object.source == Source::kGuessed ? finder.SameOrBroader(object.word) : finder.Same(object.word);
}

}  // namespace

void PixelTally::Add(const JudgedPhoto& photo, std::span<const std::string> region_classes, bool background) {
  for (std::size_t region = 0; region < region_classes.size(); ++region) {
    const std::string_view said = region_classes[region].empty() ? kBackground : region_classes[region];
    Counts& said_counts = classes_[std::string(said)];
    for (const auto& [name, pixels] : photo.classes) {
      if (pixels[region] == 0 || (!background && name == kBackground)) continue;
      classes_[name].truth += pixels[region];
      said_counts.said += pixels[region];
      if (name == said) said_counts.hit += pixels[region];
    }
    unjudged_ += photo.unjudged[region];
    if (said != kBackground) unjudged_labelled_ += photo.unjudged[region];
  }
}

MaskScores PixelTally::Scores() const {
  MaskScores scores{.unjudged_labelled = Ratio(unjudged_labelled_, unjudged_)};
  Counts total;
  for (const auto& [name, counts] : classes_) {
    if (counts.truth == 0) continue;
    scores.mean_iou += scores.class_iou[name] = counts.hit / (counts.truth + counts.said - counts.hit);
    scores.class_accuracy += counts.hit / counts.truth;
    total.hit += counts.hit;
    total.truth += counts.truth;
  }
  scores.mean_iou = Ratio(scores.mean_iou, scores.class_iou.size());
  scores.class_accuracy = Ratio(scores.class_accuracy, scores.class_iou.size());
  scores.pixel_accuracy = Ratio(total.hit, total.truth);
  return scores;
}

std::vector<std::string> RegionClasses(const JudgedPhoto& photo, const Scene& scene, ClassFinder& finder) {
  std::vector<std::string> classes(photo.pixels.size());
  for (const Object& object : scene.objects) {
    if (!Counts(photo, object)) continue;
    for (const RegionIndex region : object.regions) classes[region] = ClassOf(object, finder);
  }
  return classes;
}

std::vector<std::string> TrueRegionClasses(const JudgedPhoto& photo, bool background) {
  std::vector<std::string> classes(photo.pixels.size());
  for (std::size_t region = 0; region < classes.size(); ++region) {
    float most = 0;
    for (const auto& [name, pixels] : photo.classes) {
      if (pixels[region] <= most || (!background && name == kBackground)) continue;
      most = pixels[region];
      classes[region] = name;
    }
  }
  return classes;
}

std::optional<bool> IsRight(const JudgedPhoto& photo, const Object& object, std::string_view name) {
  const float pixels = SumOver(object, photo.pixels);
  const float judged = pixels - SumOver(object, photo.unjudged);
  if (judged <= pixels / 2) return std::nullopt;
  const auto truth = photo.classes.find(name);
  return truth != photo.classes.end() && SumOver(object, truth->second) > judged / 2;
}

void ObjectTally::Add(const JudgedPhoto& photo, const Scene& scene, ClassFinder& finder) {
  const std::vector<std::string> said = RegionClasses(photo, scene, finder);
  for (const auto& [label, pixels] : std::views::zip(photo.labels, photo.label_pixels)) {
    if (label.crowd || label.word == kBackground) continue;
    float named = 0;
    for (std::size_t region = 0; region < said.size(); ++region)
      named += said[region] == label.word ? pixels[region] : 0;
    const auto size = std::ranges::upper_bound(kSizeLimits, Sum(pixels) / Sum(photo.pixels)) - kSizeLimits.begin();
    ++true_objects_[size];
    recalled_[size] += named > Sum(pixels) / 2 ? 1 : 0;
    ++instances_[label.word].truth;
  }
  std::map<std::string, std::vector<const Object*>> objects;
  for (const Object& object : scene.objects) {
    const std::string& name = ClassOf(object, finder);
    if (name.empty() || object.label) continue;
    if (Counts(photo, object)) objects[name].push_back(&object);
    // The truth cannot say whether a person is a girl, nor is a guess beside its own keywords a fair sample.
    if (finder.Same(object.word).empty() || !Counts(photo, object)) continue;
    if (const std::optional<bool> right = IsRight(photo, object, name)) {
      (object.source == Source::kGuessed ? guessed_outcomes_ : keyword_outcomes_)
          .emplace_back(object.confidence, *right);
    }
  }
  for (const auto& [name, found] : objects) AddInstances(photo, name, found);
}

// Objects share no pixel, so from an overlap of a half each label matches at most one.
void ObjectTally::AddInstances(const JudgedPhoto& photo, const std::string& name,
                               std::span<const Object* const> objects) {
  for (const Object* object : objects) {
    const float area = SumOver(*object, photo.pixels);
    float best = 0;
    float in_crowd = 0;
    for (const auto& [label, pixels] : std::views::zip(photo.labels, photo.label_pixels)) {
      if (label.word != name) continue;
      const float shared = SumOver(*object, pixels);
      if (label.crowd) {
        in_crowd = std::max<float>(in_crowd, Ratio(shared, area));
      } else {
        best = std::max<float>(best, Ratio(shared, area + Sum(pixels) - shared));
      }
    }
    Ranked ranked{object->confidence};
    for (int step = 0; step < kOverlapCount; ++step) {
      const float least = 0.5F + 0.05F * step;
      ranked.verdicts[step] = best > least ? Verdict::kRight : in_crowd > least ? Verdict::kIgnored : Verdict::kWrong;
    }
    instances_[name].found.push_back(ranked);
  }
}

ObjectScores ObjectTally::Scores() const {
  ObjectScores scores{.true_objects = true_objects_,
                      .keyword_objects = keyword_outcomes_.size(),
                      .keyword_calibration_error = ExpectedCalibrationError(keyword_outcomes_),
                      .guessed_objects = guessed_outcomes_.size(),
                      .guessed_calibration_error = ExpectedCalibrationError(guessed_outcomes_)};
  for (std::size_t size = 0; size < kSizeNames.size(); ++size)
    scores.recall[size] = Ratio(recalled_[size], true_objects_[size]);
  std::size_t classes = 0;
  for (Instances instances : instances_ | std::views::values) {
    if (instances.truth == 0) continue;
    ++classes;
    std::ranges::stable_sort(instances.found, std::greater(), &Ranked::confidence);
    for (int step = 0; step < kOverlapCount; ++step) {
      std::vector<double> precisions;  // At each hit.
      std::size_t judged = 0;
      for (const Ranked& ranked : instances.found) {
        judged += ranked.verdicts[step] == Verdict::kIgnored ? 0 : 1;
        if (ranked.verdicts[step] == Verdict::kRight) precisions.push_back((precisions.size() + 1.0) / judged);
      }
      double area = 0;
      for (double best = 0; const double precision : precisions | std::views::reverse)
        area += best = std::max(best, precision);
      scores.average_precision += area / instances.truth / kOverlapCount;
      if (step == 0) scores.average_precision_50 += area / instances.truth;
    }
  }
  scores.average_precision = Ratio(scores.average_precision, classes);
  scores.average_precision_50 = Ratio(scores.average_precision_50, classes);
  return scores;
}

double ExpectedCalibrationError(std::span<const std::pair<float, bool>> outcomes) {
  std::array<double, 10> gaps{};
  for (const auto& [confidence, right] : outcomes) {
    gaps[std::min<std::size_t>(confidence * gaps.size(), gaps.size() - 1)] += confidence - (right ? 1 : 0);
  }
  return Ratio(std::ranges::fold_left(gaps, 0.0, [](double sum, double gap) { return sum + std::abs(gap); }),
               outcomes.size());
}

}  // namespace wherein
