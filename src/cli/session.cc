#include "cli/session.h"

#include <CLI/CLI.hpp>
#include <atomic>
#include <cmath>
#include <csignal>
#include <mutex>

#include "wherein/base/parallel.h"

namespace wherein {
namespace {

std::atomic<bool> interrupted = false;

void OnInterrupt(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

bool Interrupted() {
  static std::once_flag installed;
  std::call_once(installed, [] {
    std::signal(SIGINT, OnInterrupt);
    std::signal(SIGTERM, OnInterrupt);
  });
  return interrupted;
}

}  // namespace

Box ParseBox(const std::string& text) {
  std::vector<float> numbers;
  for (const std::string& field : CLI::detail::split(text, ',')) {
    if (!CLI::detail::lexical_cast(CLI::detail::trim_copy(field), numbers.emplace_back())) numbers.back() = NAN;
  }
  if (numbers.size() != 4 || !std::isfinite(numbers[0] + numbers[1] + numbers[2] + numbers[3])) {
    Fail<UsageError>("a box is four numbers, X0,Y0,X1,Y1, not \"{}\"", text);
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

Session::Session() : monitor_{.on_progress = ShowProgress, .on_remark = Remark, .should_stop = Interrupted} {}

Session::~Session() = default;

CLI::App& Session::AddCommand(CLI::App& parent, const std::string& name, const std::string& description,
                              std::function<void()> run) {
  constexpr const char* kCommon = "Common";
  CLI::App& command = *parent.add_subcommand(name, description);
  command.add_option("--library", options_.folder, "The library (else $WHEREIN_LIBRARY, else in your data folder)")
      ->type_name("DIR")
      ->group(kCommon);
  command
      .add_option("--weights", options_.weights_folder, "Use the weights here, and download none ($WHEREIN_WEIGHTS)")
      ->type_name("DIR")
      ->group(kCommon);
  command.add_option("--threads", threads_, "Use at most this many cores (default: all)")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N")
      ->group(kCommon);
  command.add_flag("--json", json_, "Print results as JSON Lines")->group(kCommon);
  command.callback([this, run = std::move(run)] { WithThreads(threads_, run); });
  return command;
}

Library& Session::library() {
  options_.create = false;
  if (!library_) library_ = std::make_unique<Library>(options_);
  return *library_;
}

Library& Session::CreateLibrary() {
  options_.create = true;
  if (!library_) library_ = std::make_unique<Library>(options_);
  return *library_;
}

}  // namespace wherein
