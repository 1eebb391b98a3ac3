#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "wherein/scene/relations.h"

namespace wherein {

// An object whose word has been given a number.
struct NumberedObject {
  int category = 0;
  Extent extent;
  float confidence = 1;
  std::uint32_t entry = 0;  // For the caller.
};

// All the instances of each category as one, with their mean confidence by area and the entry of the largest.
std::vector<NumberedObject> MergeByCategory(std::span<const NumberedObject> instances);

// What a collection usually shows: which categories occur together, and how they then lie (Wei et al., section 2).
class Priors {
 public:
  // Location priors are kept for these relations only.
  explicit Priors(std::vector<Relation> relations) : relations_(std::move(relations)) {}

  void AddPhoto(std::span<const NumberedObject> instances);

  // Photos with both categories; and those of them where the first is so related to the second.
  std::uint32_t Together(int a, int b) const;
  std::uint32_t Count(int a, Relation relation, int b) const;

  // Whether that relation holds more often than not.
  bool Usually(int a, Relation relation, int b) const { return 2 * Count(a, relation, b) > Together(a, b); }

  // An element of the relation's matrix: 1 where `holds` agrees with the prior, -1 where not, 0 within a category.
  int Agreement(int a, Relation relation, int b, bool holds) const;

  // Eq. 1, the log odds ratio of occurring together, with a half added to each of the four counts.
  float Correlation(int a, int b) const;

 private:
  const std::uint32_t* CountsOf(int a, int b) const;

  std::vector<Relation> relations_;
  std::uint32_t photos_ = 0;
  std::vector<std::uint32_t> photos_with_;
  // For each ordered pair, where its counts start: photos together, then one for each relation.
  std::unordered_map<std::uint64_t, std::size_t> pairs_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace wherein
