#include "watcher.h"

namespace wherein::python {
namespace {

// Taking the GIL can wait for a busy Python thread, so it is not taken at every step.
constexpr auto kInterval = std::chrono::milliseconds(100);

}  // namespace

Monitor Watcher::monitor() {
  return {.on_progress = [this](const Progress& progress) { Report(progress); },
          .on_remark =
              [this](std::string_view text) {
                const std::scoped_lock lock(mutex_);
                CallPython([&] { listener_.attr("remark")(ToPython(text)); });
              },
          .should_stop = [this] { return Stopping(); }};
}

void Watcher::Rethrow() const {
  if (raised_) std::rethrow_exception(raised_);
}

void Watcher::CallPython(const std::function<void()>& call) {
  if (raised_) return;
  const nb::gil_scoped_acquire locked;
  try {
    call();
  } catch (const nb::python_error&) {
    raised_ = std::current_exception();
    stopping_ = true;
  }
}

void Watcher::Report(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  const bool finished = progress.total > 0 && progress.done == progress.total;
  if (progress.stage == stage_ && !finished && Clock::now() - last_report_ < kInterval) return;
  stage_ = progress.stage;
  last_report_ = Clock::now();
  CallPython([&] { listener_.attr("report")(stage_, progress.done, progress.total); });
}

// Python runs signal handlers only on its main thread, and the calling thread takes part in every parallel loop.
bool Watcher::Stopping() {
  if (std::this_thread::get_id() == caller_ && Clock::now() - last_check_ >= kInterval) {
    const std::scoped_lock lock(mutex_);
    CallPython([] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
    last_check_ = Clock::now();
  }
  return stopping_;
}

}  // namespace wherein::python
