#pragma once

#include <array>
#include <functional>
#include <string>

#include "wherein/networks/engine.h"
#include "wherein/networks/layers.h"
#include "wherein/networks/weights.h"

namespace wherein {

enum class Precision : std::uint8_t {
  kFloat,    // bf16 where the CPU has it, else fp32.
  kInteger,  // Bytes wherever the shipped ranges allow.
};

struct NetworkOptions {
  WeightsOptions weights;
  Precision precision = Precision::kFloat;
  // For fitting ranges: is told the least, mean and greatest value of each channel of each site, on every run.
  std::function<void(const std::string& site, const Matrix& summary)> observer;
};

// A graph built from a file of weights, compiled once and kept in the user's cache folder.
class Network {
 public:
  Network(const std::string& name, WeightsFile file, const std::function<graph::Graph(Layers&)>& build,
          const NetworkOptions& options, const Monitor& monitor);

  const Safetensors& weights() const { return weights_; }
  std::vector<Matrix> Run(const std::vector<Feed>& inputs) const;

 private:
  Path path_;
  Safetensors weights_;
  decltype(NetworkOptions::observer) observer_;
  std::vector<std::string> observed_sites_;
  Engine engine_;
};

// How a network wants its pixels: (value / 255 - mean) / deviation.
struct PixelScale {
  std::array<float, 3> mean;
  std::array<float, 3> deviation;
};

inline constexpr PixelScale kImageNetScale{{0.485F, 0.456F, 0.406F}, {0.229F, 0.224F, 0.225F}};

// One row a square patch, after `blank_rows` of zeros: its red values, then its green, then its blue.
Matrix ToPatches(const Image& image, int side, const PixelScale& scale, int blank_rows = 0);

}  // namespace wherein
