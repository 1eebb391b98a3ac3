#include "wherein/search/sight.h"

#include <algorithm>

#include "wherein/scene/attributes.h"
#include "wherein/search/bits.h"

namespace wherein {
namespace {

// Codes know no colours, so every photo keeps its chance until it is looked at exactly.
constexpr float kPossible = 0.6F;
constexpr float kContrastScale = 50;

}  // namespace

void CodedSight::Leads(const Probe& probe, float hope, std::span<float> leads) const {
  const float context = probe.Product(codes_.back());
  for (std::size_t i = 0; i < leads.size(); ++i) {
    leads[i] = Lead(probe.Product(codes_[i]) + hope * probe.Noise(codes_[i]), context, codes_[i]);
  }
}

float CodedSight::WholePhoto(const Probe& probe, float hope) const {
  return PhotoConfidence(probe.Product(codes_.back()) + hope * probe.Noise(codes_.back()), codes_.back());
}

float CodedSight::Has(const WantedQuality& quality, const std::string& /*word*/, const Patch& patch) const {
  if (quality.phrase.empty()) return kPossible;
  auto contrast = std::ranges::find(contrasts_, &quality, &Contrast::quality);
  if (contrast == contrasts_.end()) {
    contrast = contrasts_.insert(contrasts_.end(), {&quality, Probe(quality.phrase), Probe(quality.noun)});
  }
  float sum = 0;
  int cells = 0;
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    const int shared = std::popcount(regions_[i].cells & patch.cells);
    if (2 * shared <= std::popcount(regions_[i].cells)) continue;
    sum += shared * (contrast->phrase.Product(codes_[i]) - contrast->noun.Product(codes_[i]));
    cells += shared;
  }
  // Never under a half: this only orders the photos that are then looked at exactly.
  return cells == 0 ? kPossible : 0.5F + 0.5F * Degree(kContrastScale * sum / cells);
}

bool ExactSight::Fits() const {
  const Perception& perception = pixels_.perception;
  return perception.embedding.size() == kEmbeddingSize &&
         std::ranges::all_of(regions_, [&](const RegionRow& row) { return row.region < perception.meaning.rows(); });
}

void ExactSight::Leads(const Probe& probe, float /*hope*/, std::span<float> leads) const {
  const float context = probe.Product(pixels_.perception.embedding);
  for (std::size_t i = 0; i < leads.size(); ++i) {
    leads[i] = Lead(probe.Product(pixels_.perception.meaning.Row(regions_[i].region)), context, codes_[i]);
  }
}

float ExactSight::WholePhoto(const Probe& probe, float /*hope*/) const {
  return PhotoConfidence(probe.Product(pixels_.perception.embedding), codes_.back());
}

float ExactSight::Has(const WantedQuality& quality, const std::string& word, const Patch& patch) const {
  const Perception& perception = pixels_.perception;
  Object object{.word = word};
  if (patch.object && *patch.object < pixels_.scene.objects.size()) {
    object.regions = pixels_.scene.objects[*patch.object].regions;
  }
  ForEachBit(patch.rows, [&](int row) { object.regions.push_back(regions_[row].region); });
  std::erase_if(object.regions, [&](RegionIndex region) { return region >= perception.regions.size(); });
  if (object.regions.empty()) return 0;
  if (!quality.phrase.empty()) {
    return AdjectiveProbability(PoolRegions(perception, perception.meaning, object.regions), quality.phrase,
                                quality.noun);
  }
  for (const RegionIndex region : object.regions)
    object.extent = Union(object.extent, perception.regions[region].extent);
  Scene scene{.objects = {object}};
  DescribeObjects(scene, perception, lexicon_);
  const std::vector<Attribute>& attributes = scene.objects.front().attributes;
  const auto found = std::ranges::find(attributes, quality.name, &Attribute::name);
  return found == attributes.end() ? 0 : found->confidence;
}

}  // namespace wherein
