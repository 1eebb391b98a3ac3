#include "cli/perception_options.h"

#include <CLI/CLI.hpp>

#include "cli/session.h"

namespace wherein {

void AddPerceptionOptions(CLI::App& command, PerceptionOptions& options) {
  const auto set_quality = [&options](const std::string& name) {
    options.quality = name == "full" ? PerceptionQuality::kFull : PerceptionQuality::kFast;
  };
  command
      .add_option_function<std::string>("--quality", set_quality, "full runs the networks as published, more slowly")
      ->check(CLI::IsMember({"fast", "full"}))
      ->group(kAdvanced);
  const auto set_segmenter = [&options](const std::string& name) {
    options.segmenter = name == "ncut" ? Segmenter::kNormalizedCuts : Segmenter::kWard;
  };
  command.add_option_function<std::string>("--segmenter", set_segmenter, "ncut is the paper's normalized cuts")
      ->check(CLI::IsMember({"ward", "ncut"}))
      ->group(kAdvanced);
}

}  // namespace wherein
