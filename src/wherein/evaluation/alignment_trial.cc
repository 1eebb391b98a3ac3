#include "wherein/evaluation/alignment_trial.h"

#include <algorithm>
#include <ranges>

#include "wherein/alignment/fit.h"
#include "wherein/base/parallel.h"

namespace wherein {

Trial::Trial(std::span<const JudgedPhoto> photos, const Glossary& glossary, const Parameters& parameters,
             const AlignmentOptions& options)
    : photos_(photos), model_{glossary, parameters, collection_, options} {
  Census census(glossary.lexicon());
  for (std::uint32_t place = 0; place < photos.size(); ++place) {
    Photo photo = photos[place].photo;
    photo.id = PhotoId{place};
    census.Add(photo);
  }
  const auto load = [&](PhotoId id) {
    const JudgedPhoto& judged = photos[static_cast<std::size_t>(id)];
    return std::optional(SeenPhoto{judged.photo, *judged.perception});
  };
  collection_ = DecodeCollection(EncodeCollection(FitCollection({census, load, glossary, parameters, options})));
}

Alignment Trial::Align(std::size_t photo) const {
  return wherein::Align(photos_[photo].photo, *photos_[photo].perception, model_);
}

std::vector<Scene> Trial::AlignAll() const {
  std::vector<Scene> scenes(photos_.size());
  ParallelFor(scenes.size(), [&](std::size_t photo) { scenes[photo] = Align(photo).scene; });
  return scenes;
}

TrialScores ScoreScenes(std::span<const JudgedPhoto> photos, std::span<const Scene> scenes, const Lexicon& lexicon,
                        const PhotoFilter& scored, bool background) {
  ClassFinder finder(photos, lexicon);
  PixelTally pixels;
  ObjectTally objects;
  for (const auto& [photo, scene] : std::views::zip(photos, scenes)) {
    if (!scored(photo)) continue;
    pixels.Add(photo, RegionClasses(photo, scene, finder), background);
    objects.Add(photo, scene, finder);
  }
  return {pixels.Scores(), objects.Scores()};
}

void TagTruly(std::span<JudgedPhoto> photos) {
  for (JudgedPhoto& judged : photos) {
    judged.photo.metadata = {.keywords = {std::from_range, judged.classes | std::views::keys}};
    std::erase(judged.photo.metadata.keywords, kBackground);
    std::erase_if(judged.photo.labels, [](const Label& label) { return label.kind != LabelKind::kDetection; });
  }
}

void RenameClass(std::span<JudgedPhoto> photos, const std::string& from, const std::string& to) {
  for (JudgedPhoto& judged : photos) {
    std::ranges::replace(judged.photo.metadata.keywords, from, to);
    for (Label& label : judged.labels) {
      if (label.word == from) label.word = to;
    }
    if (auto entry = judged.classes.extract(from)) judged.classes.emplace(to, std::move(entry.mapped()));
  }
}

std::string JargonCode(std::size_t number) {
  constexpr std::string_view kLetters = "qxzvkwj";
  return Format("{}{}{}", kLetters[number % 7], kLetters[number / 7 % 7], 10 + number);
}

void GiveExamples(std::span<JudgedPhoto> photos, std::size_t count) {
  std::map<std::string, std::size_t> given;
  for (JudgedPhoto& judged : photos) {
    if (IsHeldOut(judged.photo)) continue;
    for (const std::string& name : judged.classes | std::views::keys) {
      if (name == kBackground || ++given[name] > count) continue;
      judged.photo.labels.append_range(judged.labels |
                                       std::views::filter([&](const Label& label) { return label.word == name; }));
    }
  }
}

}  // namespace wherein
