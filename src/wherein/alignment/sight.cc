#include "wherein/alignment/sight.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "wherein/lexicon/everyday.h"
namespace wherein {
namespace {

// Words that match every region a little lose that advantage as more of the mean is taken away.
constexpr float kCentring = 0.75F;
constexpr float kLogitScale = 35;
// Higher listens only to the regions that look most alike.
constexpr float kLikenessScale = 10;

RegionGraph GraphOf(const Perception& perception, const Matrix& borders) {
  RegionGraph graph{.likeness = RowDots(perception.appearance, perception.appearance), .adjacent = borders};
  graph.alike = graph.joined = graph.likeness;
  for (const Region& region : perception.regions) {
    graph.extents.push_back(region.extent);
    graph.areas.push_back(region.extent.area);
    graph.detectors.push_back(region.detection ? perception.detections[*region.detection].detector : -1);
  }
  for (int region = 0; region < graph.size(); ++region) {
    const std::span<float> alike = graph.alike.Row(region);
    alike[region] = -1;
    for (float& cosine : alike) cosine *= kLikenessScale;
    Softmax(alike);
    const std::span<float> adjacent = graph.adjacent.Row(region);
    const float perimeter = std::max(std::ranges::fold_left(adjacent, 0.0F, std::plus()), 1.0F);
    for (float& length : adjacent) length /= perimeter;
    const std::span<float> joined = graph.joined.Row(region);
    const auto& detection = perception.regions[region].detection;
    for (int other = 0; other < graph.size(); ++other) {
      const bool same_mask = perception.regions[other].detection == detection;
      joined[other] =
          alike[other] * (adjacent[other] + (same_mask && detection ? 0.3F : 0.001F)) * (same_mask ? 1 : 0.1F);
    }
    const float total = std::ranges::fold_left(joined, 1e-30F, std::plus());
    for (float& weight : joined) weight /= total;
  }
  return graph;
}

template <std::size_t Count>
void FindMatches(std::span<const float> logits, std::array<EverydayMatch, Count>& best) {
  best.fill({.logit = std::numeric_limits<float>::lowest()});
  for (int word = 0; word < logits.size(); ++word) {
    if (logits[word] <= best.back().logit) continue;
    std::size_t place = Count - 1;
    for (; place > 0 && best[place - 1].logit < logits[word]; --place) best[place] = best[place - 1];
    best[place] = {word, logits[word]};
  }
  float total = 0;
  for (EverydayMatch& match : best) total += match.share = std::exp(match.logit - best.front().logit);
  for (EverydayMatch& match : best) match.share /= total;
}

}  // namespace

PhotoSight::PhotoSight(const Photo& photo, const Perception& perception, const Lexicon& lexicon,
                       const Parameters& parameters)
    : photo(photo),
      perception(perception),
      overlap(perception),
      graph(std::make_shared<RegionGraph>(GraphOf(perception, overlap.borders()))),
      sightings(SightingsOf(photo, perception, overlap, lexicon, parameters.calibration)),
      meaning(perception.meaning.rows() + 1, perception.meaning.columns()),
      matches(meaning.rows()) {
  for (int row = 0; row < meaning.rows(); ++row) {
    const std::span<const float> seen = row < graph->size() ? perception.meaning.Row(row) : perception.embedding;
    const std::span<const float> mean = parameters.mean_meaning;
    const float length =
        std::sqrt(Dot(seen, seen) - 2 * kCentring * Dot(seen, mean) + kCentring * kCentring * Dot(mean, mean));
    const float scale = kLogitScale / std::max(length, 1e-3F);
    AddScaled(meaning.Row(row), scale, seen);
    AddScaled(meaning.Row(row), -scale * kCentring, mean);
  }
  if (parameters.backdrop_looks.columns() == perception.appearance.columns()) {
    backdrops = RowDots(parameters.backdrop_looks, perception.appearance);
  }
  everyday = RowDots(meaning, EverydayEmbeddings());
  for (int row = 0; row < meaning.rows(); ++row) FindMatches(everyday.Row(row), matches[row]);
}

}  // namespace wherein
