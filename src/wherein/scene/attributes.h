#pragma once

#include <span>
#include <string>
#include <vector>

#include "wherein/lexicon/lexicon.h"
#include "wherein/model/perception.h"
#include "wherein/model/scene.h"
#include "wherein/scene/attribute_model.h"
#include "wherein/scene/attribute_names.h"

namespace wherein {

// Adds to each object the attributes that it may well have (a confidence of kLeastAttributeConfidence or more), surest
// first, keeping those that it came with. Its word constrains them: a cow has no wheels, whatever it stands before.
// An object with no regions gets only its size, so `perception` may be empty.
void DescribeObjects(Scene& scene, const Perception& perception, const Lexicon& lexicon);

// Those under a half are kept for ranking; only the others are worth showing.
inline constexpr float kLeastAttributeConfidence = 0.25F;

struct Category {
  std::string word;
  float probability = 0;
};

struct Description {
  std::vector<Category> categories;   // Likeliest first.
  std::vector<Attribute> attributes;  // Surest first.
};

// Names and describes some regions jointly (Wei et al., section 2): each of the `candidates` gains or loses by how well
// the attributes seen suit it, and the attributes follow the categories that remain likely.
Description DescribeJointly(const Perception& perception, std::span<const RegionIndex> regions,
                            std::span<const Category> candidates, const Lexicon& lexicon);

// The probability that any other adjective fits an object, from its pooled `meaning` and the word embeddings of the
// phrase ("rusty boat") and of the noun alone ("boat").
float AdjectiveProbability(std::span<const float> meaning, std::span<const float> phrase, std::span<const float> noun);

}  // namespace wherein
