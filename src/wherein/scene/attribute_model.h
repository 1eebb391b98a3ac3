#pragma once

#include <array>
#include <bitset>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/matrix.h"
#include "wherein/model/perception.h"

namespace wherein {

inline constexpr int kLearnedCount = 64;

// A value for each of LearnedAttributeNames().
using PerAttribute = std::array<float, kLearnedCount>;

// Terms of a box's size, shape and place, which say much about the parts that show: a person cut off by the bottom of
// the photo has no feet.
using BoxTerms = std::array<float, 10>;

// `frame` gives the photo's shape.
BoxTerms TermsOf(const Box& box, Size frame);

// What the networks saw of one object.
struct Looks {
  BoxTerms box{};
  std::vector<float> meaning;  // In the space of text embeddings.
  Matrix region_meanings;
  std::vector<float> features;  // Empty for an example whose photo is not at hand.
};

Looks LooksOf(const Perception& perception, std::span<const RegionIndex> regions, const Box& box);

// The mean by area of some regions' rows of `meaning` or `appearance`, at unit length.
std::vector<float> PoolRegions(const Perception& perception, const Matrix& features,
                               std::span<const RegionIndex> regions);

// An attribute's logit is what its category and box lead one to expect, plus how the object differs in looks from
// others of its category. Matrices have a row for each attribute.
struct AttributeModel {
  struct Category {
    std::string word;
    Matrix box_weights;
    PerAttribute usual_looks{};  // The mean of Read plus `weights` times features.
  };

  std::vector<Category> categories;
  Matrix embeddings;  // Of the attributes' names.
  Matrix weights;
  // A second opinion that knows no category, and so can speak for or against one.
  Matrix blind_weights;
  PerAttribute blind_usual_looks{};
  PerAttribute base_logits{};
  std::vector<float> mean_meaning;

  // For each attribute, the logit in an object of `category` with this box, before looking.
  PerAttribute Expect(int category, const BoxTerms& box) const;

  // The text network's own opinion, which takes no examples: how well each name fits the region that it fits best.
  PerAttribute Read(const Looks& looks) const;

  // The chances after looking, for an object that is of each category with the chance given.
  PerAttribute Predict(std::span<const float> category_chances, const Looks& looks) const;

  // From looks alone.
  PerAttribute PredictBlind(const Looks& looks) const;

  // For each category, how much likelier it becomes for having the attributes that show.
  std::vector<float> Suitability(const Looks& looks) const;
};

// Each row of `weights` times `inputs`.
PerAttribute ForEachAttribute(const Matrix& weights, std::span<const float> inputs);

struct AttributeExample {
  int category = 0;
  std::bitset<kLearnedCount> attributes;
  Looks looks;
};

// The categories' part of a model. Boxes alone are enough for it, so it can learn from many more examples.
AttributeModel FitExpectations(std::span<const std::string> categories, const Matrix& attribute_embeddings,
                               std::span<const AttributeExample> examples);

// Adds the rest, from examples that have features.
AttributeModel FitLooks(AttributeModel model, std::span<const AttributeExample> examples);

std::string EncodeAttributeModel(const AttributeModel& model);
AttributeModel DecodeAttributeModel(std::string_view bytes);

// Made by `wherein evaluate attributes --save`.
const AttributeModel& ShippedAttributeModel();

}  // namespace wherein
