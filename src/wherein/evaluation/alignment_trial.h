#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "wherein/alignment/apply.h"
#include "wherein/evaluation/mask_scores.h"

namespace wherein {

// Some judged photos as a library of their own, in memory. It keeps references to what it is given.
class Trial {
 public:
  Trial(std::span<const JudgedPhoto> photos, const Glossary& glossary, const Parameters& parameters,
        const AlignmentOptions& options);

  Alignment Align(std::size_t photo) const;
  std::vector<Scene> AlignAll() const;

 private:
  std::span<const JudgedPhoto> photos_;
  Collection collection_;
  Model model_;
};

struct TrialScores {
  MaskScores masks;
  ObjectScores objects;
};

using PhotoFilter = std::function<bool(const JudgedPhoto&)>;

TrialScores ScoreScenes(std::span<const JudgedPhoto> photos, std::span<const Scene> scenes, const Lexicon& lexicon,
                        const PhotoFilter& scored, bool background = true);

// Gives each photo its true classes as keywords, and takes away its caption and all labels but detections.
void TagTruly(std::span<JudgedPhoto> photos);

// Renames a class in the keywords and the truth.
void RenameClass(std::span<JudgedPhoto> photos, const std::string& from, const std::string& to);

// A word that nothing knows, and another for each number.
std::string JargonCode(std::size_t number);

// Imports the true labels of each class in at most `count` of the photos that are not held out.
void GiveExamples(std::span<JudgedPhoto> photos, std::size_t count);

}  // namespace wherein
