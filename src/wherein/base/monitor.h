#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "wherein/base/error.h"

namespace wherein {

struct Progress {
  std::string_view stage;  // For people: "Reading keywords".
  std::size_t done = 0;
  std::size_t total = 0;  // Zero when not yet known.
};

// How a long operation talks to its caller. Any of the three may be unset, and any thread may call them.
struct Monitor {
  std::function<void(const Progress&)> on_progress;
  std::function<void(std::string_view)> on_remark;
  std::function<bool()> should_stop;

  void Report(std::string_view stage, std::size_t done, std::size_t total) const {
    if (on_progress) on_progress({stage, done, total});
  }
  void Remark(std::string_view text) const {
    if (on_remark) on_remark(text);
  }
  bool Stopping() const { return should_stop && should_stop(); }
  void ThrowIfStopping() const {
    if (Stopping()) throw Cancelled();
  }
};

}  // namespace wherein
