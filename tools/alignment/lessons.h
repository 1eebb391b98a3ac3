#pragma once

// Turns aligned photos and their truth into what the scorers are trained on.

#include <cmath>
#include <ranges>

#include "wherein/evaluation/alignment_training.h"
#include "wherein/evaluation/alignment_trial.h"
namespace wherein {

// One photo's keywords or guesses, with the answers.
struct Case {
  Labelling labelling;
  AlignmentOptions options;
  std::vector<int> judged;      // The claims whose truth is known.
  Matrix weights;               // As Choices has them, for those claims.
  std::vector<float> presence;  // Of those claims: one or zero.
  float weight = 1;
};

inline float Sum(std::span<const float> values) { return std::ranges::fold_left(values, 0.0F, std::plus()); }

// Small things count for more than their pixels, as they do for people and in a mean over classes.
inline void AddBalanced(std::span<float> weights, std::span<const float> pixels, float photo_pixels) {
  AddScaled(weights, 1 / (photo_pixels * std::pow(Sum(pixels) / photo_pixels + 0.01F, 0.4F)), pixels);
}

// `classes` gives each claim's class, or nothing where the truth cannot tell. With `unjudged_is_else`, what the truth
// leaves out is known to be none of its classes.
inline Case MakeCase(Labelling labelling, const JudgedPhoto& photo, std::span<const std::optional<std::string>> classes,
                     bool unjudged_is_else) {
  Case made{.labelling = std::move(labelling)};
  for (int claim = 0; claim < classes.size(); ++claim) {
    if (classes[claim]) made.judged.push_back(claim);
  }
  const int rest = static_cast<int>(made.judged.size());
  made.weights = Matrix(rest + 1, photo.pixels.size());
  made.presence.resize(rest);
  RegionPixels others = unjudged_is_else ? photo.unjudged : RegionPixels(photo.pixels.size());
  for (const auto& [name, pixels] : photo.classes) {
    const auto found = std::ranges::find_if(made.judged, [&](int claim) { return classes[claim] == name; });
    if (found != made.judged.end()) {
      AddBalanced(made.weights.Row(found - made.judged.begin()), pixels, Sum(photo.pixels));
      made.presence[found - made.judged.begin()] = 1;
    } else if (std::ranges::none_of(made.labelling.evidence.claims,
                                    [&](const WordClaim& claim) { return claim.Names(name); })) {
      AddScaled(others, 1, pixels);
    }
  }
  AddBalanced(made.weights.Row(rest), others, Sum(photo.pixels));
  return made;
}

// The inputs from `first_unknown` on are not yet known at this step.
inline Choices RegionChoices(const Case& example, const Weighing& weighing, Input first_unknown) {
  Choices choices{.weights = example.weights};
  const int regions = example.weights.columns();
  choices.inputs = Matrix(example.judged.size() * regions, kInputCount);
  for (int row = 0; row < choices.inputs.rows(); ++row) {
    const auto known = weighing.inputs.rows().Row(example.judged[row / regions] * regions + row % regions);
    std::ranges::copy(known.first(first_unknown), choices.inputs.Row(row).begin());
  }
  for (float& weight : choices.weights.values()) weight *= example.weight;
  return choices;
}

inline Choices YesOrNo(Matrix inputs, std::span<const float> answers, float weight) {
  Choices choices{std::move(inputs), Matrix(2, answers.size())};
  for (int place = 0; place < answers.size(); ++place) {
    choices.weights(0, place) = weight * answers[place];
    choices.weights(1, place) = weight * (1 - answers[place]);
  }
  return choices;
}

inline Choices PresenceChoices(const Case& example, const Weighing& weighing) {
  Matrix inputs;
  for (const int claim : example.judged) inputs.AppendRow(weighing.presence_inputs.Row(claim));
  return YesOrNo(std::move(inputs), example.presence, example.weight);
}

}  // namespace wherein
