#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include "bindings.h"
#include "wherein/base/monitor.h"

namespace wherein::python {

// Passes one operation's progress and remarks to a wherein._listener.Listener, and stops the operation on Ctrl-C or
// when the listener raises.
class Watcher {
 public:
  explicit Watcher(nb::handle listener) : listener_(listener) {}

  Monitor monitor();

  // Throws what Python raised meanwhile, if anything.
  void Rethrow() const;

 private:
  using Clock = std::chrono::steady_clock;

  void CallPython(const std::function<void()>& call);
  void Report(const Progress& progress);
  bool Stopping();

  nb::handle listener_;
  const std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point last_check_ = Clock::now();  // Only the caller's thread uses it.
  std::atomic<bool> stopping_ = false;

  std::mutex mutex_;  // Guards the rest. Taken before the GIL, never after.
  std::exception_ptr raised_;
  std::string stage_;
  Clock::time_point last_report_;
};

// Returns work(monitor), run without the GIL.
template <typename Work>
auto Watched(nb::handle listener, const Work& work) {
  Watcher watcher(listener);
  std::optional<decltype(work(Monitor()))> result;
  try {
    const nb::gil_scoped_release unlocked;
    result.emplace(work(watcher.monitor()));
  } catch (const Cancelled&) {
    watcher.Rethrow();
    throw;
  }
  watcher.Rethrow();
  return std::move(*result);
}

// For quick work, which may still wait for the disk or a lock.
template <typename Work>
auto Unlocked(const Work& work) {
  const nb::gil_scoped_release unlocked;
  return work();
}

}  // namespace wherein::python
