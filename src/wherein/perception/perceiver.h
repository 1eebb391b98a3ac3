#pragma once

#include <memory>

#include "wherein/base/grid.h"
#include "wherein/base/monitor.h"
#include "wherein/model/perception.h"
#include "wherein/networks/weights.h"
#include "wherein/perception/options.h"

namespace wherein {

// Holds the three image networks, ready to run.
class Perceiver {
 public:
  explicit Perceiver(const PerceptionOptions& options = {}, const WeightsOptions& weights = {},
                     const Monitor& monitor = {});
  Perceiver(Perceiver&& other) noexcept;
  Perceiver& operator=(Perceiver&& other) noexcept;
  ~Perceiver();

  // Pictures need be decoded no larger than this.
  int LongestSide() const;

  // Takes one core. Safe to call from many threads.
  Perception Perceive(const Image& image) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace wherein
