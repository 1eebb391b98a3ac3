#include "wherein/perception/options.h"

#include "wherein/base/error.h"

namespace wherein {

std::string PerceptionVersion(const PerceptionOptions& options) {
  return Format("{}{}", options.quality == PerceptionQuality::kFast ? "3-fast" : "2-full",
                options.segmenter == Segmenter::kWard ? "" : "-ncut");
}

}  // namespace wherein
