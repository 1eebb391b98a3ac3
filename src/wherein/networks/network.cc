#include "wherein/networks/network.h"

#include "wherein/base/ids.h"

namespace wherein {
namespace {

// Raise this with any change to a graph, so that compiled copies are made again.
constexpr int kGraphVersion = 3;

CompiledCache CacheFor(const std::string& name, const NetworkOptions& options) {
  const bool integer = options.precision == Precision::kInteger;
  return {options.observer ? Path() : UserCacheFolder() / "compiled", integer ? name + "-int8" : name,
          Format("{} {}", kGraphVersion, integer ? ToHex(HashBytes(ShippedRanges())) : "")};
}

// Without VNNI, two products of a byte and a weight are summed in 16 bits, which only 7-bit weights never overflow.
// OpenVINO's matrix product of bytes is then no faster than that of floats, while its convolution is twice as fast.
IntegerStyle StyleForThisCpu() {
  return HasBfloat16() ? IntegerStyle{} : IntegerStyle{.weight_limit = 63, .strips = true};
}

}  // namespace

Network::Network(const std::string& name, WeightsFile file, const std::function<graph::Graph(Layers&)>& build,
                 const NetworkOptions& options, const Monitor& monitor)
    : path_(FetchWeights(file, options.weights, monitor)),
      weights_(path_),
      observer_(options.observer),
      engine_(
          CacheFor(name, options),
          [&] {
            VerifyWeights(file, path_);
            const bool integer = options.precision == Precision::kInteger;
            Layers layers(weights_, integer ? DecodeRanges(ShippedRanges()) : ActivationRanges(), StyleForThisCpu());
            graph::Graph graph = build(layers);
            if (!observer_) return graph;
            for (const auto& [site, summary] : layers.probes()) {
              observed_sites_.push_back(site);
              graph.outputs.push_back(summary);
            }
            return graph;
          },
          monitor) {}

std::vector<Matrix> Network::Run(const std::vector<Feed>& inputs) const {
  std::vector<Matrix> outputs = engine_.Run(inputs);
  const std::size_t results = outputs.size() - observed_sites_.size();
  for (std::size_t i = 0; i < observed_sites_.size(); ++i) observer_(observed_sites_[i], outputs[results + i]);
  outputs.resize(results);
  return outputs;
}

Matrix ToPatches(const Image& image, int side, const PixelScale& scale, int blank_rows) {
  Check(image.width() % side == 0 && image.height() % side == 0, "a picture of whole patches");
  std::array<std::array<float, 256>, 3> scaled{};
  for (int channel = 0; channel < 3; ++channel) {
    for (int value = 0; value < 256; ++value) {
      scaled[channel][value] = (value / 255.0F - scale.mean[channel]) / scale.deviation[channel];
    }
  }
  const int across = image.width() / side;
  const int area = side * side;
  Matrix patches(blank_rows + across * (image.height() / side), 3 * area);
  for (int y = 0; y < image.height(); ++y) {
    const Rgb* pixel = image.Row(y).data();
    for (int patch = 0; patch < across; ++patch) {
      float* out = &patches(blank_rows + y / side * across + patch, y % side * side);
      for (int x = 0; x < side; ++x, ++pixel) {
        out[x] = scaled[0][pixel->red];
        out[area + x] = scaled[1][pixel->green];
        out[2 * area + x] = scaled[2][pixel->blue];
      }
    }
  }
  return patches;
}

}  // namespace wherein
