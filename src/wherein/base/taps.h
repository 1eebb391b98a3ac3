#pragma once

#include <algorithm>
#include <vector>

namespace wherein {

// The two source cells on either side of a target cell's centre, and the weight of the second.
struct Tap {
  int first;
  int second;
  float weight;

  int nearest() const { return weight < 0.5F ? first : second; }
};

// One for each target cell, where `from` cells along an axis become `to`.
inline std::vector<Tap> LinearTaps(int from, int to) {
  std::vector<Tap> taps(to);
  for (int i = 0; i < to; ++i) {
    const double position = std::clamp((i + 0.5) * from / to - 0.5, 0.0, from - 1.0);
    const int first = static_cast<int>(position);
    taps[i] = {first, std::min(first + 1, from - 1), static_cast<float>(position - first)};
  }
  return taps;
}

}  // namespace wherein
