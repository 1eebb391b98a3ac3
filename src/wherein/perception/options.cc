#include "wherein/perception/options.h"

#include "wherein/base/error.h"

namespace wherein {

std::string PerceptionVersion(const PerceptionOptions& options) {
  return Format("1-{}{}", options.quality == Quality::kFast ? "fast" : "full",
                options.segmenter == Segmenter::kWard ? "" : "-ncut");
}

}  // namespace wherein
