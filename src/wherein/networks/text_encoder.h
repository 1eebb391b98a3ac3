#pragma once

#include <memory>
#include <span>
#include <string>

#include "wherein/base/matrix.h"
#include "wherein/base/monitor.h"
#include "wherein/networks/weights.h"

namespace wherein {

// The width of text embeddings, and of all that is compared with them.
inline constexpr int kMeaningWidth = 768;

// SigLIP 2's text network.
class TextEncoder {
 public:
  explicit TextEncoder(const WeightsOptions& weights = {}, const Monitor& monitor = {});
  TextEncoder(TextEncoder&& other) noexcept;
  TextEncoder& operator=(TextEncoder&& other) noexcept;
  ~TextEncoder();

  // One unit-length row a text, made on the allowed threads. Texts are UTF-8, and should be lower case, as the
  // network's were. Only their first 63 tokens count. Safe to call from many threads.
  Matrix Embed(std::span<const std::string> texts) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace wherein
