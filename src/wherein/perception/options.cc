#include "wherein/perception/options.h"

#include "wherein/base/error.h"

namespace wherein {

std::string PerceptionVersion(const PerceptionOptions& options) {
  return Format("2-{}{}", options.quality == PerceptionQuality::kFast ? "fast" : "full",
                options.segmenter == Segmenter::kWard ? "" : "-ncut");
}

}  // namespace wherein
