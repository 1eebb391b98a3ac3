#include "wherein/evaluation/attributes.h"

#include <algorithm>
#include <functional>
#include <set>

#include "wherein/alignment/overlap.h"
#include "wherein/base/error.h"
#include "wherein/base/parallel.h"
#include "wherein/lexicon/lexicon.h"
#include "wherein/scene/attribute_names.h"

namespace wherein {
namespace {

static_assert(kApascalAttributeCount == kLearnedCount);

constexpr int kFolds = 10;
constexpr std::array kPascalSides{333, 375, 500};
constexpr float kMostlyInside = 0.6F;
// Logits for a cosine, and for a sure detection of just this box.
constexpr float kTextWeight = 100;
constexpr float kDetectorWeight = 10;

bool HasPhoto(const AttributeCase& item) { return !item.example.looks.features.empty(); }

// The outline of a detection of this box; else the regions mostly inside it; else the one that suits it best.
std::vector<RegionIndex> RegionsOfBox(const Box& box, const Perception& perception) {
  const std::vector<float> inside = RegionOverlap(perception).Inside(box);
  std::optional<std::uint8_t> outlined;
  float best_overlap = 0.5F;
  for (const Region& region : perception.regions) {
    const float overlap =
        region.detection ? IntersectionOverUnion(perception.detections[*region.detection].box, box) : 0;
    if (overlap <= best_overlap) continue;
    best_overlap = overlap;
    outlined = region.detection;
  }
  const auto suits = [&](std::size_t region) {
    return inside[region] * inside[region] * perception.regions[region].extent.area;
  };
  std::vector<RegionIndex> regions;
  RegionIndex best = 0;
  for (std::size_t region = 0; region < inside.size(); ++region) {
    if (outlined ? perception.regions[region].detection == outlined : inside[region] > kMostlyInside)
      regions.push_back(region);
    if (suits(region) > suits(best)) best = region;
  }
  return regions.empty() ? std::vector{best} : regions;
}

struct Prediction {
  const AttributeExample* truth = nullptr;
  PerAttribute joint{};
  PerAttribute predicted_class{};
  PerAttribute true_class{};
  bool class_right = false;
  bool joint_class_right = false;
};

// `frequencies` is categories by attributes.
Prediction PredictCase(const AttributeModel& model, const Matrix& frequencies, const AttributeCase& item) {
  const AttributeExample& truth = item.example;
  std::vector<float> chances = model.Suitability(truth.looks);
  const float total = Dot(chances, item.category_chances);
  Prediction prediction{.truth = &truth};
  for (int category = 0; category < frequencies.rows(); ++category) {
    chances[category] *= item.category_chances[category] / total;
    AddScaled(prediction.predicted_class, item.category_chances[category], frequencies.Row(category));
  }
  prediction.joint = model.Predict(chances, truth.looks);
  std::ranges::copy(frequencies.Row(truth.category), prediction.true_class.begin());
  const auto is_right = [&](const std::vector<float>& row) {
    return std::ranges::max_element(row) - row.begin() == truth.category;
  };
  prediction.class_right = is_right(item.category_chances);
  prediction.joint_class_right = is_right(chances);
  return prediction;
}

Matrix Frequencies(int categories, std::span<const AttributeExample> examples) {
  Matrix frequencies(categories, kLearnedCount);
  std::vector<int> counts(categories);
  for (const AttributeExample& example : examples) ++counts[example.category];
  for (const AttributeExample& example : examples) {
    for (int attribute = 0; attribute < kLearnedCount; ++attribute) {
      if (example.attributes[attribute]) frequencies(example.category, attribute) += 1.0F / counts[example.category];
    }
  }
  return frequencies;
}

// Pairs of objects, one with an attribute and one without.
struct Pairs {
  double count = 0;
  double in_order = 0;

  std::optional<double> Auc() const { return count > 0 ? std::optional(in_order / count) : std::nullopt; }
};

Pairs Compare(std::span<const Prediction> predictions, int attribute, PerAttribute Prediction::* scores,
              bool within_class = false) {
  Pairs pairs;
  for (const Prediction& with : predictions) {
    if (!with.truth->attributes[attribute]) continue;
    for (const Prediction& without : predictions) {
      if (without.truth->attributes[attribute] || (within_class && with.truth->category != without.truth->category))
        continue;
      const float gap = (with.*scores)[attribute] - (without.*scores)[attribute];
      pairs.in_order += gap > 0 ? 1 : gap == 0 ? 0.5 : 0;
      ++pairs.count;
    }
  }
  return pairs;
}

AttributeEvaluation Score(std::span<const Prediction> predictions, int least_positives) {
  AttributeEvaluation result{.objects = static_cast<int>(predictions.size()), .mean = {.name = "mean"}};
  Pairs all_within;
  for (int attribute = 0; attribute < kLearnedCount; ++attribute) {
    const int positives =
        std::ranges::count_if(predictions, [&](const Prediction& one) { return one.truth->attributes[attribute]; });
    const std::optional<double> joint = Compare(predictions, attribute, &Prediction::joint).Auc();
    if (positives < least_positives || !joint) continue;
    const Pairs within = Compare(predictions, attribute, &Prediction::joint, true);
    all_within = {all_within.count + within.count, all_within.in_order + within.in_order};
    result.attributes.push_back({std::string(LearnedAttributeNames()[attribute]), positives, *joint,
                                 *Compare(predictions, attribute, &Prediction::predicted_class).Auc(),
                                 *Compare(predictions, attribute, &Prediction::true_class).Auc(), within.Auc()});
  }
  if (result.attributes.empty()) Fail("no attribute is on {} of the objects that have photos", least_positives);
  const double count = result.attributes.size();
  const double varying = std::ranges::count_if(
      result.attributes, [](const AttributeScore& score) { return score.within_class.has_value(); });
  for (const AttributeScore& score : result.attributes) {
    result.mean.positives += score.positives;
    result.mean.joint += score.joint / count;
    result.mean.predicted_class += score.predicted_class / count;
    result.mean.true_class += score.true_class / count;
    if (score.within_class)
      result.mean.within_class = result.mean.within_class.value_or(0) + *score.within_class / varying;
  }
  result.mean.positives /= count;
  result.pooled_within_class = all_within.Auc().value_or(0.5);
  result.class_accuracy = 1.0 * std::ranges::count_if(predictions, &Prediction::class_right) / result.objects;
  result.joint_class_accuracy =
      1.0 * std::ranges::count_if(predictions, &Prediction::joint_class_right) / result.objects;
  return result;
}

template <typename Keep>
std::vector<AttributeExample> ExamplesOf(std::span<const AttributeCase> cases, Keep keep) {
  std::vector<AttributeExample> examples;
  for (const AttributeCase& item : cases) {
    if (keep(item)) examples.push_back(item.example);
  }
  return examples;
}

}  // namespace

AttributeCase CaseOf(const ApascalObject& object, int category) {
  // Only an edge that the box reaches matters, so a side is the longest unless the box ends just at a usual one.
  const auto side = [](float end) {
    const auto* usual = std::ranges::find_if(kPascalSides, [&](int length) { return std::abs(end - length) <= 1; });
    return usual == kPascalSides.end() ? kPascalSides.back() : *usual;
  };
  Size frame{side(object.pixels.x1), side(object.pixels.y1)};
  if (frame.height < kPascalSides.back()) frame.width = kPascalSides.back();
  return {{category, object.attributes, {.box = TermsOf(ToFractions(object.pixels, frame), frame)}}};
}

AttributeCase CaseOf(const ApascalObject& object, int category, const Perception& perception, Size photo_size,
                     std::span<const std::string> categories, const Matrix& embeddings) {
  const Box box = ToFractions(object.pixels, photo_size);
  AttributeCase item{{category, object.attributes, LooksOf(perception, RegionsOfBox(box, perception), box)}};
  for (int row = 0; row < embeddings.rows(); ++row) {
    const std::vector<DetectorMatch> detectors = Lexicon().Profile(categories[row]).detectors;
    float detected = 0;
    for (const Detection& detection : perception.detections) {
      if (!std::ranges::contains(detectors, detection.detector, &DetectorMatch::detector)) continue;
      detected = std::max(detected, detection.score * IntersectionOverUnion(detection.box, box));
    }
    item.category_chances.push_back(kTextWeight * Dot(embeddings.Row(row), item.example.looks.meaning) +
                                    kDetectorWeight * detected);
  }
  Softmax(item.category_chances);
  return item;
}

AttributeEvaluation CrossValidateAttributes(std::span<const std::string> categories, const Matrix& attribute_embeddings,
                                            std::span<const AttributeCase> cases, int least_positives) {
  std::set<int> photos;
  for (const AttributeCase& item : cases) {
    if (HasPhoto(item)) photos.insert(item.photo);
  }
  if (photos.size() < kFolds)
    Fail("the library has {} of the annotated photos, and {} are needed: index them first", photos.size(), kFolds);
  const auto fold_of = [&](const AttributeCase& item) {
    return std::distance(photos.begin(), photos.find(item.photo)) % kFolds;
  };

  const auto unseen = ExamplesOf(cases, std::not_fn(HasPhoto));
  if (unseen.empty())
    Fail("some annotated photos must be left out of the library, to learn what each class usually has");
  const AttributeModel expectations = FitExpectations(categories, attribute_embeddings, unseen);
  const Matrix frequencies = Frequencies(categories.size(), unseen);
  std::vector<std::vector<Prediction>> folds(kFolds);
  ParallelFor(kFolds, [&](std::size_t fold) {
    const auto held_out = [&](const AttributeCase& item) { return HasPhoto(item) && fold_of(item) == fold; };
    const auto seen = ExamplesOf(cases, [&](const AttributeCase& item) { return HasPhoto(item) && !held_out(item); });
    const AttributeModel model = FitLooks(expectations, seen);
    for (const AttributeCase& item : cases) {
      if (held_out(item)) folds[fold].push_back(PredictCase(model, frequencies, item));
    }
  });
  std::vector<Prediction> predictions;
  for (const std::vector<Prediction>& fold : folds) predictions.append_range(fold);
  AttributeEvaluation result = Score(predictions, least_positives);
  result.photos = photos.size();
  return result;
}

AttributeModel FitAttributeModel(std::span<const std::string> categories, const Matrix& attribute_embeddings,
                                 std::span<const AttributeCase> cases) {
  const auto all = ExamplesOf(cases, [](const AttributeCase&) { return true; });
  return FitLooks(FitExpectations(categories, attribute_embeddings, all), ExamplesOf(cases, HasPhoto));
}

}  // namespace wherein
