#include "wherein/lexicon/unlisted.h"

#include <algorithm>
#include <cmath>

#include "wherein/lexicon/embeddings.h"
#include "wherein/lexicon/everyday.h"

namespace wherein {
namespace embedded {
std::string_view WordKinds();
}

namespace {

// Cosines once what all words share is taken away. Translations mostly score 0.5 to 0.8, and mere associations, such
// as a make of camera with "camera", up to 0.45.
constexpr float kTranslationCosine = 0.47F;
// The linear model's answer at which a word is as likely visible as not, and how fast that changes. Words of other
// languages come out lower than the English that it was fitted on.
constexpr float kEvenVisibility = 0.42F;
constexpr float kVisibilitySharpness = 7;
// An embedding alone never settles the matter.
constexpr float kLeastVisible = 0.05F;
constexpr float kMostVisible = 0.92F;

struct CentredWords {
  std::vector<float> mean = std::vector<float>(kEmbeddingSize);
  Matrix rows = EverydayEmbeddings();

  CentredWords() {
    for (int row = 0; row < rows.rows(); ++row) AddScaled(mean, 1.0F / rows.rows(), rows.Row(row));
    for (int row = 0; row < rows.rows(); ++row) AddScaled(rows.Row(row), -1, mean);
    NormalizeRows(rows);
  }
};

float Predict(int row, std::span<const float> embedding) {
  const auto* weights = reinterpret_cast<const float*>(embedded::WordKinds().data()) + row * (kEmbeddingSize + 1);
  return Dot({weights, kEmbeddingSize}, embedding) + weights[kEmbeddingSize];
}

}  // namespace

std::optional<std::string_view> Translate(std::span<const float> embedding) {
  // "Hochzeit" is near "bride", but names an occasion.
  if (KindOfEmbedding(embedding).Visible() < 0.4F) return std::nullopt;
  static const CentredWords everyday;
  std::vector<float> centred(embedding.begin(), embedding.end());
  AddScaled(centred, -1, everyday.mean);
  Normalize(centred);
  std::optional<std::string_view> nearest;
  float best = kTranslationCosine;
  for (int row = 0; row < everyday.rows.rows(); ++row) {
    const float cosine = Dot(centred, everyday.rows.Row(row));
    if (cosine < best) continue;
    best = cosine;
    nearest = EverydayWords()[row].word;
  }
  return nearest;
}

KindPrior KindOfEmbedding(std::span<const float> embedding) {
  const float thing = Predict(0, embedding);
  const float stuff = Predict(1, embedding);
  const float logit = kVisibilitySharpness * (thing + stuff - kEvenVisibility);
  const float visible = std::clamp(1 / (1 + std::exp(-logit)), kLeastVisible, kMostVisible);
  const float stuff_share = std::clamp(stuff / std::max(thing + stuff, kEvenVisibility), 0.05F, 0.95F);
  return {visible * (1 - stuff_share), visible * stuff_share, 1 - visible};
}

}  // namespace wherein
