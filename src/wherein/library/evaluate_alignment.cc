#include "wherein/library/evaluate_alignment.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "wherein/library/align.h"
#include "wherein/library/align_state.h"
#include "wherein/library/align_truth.h"

namespace wherein {
namespace {

constexpr std::array<std::size_t, 3> kJargonExamples{0, 5, 20};

bool HeldOut(const JudgedPhoto& photo) { return IsHeldOut(photo.photo); }

MaskScores ScoreMasks(std::span<const JudgedPhoto> photos, const Aligner::Parts& parts, AlignmentOptions options,
                      const PhotoFilter& scored) {
  const std::vector<Scene> scenes = Trial(photos, parts.glossary, parts.parameters, options).AlignAll();
  return ScoreScenes(photos, scenes, parts.glossary.lexicon(), scored).masks;
}

std::vector<NamedScores> ScoreJargon(Library& library, std::vector<JudgedPhoto> photos, const Aligner::Parts& parts,
                                     const Monitor& monitor) {
  TagTruly(photos);
  std::vector<NamedScores> rows{{"true words, held-out half", ScoreMasks(photos, parts, parts.options, HeldOut)}};
  std::set<std::string> codes;
  for (const std::string& name : ClassFinder(photos, parts.glossary.lexicon()).classes()) {
    RenameClass(photos, name, *codes.insert(JargonCode(codes.size())).first);
  }
  PrepareWords(library, codes, monitor);
  for (const std::size_t count : kJargonExamples) {
    monitor.ThrowIfStopping();
    TagTruly(photos);
    GiveExamples(photos, count);
    rows.push_back({Format("codes, {} examples a word", count), ScoreMasks(photos, parts, parts.options, HeldOut)});
  }
  return rows;
}

double Percent(double share) { return Rounded(100 * share, 1); }

Json ToJson(const MaskScores& scores, Json json = Json::object()) {
  json["miou"] = Percent(scores.mean_iou);
  json["class_accuracy"] = Percent(scores.class_accuracy);
  json["pixel_accuracy"] = Percent(scores.pixel_accuracy);
  json["unjudged_labelled"] = Percent(scores.unjudged_labelled);
  return json;
}

Json ToJson(std::span<const NamedScores> rows) {
  Json json = Json::array();
  for (const NamedScores& row : rows) json.push_back(ToJson(row.scores, {{"name", row.name}}));
  return json;
}

}  // namespace

AlignmentEvaluation EvaluateAlignment(Library& library, const EvaluateAlignmentOptions& options,
                                      const Monitor& monitor) {
  const std::vector<JudgedPhoto> photos = LoadJudgedPhotos(library, options.truth, monitor);
  std::set<std::string> words;
  for (const JudgedPhoto& photo : photos) CollectWords(photo.photo, words);
  PrepareWords(library, words, monitor);
  const Aligner::Parts parts(library, StoredAlignmentOptions(library), LibraryParameters(*library.Connect()));
  const PhotoFilter scored = [&](const JudgedPhoto& photo) { return !options.held_out || HeldOut(photo); };

  AlignmentEvaluation evaluation{.photos = static_cast<std::size_t>(std::ranges::count_if(photos, scored)),
                                 .instances = options.truth.path.empty() || options.truth.format != ImportFormat::kPng};
  if (evaluation.photos == 0) Fail("None of the labelled photos is in the held-out half; label more of them");
  const std::vector<Scene> scenes = Trial(photos, parts.glossary, parts.parameters, parts.options).AlignAll();
  evaluation.scores = ScoreScenes(photos, scenes, parts.glossary.lexicon(), scored);
  AlignmentOptions alone = parts.options;
  alone.collection = false;
  evaluation.conditions.push_back({"each photo alone", ScoreMasks(photos, parts, alone, scored)});
  if (options.jargon) evaluation.conditions.append_range(ScoreJargon(library, photos, parts, monitor));
  if (options.tables && !words.empty())
    evaluation.tables = MakePaperTables(photos, parts.glossary, parts.parameters, scored, monitor);
  return evaluation;
}

Json ToJson(const AlignmentEvaluation& evaluation) {
  const ObjectScores& objects = evaluation.scores.objects;
  Json json = ToJson(evaluation.scores.masks, {{"photos", evaluation.photos}});
  for (std::size_t size = 0; size < kSizeNames.size(); ++size) {
    json["recall"][kSizeNames[size]] = {{"objects", objects.true_objects[size]},
                                        {"recall", Percent(objects.recall[size])}};
  }
  if (evaluation.instances) {
    json["mask_ap"] = Percent(objects.average_precision);
    json["mask_ap50"] = Percent(objects.average_precision_50);
  }
  json["calibration"] = {
      {"keyword", {{"objects", objects.keyword_objects}, {"error", Rounded(objects.keyword_calibration_error)}}},
      {"guessed", {{"objects", objects.guessed_objects}, {"error", Rounded(objects.guessed_calibration_error)}}}};
  json["conditions"] = ToJson(evaluation.conditions);
  json["table_1"] = ToJson(evaluation.tables.methods);
  json["table_2"] = Json::array();
  for (const DetectorGain& gain : evaluation.tables.detectors) {
    json["table_2"].push_back({{"detector", gain.detector},
                               {"photos", gain.photos},
                               {"baseline", ToJson(gain.baseline)},
                               {"fused", ToJson(gain.fused)}});
  }
  for (const auto& [name, iou] : evaluation.scores.masks.class_iou) json["iou"][name] = Percent(iou);
  return json;
}

}  // namespace wherein
