#include "wherein/library/align.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "wherein/alignment/apply.h"
#include "wherein/library/align_state.h"
#include "wherein/library/photos.h"

namespace wherein {
namespace {

float Share(float value) { return std::clamp(value, 0.0F, 1.0F); }

// The mean over an object's regions, by area.
float MeanOver(const Object& object, const RegionGraph& graph, std::span<const float> values) {
  float sum = 0;
  float area = 1e-9F;
  for (const RegionIndex region : object.regions) {
    sum += graph.areas[region] * values[region];
    area += graph.areas[region];
  }
  return sum / area;
}

std::vector<Evidence> Explain(const Object& object, const Labelling& labelling) {
  const PhotoEvidence& evidence = labelling.evidence;
  const RegionGraph& graph = *evidence.graph;
  const int claim = std::ranges::find(evidence.claims, object.word, &WordClaim::word) - evidence.claims.begin();
  if (claim == evidence.claim_count()) return {};
  std::vector<float> weights(graph.size());
  for (const RegionIndex region : object.regions) weights.at(region) = graph.areas.at(region) + 1e-6F;
  const std::vector<float> inputs = labelling.weighing.inputs.Pool(claim, weights);

  const float text = Sigmoid(2 * inputs[kTextOverRival]);
  std::vector<Evidence> reasons{
      {"text", text, text >= 0.5F ? "no everyday word describes it better" : "some everyday word describes it better"}};
  if (!evidence.detected[claim].empty()) {
    const float detected = MeanOver(object, graph, evidence.detected[claim]);
    reasons.push_back(
        {"detector", detected, Format("{:.0f}% of pixels detected like these show the word", 100 * detected)});
  }
  if (labelling.recall.lessons[claim] != nullptr) {
    const float photos = labelling.recall.other_photos[claim];
    reasons.push_back({"collection", Share(inputs[kResponseOverUsual] / 1.5F),
                       Format("how like the word it looks in {:.0f} other photo{}", photos, photos == 1 ? "" : "s")});
    const float context = Sigmoid(inputs[kUsualPlace] + inputs[kUsualOrder]);
    reasons.push_back(
        {"context", context, context >= 0.5F ? "it lies where the word usually does" : "an unusual place"});
  }
  if (std::ranges::max(evidence.colour.Row(claim)) > 0) {
    const float colour = std::exp(-MeanOver(object, graph, evidence.colour.Row(claim)));
    reasons.push_back(
        {"colour", colour, colour >= 0.5F ? "it has the colour named" : "it has little of the colour named"});
  }
  reasons.push_back(
      {"presence", labelling.weighing.presence[claim], "the chance that the photo shows the word at all"});
  return reasons;
}

}  // namespace

std::vector<std::vector<Evidence>> ExplainObjects(Library& library, PhotoId photo) {
  const Scene scene = GetScene(library, GetPhoto(library, photo));
  std::vector<std::vector<Evidence>> reasons(scene.objects.size());
  const std::optional<SeenPhoto> seen = LoadSeenPhoto(library, photo);
  if (!seen || scene.region_confidence.size() != seen->perception.regions.size()) return reasons;
  const Aligner aligner = StoredAligner(library);
  const Alignment alignment = Align(seen->photo, seen->perception, aligner.parts().model());
  for (std::size_t place = 0; place < reasons.size(); ++place) {
    const Object& object = scene.objects[place];
    if (object.label) continue;
    reasons[place] = Explain(object, object.source == Source::kGuessed ? alignment.guesses : alignment.keywords);
  }
  return reasons;
}

Json ToJson(const Evidence& evidence) {
  return {{"source", evidence.source}, {"support", Rounded(evidence.support)}, {"detail", evidence.detail}};
}

}  // namespace wherein
