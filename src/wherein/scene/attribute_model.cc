#include "wherein/scene/attribute_model.h"

#include <algorithm>

#include "wherein/base/bytes.h"
#include "wherein/lexicon/embeddings.h"
#include "wherein/scene/logistic.h"

namespace wherein {
namespace embedded {
std::string_view AttributeModel();
}

namespace {

// These give the three kinds of feature about the spread that measured best.
constexpr float kMeaningScale = 0.9F;
constexpr float kAppearanceScale = 0.85F;
constexpr float kFramingScale = 0.4F;
// Logits for a cosine with an attribute's name.
constexpr float kReadingWeight = 18;
// A box this near the edge of the photo is cut off by it.
constexpr float kEdge = 0.015F;
// Attributes go together (eye, nose, mouth), so their evidence for a category is discounted.
constexpr float kSuitabilityWeight = 0.1F;

void PutWeights(ByteWriter& writer, const Matrix& weights) {
  for (int row = 0; row < kLearnedCount; ++row) {
    writer.Put(std::sqrt(Dot(weights.Row(row), weights.Row(row))));
    writer.PutText(PackEmbedding(weights.Row(row)));
  }
}

Matrix GetWeights(ByteReader& reader) {
  Matrix weights;
  for (int row = 0; row < kLearnedCount; ++row) {
    const auto length = reader.Get<float>();
    weights.AppendRow(UnpackEmbedding(reader.GetText()));
    for (float& weight : weights.Row(row)) weight *= length;
  }
  return weights;
}

}  // namespace

BoxTerms TermsOf(const Box& box, Size frame) {
  const float side = std::max({frame.width, frame.height, 1});
  const float log_width = std::log(std::max(box.Width() * frame.width / side, 0.008F));
  const float log_height = std::log(std::max(box.Height() * frame.height / side, 0.008F));
  const float size = (log_width + log_height) / 2 + 1.2F;  // About zero for a usual object, as is `low`.
  const float tallness = log_height - log_width;
  const float low = box.y1 * frame.height / side - 0.6F;
  const auto cut = [](float gap) { return gap < kEdge ? 1.0F : 0.0F; };
  return {1,
          size,
          size * size,
          tallness,
          tallness * tallness,
          size * tallness,
          cut(std::min(box.x0, 1 - box.x1)),
          cut(box.y0),
          cut(1 - box.y1),
          low};
}

std::vector<float> PoolRegions(const Perception& perception, const Matrix& features,
                               std::span<const RegionIndex> regions) {
  std::vector<float> pooled(features.columns());
  for (const RegionIndex region : regions)
    AddScaled(pooled, perception.regions[region].extent.area, features.Row(region));
  Normalize(pooled);
  return pooled;
}

Looks LooksOf(const Perception& perception, std::span<const RegionIndex> regions, const Box& box) {
  Looks looks{.box = TermsOf(box, perception.region_map.size()),
              .meaning = PoolRegions(perception, perception.meaning, regions)};
  for (const RegionIndex region : regions) looks.region_meanings.AppendRow(perception.meaning.Row(region));
  const auto append = [&](std::span<const float> values, float scale) {
    const std::size_t start = looks.features.size();
    looks.features.resize(start + values.size());
    AddScaled(std::span(looks.features).subspan(start), scale, values);
  };
  append(looks.meaning, kMeaningScale);
  append(PoolRegions(perception, perception.appearance, regions), kAppearanceScale);

  float area = 0;
  for (const RegionIndex region : regions) area += perception.regions[region].extent.area;
  float detected = 0;
  for (const Detection& detection : perception.detections) {
    detected = std::max(detected, detection.score * IntersectionOverUnion(detection.box, box));
  }
  const float filled = std::min(area / std::max(box.Area(), 1e-6F), 1.0F);
  append(std::array{filled, detected}, kFramingScale);
  return looks;
}

PerAttribute AttributeModel::Expect(int category, const BoxTerms& box) const {
  PerAttribute logits{};
  for (int attribute = 0; attribute < kLearnedCount; ++attribute) {
    for (int term = 0; term < std::ssize(box); ++term)
      logits[attribute] += categories[category].box_weights(attribute, term) * box[term];
  }
  return logits;
}

PerAttribute AttributeModel::Read(const Looks& looks) const {
  const Matrix cosines = RowDots(embeddings, looks.region_meanings);
  PerAttribute logits{};
  float mean = 0;
  for (int attribute = 0; attribute < kLearnedCount; ++attribute) {
    logits[attribute] = kReadingWeight * std::ranges::max(cosines.Row(attribute));
    mean += logits[attribute] / kLearnedCount;
  }
  for (float& logit : logits) logit -= mean;
  return logits;
}

PerAttribute AttributeModel::Predict(std::span<const float> category_chances, const Looks& looks) const {
  PerAttribute seen = ForEachAttribute(weights, looks.features);
  AddScaled(seen, 1, Read(looks));
  PerAttribute chances{};
  for (int category = 0; category < std::ssize(categories); ++category) {
    if (category_chances[category] <= 0) continue;
    const PerAttribute expected = Expect(category, looks.box);
    const PerAttribute& usual = categories[category].usual_looks;
    for (int attribute = 0; attribute < kLearnedCount; ++attribute) {
      chances[attribute] +=
          category_chances[category] * Sigmoid(expected[attribute] + seen[attribute] - usual[attribute]);
    }
  }
  return chances;
}

PerAttribute AttributeModel::PredictBlind(const Looks& looks) const {
  PerAttribute chances = ForEachAttribute(blind_weights, looks.features);
  for (int attribute = 0; attribute < kLearnedCount; ++attribute) {
    chances[attribute] = Sigmoid(chances[attribute] - blind_usual_looks[attribute] + base_logits[attribute]);
  }
  return chances;
}

// Direct attribute prediction (Lampert et al. 2009), summing over whether the object has each attribute.
std::vector<float> AttributeModel::Suitability(const Looks& looks) const {
  const PerAttribute seen = PredictBlind(looks);
  std::vector<float> suitability;
  for (int category = 0; category < std::ssize(categories); ++category) {
    const PerAttribute expected = Expect(category, looks.box);
    float log_ratio = 0;
    for (int attribute = 0; attribute < kLearnedCount; ++attribute) {
      const float has = Sigmoid(expected[attribute]);
      const float base = Sigmoid(base_logits[attribute]);
      log_ratio += std::log(has * seen[attribute] / base + (1 - has) * (1 - seen[attribute]) / (1 - base) + 1e-6F);
    }
    suitability.push_back(std::exp(kSuitabilityWeight * log_ratio));
  }
  return suitability;
}

PerAttribute ForEachAttribute(const Matrix& weights, std::span<const float> inputs) {
  PerAttribute sums{};
  for (int attribute = 0; attribute < kLearnedCount; ++attribute) sums[attribute] = Dot(weights.Row(attribute), inputs);
  return sums;
}

std::string EncodeAttributeModel(const AttributeModel& model) {
  ByteWriter writer;
  writer.PutCount(model.categories.size());
  for (const AttributeModel::Category& category : model.categories) {
    writer.PutText(category.word);
    writer.PutArray(category.box_weights.values());
    writer.Put(category.usual_looks);
  }
  PutWeights(writer, model.embeddings);
  PutWeights(writer, model.weights);
  PutWeights(writer, model.blind_weights);
  writer.Put(model.blind_usual_looks);
  writer.Put(model.base_logits);
  writer.PutArray(model.mean_meaning);
  return writer.Finish();
}

AttributeModel DecodeAttributeModel(std::string_view bytes) {
  ByteReader reader(bytes);
  AttributeModel model;
  model.categories.resize(reader.GetLength());
  for (AttributeModel::Category& category : model.categories) {
    category.word = reader.GetText();
    category.box_weights = Matrix(kLearnedCount, BoxTerms().size());
    std::ranges::copy(reader.GetArray<float>(), category.box_weights.values().begin());
    category.usual_looks = reader.Get<PerAttribute>();
  }
  model.embeddings = GetWeights(reader);
  model.weights = GetWeights(reader);
  model.blind_weights = GetWeights(reader);
  model.blind_usual_looks = reader.Get<PerAttribute>();
  model.base_logits = reader.Get<PerAttribute>();
  model.mean_meaning = reader.GetArray<float>();
  return model;
}

const AttributeModel& ShippedAttributeModel() {
  static const AttributeModel model = DecodeAttributeModel(embedded::AttributeModel());
  return model;
}

}  // namespace wherein
