#include "wherein/alignment/sightings.h"

#include <algorithm>

#include "wherein/model/detectors.h"

namespace wherein {
namespace {

// Weaker detections are noise, and there are many of them.
constexpr float kLeastScore = 0.1F;
// A detector that may be the wrong one for a word is heard only when it is this sure.
constexpr float kSpeaksUp = 0.5F;
constexpr float kUsualSense = 0.7F;
// A box's edge grazes regions that it does not mean. Eq. 7 counts any overlap; this is "any".
constexpr float kLeastCover = 0.2F;
// With no outline, a region this far inside a box is taken for part of the thing.
constexpr float kWellInside = 0.85F;

Sighting OfBuiltIn(const Perception& perception, int place, const RegionOverlap& overlap) {
  const Detection& detection = perception.detections[place];
  Sighting sighting{.detector = std::string(DetectorNames()[detection.detector]),
                    .built_in = detection.detector,
                    .box = detection.box,
                    .area = detection.box.Area(),
                    .score = detection.score,
                    .cover = overlap.Inside(detection.box)};
  for (const Region& region : perception.regions) sighting.member.push_back(region.detection == place ? 1 : 0);
  return sighting;
}

void AddOwn(const Label& label, const std::string& detector, const Perception& perception, const RegionOverlap& overlap,
            std::vector<Sighting>& sightings) {
  if (label.score_map.empty()) {
    Sighting sighting{.detector = detector,
                      .own = &label,
                      .box = label.box,
                      .area = label.box.Area(),
                      .shaped = !label.mask.empty(),
                      .score = label.score,
                      .cover = overlap.Inside(label)};
    for (const float share : sighting.cover) {
      sighting.member.push_back(share > (sighting.shaped ? 0.5F : kWellInside) ? 1 : 0);
    }
    sightings.push_back(std::move(sighting));
    return;
  }
  const std::vector<float> means = overlap.Means(ResizeLabels(label.score_map, perception.region_map.size()));
  for (std::size_t region = 0; region < means.size(); ++region) {
    if (means[region] / 255 < kLeastScore) continue;
    std::vector<float> only(means.size());
    only[region] = 1;
    const Extent& extent = perception.regions[region].extent;
    sightings.push_back({.detector = detector,
                         .own = &label,
                         .box = extent.box,
                         .area = extent.area,
                         .shaped = true,
                         .fragment = true,
                         .score = means[region] / 255,
                         .cover = only,
                         .member = only});
  }
}

}  // namespace

std::vector<Sighting> SightingsOf(const Photo& photo, const Perception& perception, const RegionOverlap& overlap,
                                  const Lexicon& lexicon, const Calibration& calibration) {
  std::vector<Sighting> sightings;
  for (int place = 0; place < perception.detections.size(); ++place) {
    if (perception.detections[place].score >= kLeastScore) sightings.push_back(OfBuiltIn(perception, place, overlap));
  }
  for (const Label& label : photo.labels) {
    if (label.kind != LabelKind::kDetection) continue;
    AddOwn(label, OwnDetectorName(lexicon.Canonical(label.word)), perception, overlap, sightings);
  }
  for (Sighting& sighting : sightings) {
    const int scale = ScaleOf(sighting.area);
    sighting.probability = calibration.Of(sighting.detector, sighting.shaped).Probability(scale, sighting.score);
    const bool unproven = sighting.built_in || !calibration.curves.contains(sighting.detector);
    const float surest = sighting.shaped ? 1 : calibration.pooled.Probability(scale, 1);
    sighting.strength = std::clamp(unproven ? sighting.score : sighting.probability / surest, 0.0F, 1.0F);
  }
  return sightings;
}

Wakened Wake(const Term& term, std::span<const Sighting> sightings, const Calibration& calibration) {
  Wakened wakened;
  const auto hear = [&](const Sighting& sighting) {
    wakened.sightings.push_back(&sighting);
    wakened.strongest = std::max(wakened.strongest, sighting.strength);
    wakened.undetected = calibration.Of(sighting.detector, sighting.shaped).undetected;
  };
  for (const DetectorMatch& match : term.profile.detectors) {
    const bool certain = match.share >= kUsualSense && match.relation != DetectorMatch::Relation::kBroader;
    if (certain) wakened.undetected = calibration.Of(DetectorNames()[match.detector]).undetected;
    for (const Sighting& sighting : sightings) {
      if (sighting.built_in == match.detector && (certain || sighting.strength >= kSpeaksUp)) hear(sighting);
    }
  }
  if (sightings.empty() || sightings.back().built_in) return wakened;
  std::vector<std::string> own{OwnDetectorName(term.key())};
  for (const std::string& ancestor : term.ancestors) own.push_back(OwnDetectorName(ancestor));
  for (const Sighting& sighting : sightings) {
    if (std::ranges::contains(own, sighting.detector)) hear(sighting);
  }
  return wakened;
}

std::vector<float> PoolDetections(const Wakened& wakened, int regions, Pooling pooling) {
  const float undetected = wakened.undetected.value_or(0);
  std::vector<float> pooled(regions, undetected);
  for (int region = 0; region < regions; ++region) {
    std::array<float, kScaleCount> sums{};
    std::array<float, kScaleCount> covers{};
    for (const Sighting* sighting : wakened.sightings) {
      const float cover = sighting->cover[region];
      if (pooling == Pooling::kMax && cover > kLeastCover) {
        pooled[region] = std::max(pooled[region], sighting->probability);
      }
      // Boxes come surest first. Eq. 6 would count twice what two of them cover, and pass one.
      const int scale = ScaleOf(sighting->area);
      const float fresh = std::min(cover, 1 - covers[scale]);
      sums[scale] += fresh * sighting->probability;
      covers[scale] += fresh;
    }
    for (int scale = 0; scale < kScaleCount && pooling == Pooling::kMean; ++scale) {
      pooled[region] = std::max(pooled[region], sums[scale] + (1 - covers[scale]) * undetected);
    }
  }
  return pooled;
}

}  // namespace wherein
