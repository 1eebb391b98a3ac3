#include "wherein/evaluation/alignment_detectors.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "wherein/alignment/sightings.h"
#include "wherein/base/parallel.h"
#include "wherein/model/detectors.h"

namespace wherein {
namespace {

// From each detector that the set can judge to its classes.
using DetectorClasses = std::map<std::string, std::vector<std::string>>;

DetectorClasses ClassesOfDetectors(std::span<const JudgedPhoto> photos, const Lexicon& lexicon) {
  DetectorClasses classes;
  const ClassFinder finder(photos, lexicon);
  for (const std::string& name : finder.classes()) {
    for (const DetectorMatch& match : lexicon.Profile(name).detectors) {
      if (match.relation == DetectorMatch::Relation::kSame)
        classes[std::string(DetectorNames()[match.detector])].push_back(name);
    }
  }
  for (const JudgedPhoto& photo : photos) {
    for (const Label& label : photo.photo.labels) {
      if (label.kind != LabelKind::kDetection) continue;
      const std::string key = lexicon.Canonical(label.word);
      if (classes.contains(OwnDetectorName(key))) continue;
      for (const std::string& name : finder.classes()) {
        if (lexicon.Canonical(name) == key) classes[OwnDetectorName(key)].push_back(name);
      }
    }
  }
  return classes;
}

Grid<std::uint8_t> CellsOf(const Box& box, const Mask& mask, Size size) {
  return ToCells(mask.empty() ? ToMask(box, size) : mask, size);
}

Grid<std::uint8_t> CellsOf(const Sighting& sighting, const Grid<RegionIndex>& map) {
  if (!sighting.fragment)
    return CellsOf(sighting.box, sighting.own != nullptr ? sighting.own->mask : Mask(), map.size());
  Grid<std::uint8_t> cells(map.size());
  std::ranges::transform(map.cells(), cells.cells().begin(),
                         [&](RegionIndex region) { return sighting.member[region] > 0; });
  return cells;
}

void Include(Grid<std::uint8_t>& cells, const Grid<std::uint8_t>& more) {
  std::ranges::transform(cells.cells(), more.cells(), cells.cells().begin(), std::bit_or());
}

// Counts the cells whose value is `inside`, as shares of the photo.
void Count(const Grid<std::uint8_t>& cells, std::uint8_t inside, const Grid<std::uint8_t>& truth,
           DetectionOutcome& outcome) {
  for (const auto [cell, shows] : std::views::zip(cells.cells(), truth.cells())) {
    outcome.pixels += cell == inside ? 1 : 0;
    outcome.hits += cell == inside ? shows : 0;
  }
  outcome.pixels /= cells.size().Count();
  outcome.hits /= cells.size().Count();
}

std::vector<DetectionOutcome> JudgePhoto(const JudgedPhoto& photo, const DetectorClasses& classes,
                                         const Lexicon& lexicon) {
  const Grid<RegionIndex>& map = photo.perception->region_map;
  const std::vector<Sighting> sightings =
      SightingsOf(photo.photo, *photo.perception, RegionOverlap(*photo.perception), lexicon, {});
  std::vector<DetectionOutcome> outcomes;
  for (const auto& [detector, names] : classes) {
    const bool present =
        std::ranges::any_of(names, [&](const std::string& name) { return photo.classes.contains(name); });
    if (!present && !std::ranges::contains(sightings, detector, &Sighting::detector)) continue;
    Grid<std::uint8_t> truth(map.size());
    for (const Label& label : photo.labels) {
      if (std::ranges::contains(names, label.word)) Include(truth, CellsOf(label.box, label.mask, map.size()));
    }
    Grid<std::uint8_t> detected(map.size());
    for (const Sighting& sighting : sightings) {
      if (sighting.detector != detector) continue;
      const Grid<std::uint8_t> cells = CellsOf(sighting, map);
      Count(cells, 1, truth, outcomes.emplace_back(detector, sighting.shaped, ScaleOf(sighting.area), sighting.score));
      Include(detected, cells);
    }
    if (present) Count(detected, 0, truth, outcomes.emplace_back(detector));
  }
  for (DetectionOutcome& outcome : outcomes) outcome.held_out = IsHeldOut(photo.photo);
  return outcomes;
}

}  // namespace

std::vector<DetectionOutcome> JudgeDetections(std::span<const JudgedPhoto> photos, const Lexicon& lexicon) {
  const DetectorClasses classes = ClassesOfDetectors(photos, lexicon);
  std::vector<std::vector<DetectionOutcome>> outcomes(photos.size());
  ParallelFor(photos.size(), [&](std::size_t place) { outcomes[place] = JudgePhoto(photos[place], classes, lexicon); });
  return {std::from_range, outcomes | std::views::join};
}

Calibration FitCalibration(std::span<const DetectionOutcome> outcomes, const Calibration& before) {
  CalibrationTally tally;
  for (const DetectionOutcome& outcome : outcomes) {
    if (outcome.score) {
      tally.Add(outcome.detector, outcome.shaped, outcome.scale, *outcome.score, outcome.pixels, outcome.hits);
    } else {
      tally.AddUndetected(outcome.detector, outcome.pixels, outcome.hits);
    }
  }
  return tally.Finish(before);
}

Reliability MeasureReliability(std::span<const DetectionOutcome> outcomes, const Calibration* calibration) {
  std::array<ReliabilityBin, 10> sums{};
  double total = 0;
  for (const DetectionOutcome& outcome : outcomes) {
    if (!outcome.score) continue;
    const float predicted =
        calibration == nullptr
            ? *outcome.score
            : calibration->Of(outcome.detector, outcome.shaped).Probability(outcome.scale, *outcome.score);
    ReliabilityBin& bin = sums[std::min<std::size_t>(std::max(predicted, 0.0F) * sums.size(), sums.size() - 1)];
    bin.predicted += predicted * outcome.pixels;
    bin.observed += outcome.hits;
    bin.weight += outcome.pixels;
    total += outcome.pixels;
  }
  Reliability reliability;
  for (const ReliabilityBin& bin : sums) {
    if (bin.weight == 0) continue;
    reliability.bins.push_back({bin.predicted / bin.weight, bin.observed / bin.weight, bin.weight / total});
    reliability.error += std::abs(bin.predicted - bin.observed) / total;
  }
  return reliability;
}

}  // namespace wherein
