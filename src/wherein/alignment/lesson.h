#pragma once

#include <span>
#include <vector>

#include "wherein/alignment/weighing.h"

namespace wherein {

// One photo of a word, as last weighed.
struct TeachingPhoto {
  PictureKey picture = 0;
  const Matrix* appearance = nullptr;
  const PhotoEvidence* evidence = nullptr;  // Null if the photo could not be read, or has the word only as an alias.
  const Matrix* beliefs = nullptr;
  float presence = 0;
  int claim = 0;
};

// Before any lesson, beliefs about a word that nothing knows are guesses, and words that share most of their photos
// would settle on each other's regions for good. So if such a word has labelled photos, this silences the others.
// Returns how many photos still teach.
std::size_t StartFromLabels(std::span<TeachingPhoto> examples);

// All but the habits that need the lesson's look (see JudgeConsistency) or the library's counts.
Lesson LearnLesson(std::span<const TeachingPhoto> examples, const Matrix& whitening);

// Sets the lesson's consistency from each teacher's responses to it, with that photo left out.
void JudgeConsistency(Lesson& lesson, std::span<const std::span<const float>> responses);

}  // namespace wherein
