#include <algorithm>

#include "wherein/scene/attribute_model.h"
#include "wherein/scene/logistic.h"

namespace wherein {
namespace {

constexpr float kBoxPenalty = 2;
// Higher trusts the category more and the few photos less.
constexpr float kLooksPenalty = 0.9F;
constexpr float kBlindPenalty = 0.2F;
constexpr int kBoxSteps = 250;
constexpr int kLooksSteps = 80;
// A category's mean features start from so many objects' worth of the mean of all.
constexpr float kMeanShrinkage = 0.5F;

using Examples = std::span<const AttributeExample>;

Matrix TargetsOf(Examples examples) {
  Matrix targets(examples.size(), kLearnedCount);
  for (int row = 0; row < targets.rows(); ++row) {
    for (int attribute = 0; attribute < kLearnedCount; ++attribute)
      targets(row, attribute) = examples[row].attributes[attribute];
  }
  return targets;
}

// Of each attribute's frequency, smoothed so that none is impossible.
PerAttribute BaseLogits(Examples examples) {
  PerAttribute logits{};
  for (int attribute = 0; attribute < kLearnedCount; ++attribute) {
    const float count =
        std::ranges::count_if(examples, [&](const AttributeExample& example) { return example.attributes[attribute]; });
    logits[attribute] = std::log((count + 0.1F) / (examples.size() - count + 0.1F));
  }
  return logits;
}

Matrix Repeated(const PerAttribute& row, std::size_t count) {
  Matrix rows;
  while (rows.rows() < count) rows.AppendRow(row);
  return rows;
}

Matrix FitBoxWeights(Examples examples) {
  const PerAttribute base = BaseLogits(examples);
  Matrix weights(kLearnedCount, BoxTerms().size());
  if (!examples.empty()) {
    Matrix terms;
    for (const AttributeExample& example : examples) terms.AppendRow(example.looks.box);
    weights = FitLogistic(terms, TargetsOf(examples), Repeated(base, examples.size()), kBoxPenalty, kBoxSteps);
  }
  for (int attribute = 0; attribute < kLearnedCount; ++attribute) weights(attribute, 0) += base[attribute];
  return weights;
}

// The mean of `rows` for each category, and after those the mean of all.
Matrix CategoryMeans(const Matrix& rows, Examples examples, int categories) {
  Matrix means(categories + 1, rows.columns());
  std::vector<float> counts(categories, kMeanShrinkage);
  for (const AttributeExample& example : examples) ++counts[example.category];
  for (int row = 0; row < rows.rows(); ++row) {
    AddScaled(means.Row(examples[row].category), 1 / counts[examples[row].category], rows.Row(row));
    AddScaled(means.Row(categories), 1.0F / rows.rows(), rows.Row(row));
  }
  for (int category = 0; category < categories; ++category) {
    AddScaled(means.Row(category), kMeanShrinkage / counts[category], means.Row(categories));
  }
  return means;
}

}  // namespace

AttributeModel FitExpectations(std::span<const std::string> categories, const Matrix& attribute_embeddings,
                               Examples examples) {
  AttributeModel model{.embeddings = attribute_embeddings, .base_logits = BaseLogits(examples)};
  for (int category = 0; category < std::ssize(categories); ++category) {
    std::vector<AttributeExample> own;
    for (const AttributeExample& example : examples) {
      if (example.category == category) own.push_back({category, example.attributes, {.box = example.looks.box}});
    }
    model.categories.push_back({categories[category], FitBoxWeights(own)});
  }
  return model;
}

AttributeModel FitLooks(AttributeModel model, Examples examples) {
  Matrix features;
  Matrix readings;
  model.mean_meaning.assign(examples.front().looks.meaning.size(), 0);
  for (const AttributeExample& example : examples) {
    features.AppendRow(example.looks.features);
    readings.AppendRow(model.Read(example.looks));
    AddScaled(model.mean_meaning, 1.0F / examples.size(), example.looks.meaning);
  }
  const int count = model.categories.size();
  const Matrix mean_features = CategoryMeans(features, examples, count);
  const Matrix mean_readings = CategoryMeans(readings, examples, count);

  Matrix within_category = features;
  Matrix expected = readings;
  for (int row = 0; row < features.rows(); ++row) {
    const int category = examples[row].category;
    AddScaled(within_category.Row(row), -1, mean_features.Row(category));
    AddScaled(features.Row(row), -1, mean_features.Row(count));
    AddScaled(expected.Row(row), -1, mean_readings.Row(category));
    AddScaled(expected.Row(row), 1, model.Expect(category, examples[row].looks.box));
  }
  const Matrix targets = TargetsOf(examples);
  model.weights = FitLogistic(within_category, targets, expected, kLooksPenalty, kLooksSteps);
  for (int category = 0; category < count; ++category) {
    PerAttribute& usual = model.categories[category].usual_looks;
    usual = ForEachAttribute(model.weights, mean_features.Row(category));
    AddScaled(usual, 1, mean_readings.Row(category));
  }
  model.blind_weights =
      FitLogistic(features, targets, Repeated(model.base_logits, examples.size()), kBlindPenalty, kLooksSteps);
  model.blind_usual_looks = ForEachAttribute(model.blind_weights, mean_features.Row(count));
  return model;
}

}  // namespace wherein
