#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "wherein/base/matrix.h"
#include "wherein/lexicon/embeddings.h"

namespace wherein {

using CodeBits = std::array<std::uint64_t, kEmbeddingSize / 64>;

// An embedding in a bit a value: the signs of its difference from the usual one, after a random rotation. `scale`
// makes products with it unbiased (Gao and Long 2024, RaBitQ).
struct RegionCode {
  CodeBits signs{};
  float scale = 0;
  // Of a region: how well the everyday words fit it, which any other word must beat. Of a whole photo: its product
  // with the part that all text embeddings share.
  float level = 0;
};

// One for each row of Perception::meaning.
std::vector<RegionCode> CodeRegions(const Matrix& meaning);
RegionCode CodePhoto(std::span<const float> embedding);

// For each of EverydayWords(), the probability that it is the one for this embedding.
std::vector<float> EverydayProbabilities(std::span<const float> meaning);

// The cosine of two of EverydayWords(), without what all words share.
float EverydayLikeness(int a, int b);

// A text embedding made ready to meet many codes.
class Probe {
 public:
  explicit Probe(std::span<const float> text);

  // The product of an embedding with what is particular to this text: exact, and estimated from a code.
  float Product(std::span<const float> embedding) const { return Dot(embedding, direction_); }
  float Product(const RegionCode& code) const;

  // The standard error of that estimate.
  float Noise(const RegionCode& code) const { return noise_ * code.scale; }

 private:
  static constexpr int kPlanes = 4;

  std::vector<float> direction_;
  float usual_product_ = 0;
  float noise_ = 0;
  // The rotated direction is about lowest_ + step_ × a number whose bits are in the planes.
  std::array<CodeBits, kPlanes> planes_{};
  float lowest_ = 0;
  float step_ = 0;
  float sum_ = 0;
};

// By how much a text fits a region better than the everyday words do, in logits, from a Probe's products.
float Lead(float region_product, float photo_product, const RegionCode& region);

// Below this lead a region is no hit.
float LeastLead();

// The probability that a photo shows a word where its best region has this lead.
float LeadConfidence(float lead);

// The same for a text about the whole photo; zero where it is no hit.
float PhotoConfidence(float product, const RegionCode& photo);

}  // namespace wherein
