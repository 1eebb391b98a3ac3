#include "wherein/alignment/apply.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "wherein/alignment/centres.h"
#include "wherein/alignment/guessing.h"
#include "wherein/scene/objects.h"

namespace wherein {
namespace {

// A detection this sure marks one thing, so that two of them are two objects.
constexpr float kMarksInstance = 0.5F;
// Guesses less sure than this only clutter a photo.
constexpr float kLeastGuessConfidence = 0.25F;
// A keyword's largest object may be very unsure, as small things are. Others need more, or they are stray regions.
constexpr float kLeastConfidence = 0.15F;
constexpr float kLeastExtraConfidence = 0.25F;
// A keyword that the photo may not show needs a surer object. Higher finds more tagging mistakes, and fewer faint
// things.
constexpr float kDoubtedPresence = 0.9F;
constexpr float kLeastDoubtedConfidence = 0.4F;
// A guess answers also to the words that came this near it: "forest" is "tree" too.
constexpr float kRunnerUpShare = 0.12F;

bool IsStuff(const Term& term) { return term.profile.kind.stuff > term.profile.kind.thing && term.Understood(); }

// The detections that tell one of a word's things from another.
std::vector<Instance> InstancesOf(const WordClaim& claim, std::span<const RegionIndex> regions, const PhotoSight& sight,
                                  const Model& model) {
  if (IsStuff(*claim.term)) return {};
  std::vector<const Sighting*> marks = Wake(*claim.term, sight.sightings, model.parameters.calibration).sightings;
  std::erase_if(marks, [](const Sighting* sighting) { return sighting->strength < kMarksInstance; });
  if (marks.empty()) {
    // Whatever the detector calls them, two llamas under two "sheep" masks are two llamas.
    std::map<int, float> areas;
    float total = 0;
    for (const RegionIndex region : regions) {
      areas[sight.graph->detectors[region]] += sight.graph->areas[region];
      total += sight.graph->areas[region];
    }
    for (const Sighting& sighting : sight.sightings) {
      if (sighting.built_in && sighting.strength >= kMarksInstance && areas[*sighting.built_in] > total / 2) {
        marks.push_back(&sighting);
      }
    }
  }
  std::vector<Instance> instances;
  for (const Sighting* mark : marks) {
    if (!mark->fragment) instances.push_back({mark->box, mark->cover, mark->member});
  }
  return instances;
}

std::vector<float> ObjectInputs(const Labelling& labelling, int claim, const Object& object, float word_area) {
  const RegionGraph& graph = *labelling.evidence.graph;
  std::vector<float> weights(graph.size());
  for (const RegionIndex region : object.regions) weights[region] = graph.areas[region] + 1e-6F;
  std::vector<float> inputs = labelling.weighing.inputs.Pool(claim, weights);
  inputs[kFinalOdds] = LogOdds(Dot(weights, labelling.weighing.beliefs.Row(claim)) / (object.extent.area + 1e-6F)) / 2;
  inputs[kObjectArea] = std::log(object.extent.area + 0.001F) / 2 + 1.5F;
  inputs[kShareOfWord] = object.extent.area / (word_area + 1e-6F);
  return inputs;
}

// Only stuff, whose names shade into each other. A thing that is a cow is not also a horse.
std::vector<std::string> RunnersUp(const Labelling& labelling, int winner, const Object& object) {
  const std::vector<WordClaim>& claims = labelling.evidence.claims;
  const auto belief = [&](int claim) {
    float sum = 0;
    for (const RegionIndex region : object.regions)
      sum += labelling.evidence.graph->areas[region] * labelling.weighing.beliefs(claim, region);
    return sum;
  };
  std::vector<std::string> words;
  for (int claim = 0; claim < claims.size() && claims[winner].term->scenery; ++claim) {
    if (claim != winner && claims[claim].term->scenery && belief(claim) > kRunnerUpShare * belief(winner))
      words.push_back(claims[claim].word);
  }
  return words;
}

float LeastConfidence(bool guessed, bool largest, float presence, const AlignmentOptions& options) {
  if (guessed) return kLeastGuessConfidence;
  if (!options.something_else) return 0;
  if (presence < kDoubtedPresence) return kLeastDoubtedConfidence;
  return largest ? kLeastConfidence : kLeastExtraConfidence;
}

void AddObjects(const Labelling& labelling, Source source, const PhotoSight& sight, const Model& model,
                Alignment& alignment) {
  const bool guessed = source == Source::kGuessed;
  const Scorer& scorer = (guessed ? model.parameters.guesses : model.parameters.keywords).confidence;
  for (int claim = 0; claim < labelling.evidence.claim_count(); ++claim) {
    std::vector<RegionIndex> regions;
    float area = 0;
    for (int region = 0; region < sight.graph->size(); ++region) {
      if (labelling.winners[region] != claim) continue;
      regions.push_back(region);
      area += sight.graph->areas[region];
    }
    if (regions.empty()) continue;
    const WordClaim& said = labelling.evidence.claims[claim];
    const std::span<const float> beliefs = labelling.weighing.beliefs.Row(claim);
    const std::size_t earlier_objects = alignment.scene.objects.size();
    bool largest = true;
    const std::vector<Instance> instances = InstancesOf(said, regions, sight, model);
    for (Object& object :
         SplitIntoObjects(regions, sight.perception.regions, sight.overlap.borders(), instances, IsStuff(*said.term))) {
      Matrix inputs;
      inputs.AppendRow(ObjectInputs(labelling, claim, object, area));
      object.confidence = Sigmoid(scorer.Logits(inputs).front());
      const float presence = labelling.weighing.presence[claim];
      if (object.confidence < LeastConfidence(guessed, std::exchange(largest, false), presence, model.options))
        continue;
      object.word = said.word;
      object.aliases = guessed ? RunnersUp(labelling, claim, object) : said.aliases;
      object.source = source;
      for (const RegionIndex region : object.regions) {
        if (!guessed) alignment.scene.region_confidence[region] = std::lround(255 * beliefs[region]);
      }
      alignment.scene.objects.push_back(std::move(object));
      alignment.object_inputs.emplace_back(std::from_range, inputs.values());
    }
    SettleCentres(std::span(alignment.scene.objects).subspan(earlier_objects), sight.perception.regions, beliefs);
  }
}

void AddLabels(const Photo& photo, const Model& model, Alignment& alignment) {
  const PhotoEvidence& evidence = alignment.keywords.evidence;
  for (std::uint32_t label = 0; label < photo.labels.size(); ++label) {
    if (!StandsAsObject(photo.labels, label)) continue;
    Object object = ObjectOfLabel(photo, label);
    const Term& term = model.glossary.Find(object.word);
    for (const WordClaim& claim : evidence.claims) {
      if (!claim.spoken) continue;
      if (claim.key == term.key() || std::ranges::contains(term.ancestors, claim.key)) {
        object.aliases.push_back(claim.word);
        object.aliases.append_range(claim.aliases);
      }
    }
    std::erase(object.aliases, object.word);
    for (int region = 0; region < evidence.graph->size(); ++region) {
      if (evidence.entered.labels[region] != label) continue;
      object.regions.push_back(region);
      alignment.scene.region_confidence[region] = 255;
    }
    alignment.scene.objects.push_back(std::move(object));
    alignment.object_inputs.emplace_back();
  }
}

KeywordOutcome OutcomeOf(std::string word, const Alignment& alignment, std::span<const Region> regions,
                         const Model& model) {
  KeywordOutcome outcome{.word = std::move(word), .state = KeywordState::kNotFound};
  const std::vector<WordClaim>& claims = alignment.keywords.evidence.claims;
  const Weighing& weighing = alignment.keywords.weighing;
  int likeliest = 0;
  for (int claim = 0; claim < claims.size(); ++claim) {
    if (!claims[claim].Names(outcome.word) || weighing.presence[claim] <= outcome.presence) continue;
    outcome.presence = weighing.presence[claim];
    likeliest = claim;
  }
  for (const Object& object : alignment.scene.objects) {
    const bool names = object.word == outcome.word || std::ranges::contains(object.aliases, outcome.word);
    if (!names || object.source == Source::kGuessed) continue;
    outcome.state = KeywordState::kLocated;
    if (object.label) outcome.presence = 1;
  }
  const Term& term = model.glossary.Find(outcome.word);
  if (outcome.state == KeywordState::kNotFound && SeemsInvisible(term, model.collection.Find(term.key()))) {
    outcome.state = KeywordState::kInvisible;
  }
  if (outcome.state == KeywordState::kNotFound && outcome.presence >= kLeastPresence) {
    outcome.hunch = HunchOf(regions, weighing.beliefs.Row(likeliest));
  }
  return outcome;
}

}  // namespace

Alignment Align(const Photo& photo, const Perception& perception, const Model& model) {
  if (perception.regions.empty()) return {.scene = SceneWithoutPixels(photo)};
  const PhotoSight sight(photo, perception, model.glossary.lexicon(), model.parameters);
  Recaller recaller(KeyOf(photo), perception.appearance);
  Alignment alignment{.keywords = LabelWithKeywords(sight, recaller, model)};
  alignment.guesses = LabelWithGuesses(sight, recaller, alignment.keywords, model);

  const Matrix& beliefs = alignment.keywords.weighing.beliefs;
  for (const float rest : beliefs.Row(beliefs.rows() - 1)) {
    alignment.scene.region_confidence.push_back(std::lround(255 * rest));
  }
  AddLabels(photo, model, alignment);
  AddObjects(alignment.keywords, Source::kKeyword, sight, model, alignment);
  AddObjects(alignment.guesses, Source::kGuessed, sight, model, alignment);
  for (std::string& word : SpokenWords(photo.metadata)) {
    alignment.scene.keywords.push_back(OutcomeOf(std::move(word), alignment, perception.regions, model));
  }
  return alignment;
}

}  // namespace wherein
