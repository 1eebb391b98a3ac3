#include "wherein/library/evaluate_segmentation.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>

#include "wherein/base/parallel.h"
#include "wherein/perception/perceiver.h"
#include "wherein/photo/find.h"
#include "wherein/photo/picture.h"
#include "wherein/photo/png_values.h"

namespace wherein {
namespace {

struct SegmentedPhoto {
  Path path;
  std::vector<Path> truths;
};

std::vector<FoundFile> PicturesIn(const Path& folder) {
  FoundFiles found = FindPhotos(std::span(&folder, 1));
  if (!found.problems.empty()) Fail("{}: {}", found.problems.front().path.string(), found.problems.front().reason);
  return std::move(found.files);
}

std::vector<SegmentedPhoto> PairWithTruth(const EvaluateSegmentationOptions& options) {
  std::map<std::string, SegmentedPhoto> by_stem;
  for (const FoundFile& file : PicturesIn(options.photos)) {
    const auto [entry, fresh] = by_stem.try_emplace(file.path.stem().string(), file.path);
    if (!fresh) Fail("{} and {} would have the same truth", entry->second.path.string(), file.path.string());
  }
  for (const FoundFile& file : PicturesIn(options.truth)) {
    const std::string stem = file.path.stem().string();
    const auto photo = by_stem.find(by_stem.contains(stem) ? stem : stem.substr(0, stem.rfind('_')));
    if (photo != by_stem.end()) photo->second.truths.push_back(file.path);
  }
  std::vector<SegmentedPhoto> photos;
  for (auto& [stem, photo] : by_stem) {
    if (!photo.truths.empty()) photos.push_back(std::move(photo));
  }
  if (photos.empty()) {
    Fail("no photo in {} has a STEM.png or STEM_1.png in {}", options.photos.string(), options.truth.string());
  }
  return photos;
}

SegmenterEvaluation Evaluate(const std::string& name, const std::vector<SegmentedPhoto>& photos,
                             const std::function<Partition(const Picture&)>& segment, const Monitor& monitor) {
  std::vector<SegmentationScores> scores(photos.size());
  std::atomic<std::size_t> regions = 0;
  std::atomic<std::size_t> done = 0;
  const std::string stage = "Segmenting by " + name;
  ParallelFor(photos.size(), [&](std::size_t i) {
    monitor.ThrowIfStopping();
    const Partition found = segment(Picture::Read(photos[i].path));
    regions += std::ranges::max(found.cells()) + 1;
    std::vector<SegmentationScores> against_each;
    for (const Path& path : photos[i].truths) {
      const Partition truth = DecodePngValues(ReadFile(path), path.string()).values;
      if (truth.size() != found.size()) Fail("{} is not the size of {}", path.string(), photos[i].path.string());
      against_each.push_back(ScoreSegmentation(found, truth));
    }
    scores[i] = MeanScores(against_each);
    monitor.Report(stage, ++done, photos.size());
  });
  return {name, photos.size(), static_cast<double>(regions) / static_cast<double>(photos.size()), MeanScores(scores)};
}

Partition RegionsOf(const Picture& picture, const Perceiver& perceiver) {
  const Perception perception = perceiver.Perceive(picture.Decode(perceiver.LongestSide()));
  const Grid<RegionIndex> map = ResizeLabels(perception.region_map, picture.size());
  Partition partition(map.size());
  std::ranges::copy(map.cells(), partition.cells().begin());
  return partition;
}

}  // namespace

std::vector<SegmenterEvaluation> EvaluateSegmentation(const EvaluateSegmentationOptions& options,
                                                      const Monitor& monitor) {
  const std::vector<SegmentedPhoto> photos = PairWithTruth(options);
  std::vector<SegmenterEvaluation> evaluations;
  for (const auto& [name, segmenter] : {std::pair{"ward", Segmenter::kWard}, {"ncut", Segmenter::kNormalizedCuts}}) {
    const Perceiver perceiver({.segmenter = segmenter}, options.weights, monitor);
    const auto segment = [&](const Picture& picture) { return RegionsOf(picture, perceiver); };
    evaluations.push_back(Evaluate(name, photos, segment, monitor));
  }
  const int count = static_cast<int>(evaluations.front().regions);
  const auto tile = [count](const Picture& picture) { return Tiles(picture.size(), count); };
  evaluations.push_back(Evaluate("tiles", photos, tile, monitor));
  return evaluations;
}

Json ToJson(const SegmenterEvaluation& evaluation) {
  const SegmentationScores& scores = evaluation.scores;
  return {{"segmenter", evaluation.segmenter},
          {"photos", evaluation.photos},
          {"regions", Rounded(evaluation.regions, 1)},
          {"covering", Rounded(scores.covering)},
          {"rand_index", Rounded(scores.rand_index)},
          {"variation_of_information", Rounded(scores.variation)},
          {"ceiling", Rounded(scores.ceiling)},
          {"boundary_recall", Rounded(scores.boundary_recall)},
          {"boundary_precision", Rounded(scores.boundary_precision)}};
}

}  // namespace wherein
