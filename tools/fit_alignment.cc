// Fits src/wherein/alignment/parameters.bin: the detectors' curves, the looks of backdrops, and the scorers that weigh
// all evidence.
//
//     fit_alignment OUT ROUNDS (USE LIBRARY TRUTH)...
//
// Each LIBRARY has perceived the photos that the folder of masks TRUTH labels. USE is `all` to fit on all of them,
// `half` to fit on those that are not held out, or `none`; add `+rest` where what the masks leave out is none of their
// classes. Scores are printed for the photos that were not fitted on. With 0 ROUNDS, an existing OUT is only scored.

#include <cstdio>
#include <deque>
#include <set>

#include "alignment/backdrops.h"
#include "alignment/lessons.h"
#include "alignment/scenarios.h"
#include "wherein/base/parallel.h"
#include "wherein/evaluation/alignment_detectors.h"
#include "wherein/lexicon/embeddings.h"
#include "wherein/library/align_state.h"
#include "wherein/library/align_truth.h"

namespace wherein {
namespace {

// Fits that differ only in their seed score a point of mIoU apart, and their mean beats most of them.
constexpr unsigned kFits = 3;

struct Set {
  std::string name;
  bool unjudged_is_else = false;
  Photos photos;
  Photos fitting;
  bool halved = false;
};

struct Scenario {
  Photos photos;
  AlignmentOptions options{.guesses = false};
  float weight = 1;
  bool unjudged_is_else = false;
  bool for_confidence = false;
};

std::vector<Scenario> ScenariosOf(const Set& set, unsigned seed) {
  const Photos& photos = set.fitting;
  Tagger tagger(seed, false);
  const AlignmentOptions alone{.collection = false, .guesses = false};
  const auto some = [&] { return tagger.Sample(photos, 80); };
  std::vector<Scenario> scenarios{
      {.photos = photos, .weight = 2, .for_confidence = true},
      {.photos = tagger.Loosely(photos), .for_confidence = true},
      {.photos = tagger.WithSharedWords(photos), .weight = 0.7F},
      {.photos = tagger.Sparsely(photos), .weight = 0.5F, .for_confidence = true},
      {.photos = tagger.InJargon(photos, 1, false), .weight = 0.5F, .for_confidence = true},
      {.photos = tagger.Loosely(tagger.InJargon(some(), 0.3F, true), 0.2F), .weight = 0.5F},
      {.photos = tagger.Loosely(tagger.Sample(photos, 25), 0.3F)},
      {.photos = tagger.Loosely(some(), 0.3F), .options = alone, .for_confidence = true},
      {.photos = tagger.InJargon(some(), 0.8F, false), .options = alone, .weight = 0.3F},
      {.photos = some(), .options = {.fusion = Fusion::kNone, .guesses = false}, .weight = 0.7F},
      {.photos = tagger.Untagged(photos, 1), .options = {}, .for_confidence = true},
      {.photos = tagger.Untagged(tagger.InJargon(photos, 0.4F, false), 0.4F), .options = {}, .for_confidence = true}};
  for (Scenario& scenario : scenarios) {
    scenario.unjudged_is_else = set.unjudged_is_else;
  }
  return scenarios;
}

struct Gathered {
  std::deque<Scenario> scenarios;
  std::deque<Trial> trials;  // The cases refer to their lessons.
  std::vector<Case> keywords;
  std::vector<Case> guesses;
  std::vector<Choices> keyword_objects;
  std::vector<Choices> guessed_objects;
};

void GatherObjects(const JudgedPhoto& photo, const Alignment& alignment, bool guessed, ClassFinder& finder,
                   Gathered& gathered) {
  Matrix inputs;
  std::vector<float> answers;
  for (const auto& [object, row] : std::views::zip(alignment.scene.objects, alignment.object_inputs)) {
    if (object.source != (guessed ? Source::kGuessed : Source::kKeyword)) continue;
    const std::string& name = finder.Same(object.word);
    const std::optional<bool> right = IsRight(photo, object, name);
    if (!right || (guessed && name.empty())) continue;
    inputs.AppendRow(row);
    answers.push_back(*right ? 1 : 0);
  }
  if (answers.empty()) return;
  (guessed ? gathered.guessed_objects : gathered.keyword_objects).push_back(YesOrNo(std::move(inputs), answers, 1));
}

void Gather(const Scenario& scenario, const Glossary& glossary, const Parameters& parameters, Gathered& gathered) {
  const Trial& trial = gathered.trials.emplace_back(scenario.photos, glossary, parameters, scenario.options);
  ClassFinder finder(scenario.photos, glossary.lexicon());
  const bool guessing = scenario.options.guesses;
  for (std::size_t place = 0; place < scenario.photos.size(); ++place) {
    const JudgedPhoto& photo = scenario.photos[place];
    if (photo.photo.metadata.keywords.empty() != guessing) continue;
    Alignment alignment = trial.Align(place);
    if (scenario.for_confidence) GatherObjects(photo, alignment, guessing, finder, gathered);
    Labelling& labelling = guessing ? alignment.guesses : alignment.keywords;
    labelling.weighing = {};
    // A keyword that is no class was made up, so it is wrong everywhere. Such a guess may well be right.
    std::vector<std::optional<std::string>> classes;
    for (const WordClaim& claim : labelling.evidence.claims) {
      const std::string& name = finder.Same(claim.word);
      classes.push_back(guessing && name.empty() ? std::nullopt : std::optional(name));
    }
    Case made = MakeCase(std::move(labelling), photo, classes, scenario.unjudged_is_else);
    made.options = scenario.options;
    made.weight = scenario.weight;
    if (!made.judged.empty()) (guessing ? gathered.guesses : gathered.keywords).push_back(std::move(made));
  }
}

// Each step is trained on what the steps before it now give.
void TrainScorers(Scorers& scorers, std::span<const Case> cases, unsigned seed) {
  const auto choices = [&](const auto& make) {
    std::vector<Choices> data(cases.size());
    ParallelFor(cases.size(), [&](std::size_t place) {
      const Case& example = cases[place];
      data[place] =
          make(example, Weigh(example.labelling.evidence, example.labelling.recall, scorers, example.options));
    });
    return data;
  };
  const auto up_to = [](Input end) {
    return [end](const Case& example, const Weighing& weighing) { return RegionChoices(example, weighing, end); };
  };
  const double first = Train(scorers.first, choices(up_to(kFirstOdds)), {.epochs = 5, .seed = seed});
  const double presence =
      Train(scorers.presence, choices(PresenceChoices), {.units = 16, .epochs = 8, .decay = 0.2F, .seed = seed});
  const double second = Train(scorers.second, choices(up_to(kFinalOdds)), {.epochs = 5, .seed = seed});
  std::printf("%zu cases; losses %.4f, presence %.4f, %.4f\n", cases.size(), first, presence, second);
}

Gathered GatherAll(std::span<const Set> sets, const Glossary& glossary, const Parameters& parameters, unsigned seed,
                   bool for_confidence) {
  Gathered gathered;
  for (const Set& set : sets) {
    if (!set.fitting.empty()) gathered.scenarios.append_range(ScenariosOf(set, seed) | std::views::as_rvalue);
  }
  for (const Scenario& scenario : gathered.scenarios) {
    if (!for_confidence || scenario.for_confidence) Gather(scenario, glossary, parameters, gathered);
  }
  return gathered;
}

// Each round learns from collections that the scorers of the round before have aligned.
void FitWeighing(std::span<const Set> sets, const Glossary& glossary, unsigned rounds, Parameters& parameters) {
  std::vector<Parameters> fits(kFits, parameters);
  for (unsigned seed = 0; seed < kFits * rounds; ++seed) {
    Parameters& fit = fits[seed / rounds];
    const Gathered gathered = GatherAll(sets, glossary, fit, seed, false);
    TrainScorers(fit.keywords, gathered.keywords, seed);
    TrainScorers(fit.guesses, gathered.guesses, seed);
  }
  for (const auto side : {&Parameters::keywords, &Parameters::guesses}) {
    for (const auto step : {&Scorers::first, &Scorers::presence, &Scorers::second}) {
      const auto of_fit = [&](const Parameters& fit) { return fit.*side.*step; };
      parameters.*side.*step = Average(std::vector(std::from_range, fits | std::views::transform(of_fit)));
    }
  }
}

// To the objects that the finished weighing makes.
void FitConfidence(std::span<const Set> sets, const Glossary& glossary, Parameters& parameters) {
  const Gathered gathered = GatherAll(sets, glossary, parameters, 0, true);
  const auto fit = [](std::span<const Choices> objects) {
    std::vector<Scorer> fits(kFits);
    for (unsigned seed = 0; seed < kFits; ++seed) {
      Train(fits[seed], objects, {.units = 16, .epochs = 10, .batch = 16, .decay = 0.5F, .seed = seed});
    }
    return Average(fits);
  };
  parameters.keywords.confidence = fit(gathered.keyword_objects);
  parameters.guesses.confidence = fit(gathered.guessed_objects);
}

void FitBasics(std::span<const Set> sets, const Lexicon& lexicon, Parameters& parameters) {
  parameters.mean_meaning.assign(kEmbeddingSize, 0);
  std::vector<DetectionOutcome> outcomes;
  BackdropTally backdrops;
  float regions = 0;
  for (const Set& set : sets) {
    for (const JudgedPhoto& photo : set.fitting) {
      const Matrix& meaning = photo.perception->meaning;
      for (int row = 0; row < meaning.rows(); ++row) AddScaled(parameters.mean_meaning, 1, meaning.Row(row));
      regions += meaning.rows();
    }
    outcomes.append_range(JudgeDetections(set.fitting, lexicon));
    backdrops.Add(set.fitting, set.unjudged_is_else, lexicon);
  }
  for (float& value : parameters.mean_meaning) value /= regions;
  backdrops.Finish(parameters);
  parameters.calibration = FitCalibration(outcomes, {.pooled = FitCalibration(outcomes, {}).pooled});
}

void PrintScores(const Set& set, const Glossary& glossary, const Parameters& parameters) {
  const PhotoFilter scored = [&](const JudgedPhoto& photo) { return !set.halved || IsHeldOut(photo.photo); };
  const auto print = [&](const char* name, const Photos& photos, const AlignmentOptions& options) {
    const std::vector<Scene> scenes = Trial(photos, glossary, parameters, options).AlignAll();
    const auto [masks, objects] = ScoreScenes(photos, scenes, glossary.lexicon(), scored);
    std::printf("  %s %.1f/%.1f/%.0f/%.3f", name, 100 * masks.mean_iou, 100 * masks.pixel_accuracy,
                100 * masks.unjudged_labelled, objects.keyword_calibration_error + objects.guessed_calibration_error);
  };
  PixelTally ceiling;
  for (const JudgedPhoto& photo : set.photos | std::views::filter(scored)) ceiling.Add(photo, TrueRegionClasses(photo));
  std::printf("%s: ceiling %.1f", set.name.c_str(), 100 * ceiling.Scores().mean_iou);
  Tagger tagger(1, true);
  print("true", set.photos, {.guesses = false});
  print("loose", tagger.Loosely(set.photos, 1), {.guesses = false});
  print("shared", tagger.WithSharedWords(set.photos), {.guesses = false});
  print("alone", set.photos, {.collection = false, .guesses = false});
  print("codes", tagger.InJargon(set.photos, 1, false), {.guesses = false});
  print("untagged", tagger.Untagged(set.photos, 1), {});
  std::printf("\n");
  std::fflush(stdout);
}

Set LoadSet(std::string_view use, const Path& folder, const Path& truth) {
  Library library({.folder = folder, .create = false});
  Set set{.name = truth.filename(),
          .unjudged_is_else = use.ends_with("+rest"),
          .photos = LoadJudgedPhotos(library, {.format = ImportFormat::kPng, .path = truth}),
          .halved = use.starts_with("half")};
  TagTruly(set.photos);
  for (JudgedPhoto& photo : set.photos) {
    photo.photo.labels.clear();
    if (use.starts_with("all") || (set.halved && !IsHeldOut(photo.photo))) set.fitting.push_back(photo);
  }
  return set;
}

void Run(std::span<char*> arguments) {
  const Path out = arguments[1];
  const int rounds = std::stoi(arguments[2]);
  std::vector<Set> sets;
  for (const auto triple : arguments.subspan(3) | std::views::chunk(3))
    sets.push_back(LoadSet(triple[0], triple[1], triple[2]));

  // The first library keeps the words' embeddings for the next run.
  Library library({.folder = arguments[4], .create = false});
  std::set<std::string> words;
  for (const Words* list : {&kLooseWords, &kSharedWords, &kNames}) words.insert_range(*list);
  for (const Set& set : sets) {
    for (const auto& [place, name] : ClassFinder(set.photos, Lexicon()).classes() | std::views::enumerate) {
      words.insert({name, JargonCode(place)});
    }
  }
  PrepareWords(library, words, {});
  const Aligner::Parts parts(library, {}, {});

  Parameters parameters = rounds == 0 ? DecodeParameters(ReadFile(out)) : Parameters();
  if (rounds > 0) {
    FitBasics(sets, parts.glossary.lexicon(), parameters);
    FitWeighing(sets, parts.glossary, rounds, parameters);
    FitConfidence(sets, parts.glossary, parameters);
    WriteFile(out, EncodeParameters(parameters));
  }
  std::printf("mIoU / pixel accuracy / unjudged labelled / calibration error\n");
  for (const Set& set : sets) {
    if (set.fitting.size() < set.photos.size()) PrintScores(set, parts.glossary, parameters);
  }
}

}  // namespace
}  // namespace wherein

int main(int count, char** arguments) {
  if (count < 6 || count % 3 != 0) {
    std::fputs("usage: fit_alignment OUT ROUNDS (USE LIBRARY TRUTH)...\n", stderr);
    return 2;
  }
  try {
    wherein::Run({arguments, static_cast<std::size_t>(count)});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
