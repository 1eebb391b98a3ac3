#pragma once

#include <string>
#include <vector>

#include "wherein/networks/graph.h"
#include "wherein/networks/quantization.h"
#include "wherein/networks/safetensors.h"

namespace wherein {

// Multiplies each output by its factor.
Affine Scaled(Affine layer, std::span<const float> factors);

struct Convolution {
  Affine kernels;
  int side = 1;
  int stride = 1;
  int padding = 0;
};

// What a pre-norm transformer calls its parts, and how it is shaped.
struct TransformerLayout {
  std::string prefix;  // Followed by the number of the block.
  int heads;
  float epsilon;
  graph::Value (*activation)(const graph::Value&);
  std::string attention_norm, query, key, value, attention_out, mlp_norm;
  std::string attention_scale, mlp_scale;  // Empty where there is none.
};

// How layers that run on bytes are built, which depends on the CPU.
struct IntegerStyle {
  int weight_limit = 127;
  bool strips = false;  // Linear layers are convolutions over a picture one pixel high.
};

// The layers that all the networks share. Tokens are 1 × count × width, pictures 1 × channels × height × width.
// A `site` names an activation: the layers that read one that `ranges` lists run on bytes.
class Layers {
 public:
  using Value = graph::Value;

  // A summary of one site, for fitting its ranges.
  struct Probe {
    std::string site;
    Value summary;
  };

  Layers(const Safetensors& weights, ActivationRanges ranges, IntegerStyle style);

  const Safetensors& weights() const { return weights_; }
  const std::vector<Probe>& probes() const { return probes_; }

  Affine Read(const std::string& name) const;
  // With the division by the root of a head's width that attention needs.
  static Affine AsQuery(Affine layer, int heads);

  static Value Tokens(const Matrix& rows);
  static Value FloatLinear(const Value& x, const Affine& layer);
  Value Linear(const Value& x, const std::string& site, Affine layer);
  std::vector<Value> Linears(const Value& x, const std::string& site, std::span<const Affine> layers);
  Value Norm(const Value& x, const std::string& name, float epsilon) const;
  static Value Attend(const Value& queries, const Value& keys, const Value& values, int heads, int width);
  // NAME.fc1, the activation and NAME.fc2, whose outputs are multiplied by `factors` if there are any.
  Value Mlp(const Value& x, const std::string& name, Value (*activation)(const Value&),
            std::span<const float> factors = {});
  // The blocks from `first` up to, but without, `end`.
  Value Transformer(Value x, const TransformerLayout& layout, int first, int end);

  // Rounds a picture to bytes on one scale, if its site is listed. Convolutions take what this gives.
  Value RoundPicture(const Value& x, const std::string& site);
  Value Convolve(const Value& x, const Convolution& convolution) const;

 private:
  // As Linears, but takes and gives either tokens or strips.
  std::vector<Value> Project(const Value& x, const std::string& site, std::span<const Affine> layers);

  const Safetensors& weights_;
  ActivationRanges ranges_;
  IntegerStyle style_;
  std::vector<Probe> probes_;
};

}  // namespace wherein
