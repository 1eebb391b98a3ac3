#include "wherein/evaluation/alignment_training.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <random>
#include <ranges>

namespace wherein {
namespace {

// Adam's moments for some weights (Kingma and Ba 2015), with decoupled decay (Loshchilov and Hutter 2019).
class Optimiser {
 public:
  explicit Optimiser(std::size_t count) : mean_(count), square_(count) {}

  void Step(std::span<float> weights, std::span<float> gradient, float rate, float decay) {
    constexpr float kMeanMemory = 0.9F;
    constexpr float kSquareMemory = 0.99F;
    ++steps_;
    const float correction = std::sqrt(1 - std::pow(kSquareMemory, steps_)) / (1 - std::pow(kMeanMemory, steps_));
    for (std::size_t i = 0; i < weights.size(); ++i) {
      mean_[i] = kMeanMemory * mean_[i] + (1 - kMeanMemory) * gradient[i] + 1e-20F;
      square_[i] = kSquareMemory * square_[i] + (1 - kSquareMemory) * gradient[i] * gradient[i] + 1e-20F;
      weights[i] -= rate * (correction * mean_[i] / (std::sqrt(square_[i]) + 1e-6F) + decay * weights[i]);
      if (std::abs(weights[i]) < 1e-12F) weights[i] = 0;  // Denormal numbers are slow.
      gradient[i] = 0;
    }
  }

 private:
  std::vector<float> mean_;
  std::vector<float> square_;
  int steps_ = 0;
};

// Turns each logit into the loss's derivative by it, and returns the loss.
double Differentiate(std::span<float> logits, const Matrix& weights) {
  const int claims = weights.rows() - 1;
  const int regions = weights.columns();
  std::vector<float> column(claims + 1);
  double loss = 0;
  for (int region = 0; region < regions; ++region) {
    for (int claim = 0; claim < claims; ++claim)
      column[claim] = std::clamp(logits[claim * regions + region], -25.0F, 25.0F);
    column[claims] = 0;
    Softmax(column);
    float total = 0;
    for (int claim = 0; claim <= claims; ++claim) {
      total += weights(claim, region);
      if (weights(claim, region) > 0) loss -= weights(claim, region) * std::log(column[claim] + 1e-12F);
    }
    for (int claim = 0; claim < claims; ++claim) {
      const float slope = total * column[claim] - weights(claim, region);
      logits[claim * regions + region] = std::abs(slope) < 1e-9F ? 0 : slope;
    }
  }
  return loss;
}

double AddGradient(const Scorer& scorer, const Choices& choices, Scorer& gradient) {
  Matrix units = scorer.Activations(choices.inputs);
  Matrix output;
  output.AppendRow(scorer.output);
  Matrix slopes = RowDots(output, units);
  const double loss = Differentiate(slopes.values(), choices.weights);
  AddScaled(gradient.output, 1, Multiply(slopes, units).values());
  for (int row = 0; row < units.rows(); ++row) {
    const std::span<float> values = units.Row(row);
    values[0] = 1;
    for (std::size_t unit = 0; unit < values.size(); ++unit) {
      values[unit] = static_cast<float>(values[unit] > 0) * slopes(0, row) * scorer.output[unit];
    }
  }
  AddOuterProducts(gradient.hidden, choices.inputs, units);
  return loss;
}

}  // namespace

double Train(Scorer& scorer, std::span<const Choices> data, const TrainingOptions& options) {
  if (data.empty()) return 0;
  std::mt19937 random(options.seed);
  const int inputs = data.front().inputs.columns();
  if (scorer.hidden.rows() != inputs || scorer.hidden.columns() != options.units) {
    scorer = {Matrix(inputs, options.units), std::vector<float>(options.units)};
    std::normal_distribution<float> small(0, 0.08F);
    for (float& weight : scorer.hidden.values()) weight = small(random);
    for (float& weight : scorer.output) weight = small(random);
    scorer.output[0] = 1;
  }
  Scorer gradient{Matrix(inputs, options.units), std::vector<float>(options.units)};
  Optimiser hidden(gradient.hidden.values().size());
  Optimiser output(gradient.output.size());
  std::vector<std::size_t> order(data.size());
  std::ranges::iota(order, 0);
  double loss = 0;
  double weight = 0;
  for (const Choices& choices : data) weight = std::ranges::fold_left(choices.weights.values(), weight, std::plus());
  for (int epoch = 0; epoch < options.epochs; ++epoch) {
    std::ranges::shuffle(order, random);
    loss = 0;
    for (std::size_t done = 1; done <= order.size(); ++done) {
      loss += AddGradient(scorer, data[order[done - 1]], gradient);
      if (done % options.batch != 0 && done != order.size()) continue;
      const float progress = (epoch + static_cast<float>(done) / order.size()) / options.epochs;
      const float rate =
          options.rate * std::min(30 * progress, 1.0F) * (1 + std::cos(std::numbers::pi_v<float> * progress)) / 2;
      hidden.Step(scorer.hidden.values(), gradient.hidden.values(), rate, options.decay);
      output.Step(scorer.output, gradient.output, rate, options.decay);
    }
  }
  return loss / weight;
}

Scorer Average(std::span<const Scorer> scorers) {
  const int inputs = scorers.front().hidden.rows();
  const int units = scorers.front().hidden.columns();
  const int count = static_cast<int>(scorers.size());
  const int width = count * units;
  Scorer mean{Matrix(inputs, width), std::vector<float>(width)};
  // Only the first unit is linear, so it takes every scorer's.
  mean.output[0] = 1;
  for (const auto& [place, scorer] : std::views::enumerate(scorers)) {
    const std::size_t start = place * units + 1;
    AddScaled(std::span(mean.output).subspan(start, units - 1), 1.0F / count, std::span(scorer.output).subspan(1));
    for (int input = 0; input < inputs; ++input) {
      mean.hidden(input, 0) += scorer.hidden(input, 0) * scorer.output[0] / count;
      std::ranges::copy(scorer.hidden.Row(input).subspan(1), &mean.hidden(input, static_cast<int>(start)));
    }
  }
  return mean;
}

}  // namespace wherein
