#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/monitor.h"
#include "wherein/evaluation/segmentation.h"
#include "wherein/library/json.h"
#include "wherein/networks/weights.h"

namespace wherein {

struct EvaluateSegmentationOptions {
  Path photos;
  Path truth;  // Has STEM.png for a photo, or STEM_1.png and so on, one for each person who segmented it.
  WeightsOptions weights;
};

struct SegmenterEvaluation {
  std::string segmenter;  // "ward", "ncut" or "tiles".
  std::size_t photos = 0;
  double regions = 0;         // A photo.
  SegmentationScores scores;  // The mean over a photo's segmentations, then over photos.
};

// Perceives the photos with each segmenter, and scores the regions. Needs no library, and stores nothing.
std::vector<SegmenterEvaluation> EvaluateSegmentation(const EvaluateSegmentationOptions& options,
                                                      const Monitor& monitor = {});

Json ToJson(const SegmenterEvaluation& evaluation);

}  // namespace wherein
