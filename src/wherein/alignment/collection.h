#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/matrix.h"
#include "wherein/model/photo.h"

namespace wherein {

// Stands for a picture in every library, and orders pictures at random.
using PictureKey = std::uint64_t;
inline PictureKey KeyOf(const Photo& photo) { return photo.hash.value_or(Hash{}).high; }

// A photo that a word was learned from, and how far each of its regions was taken to show the word.
struct Teacher {
  static constexpr float kTargetUnit = 1.0F / 40;

  PictureKey picture = 0;
  std::vector<std::int8_t> targets;  // Empty if the photo had nothing to teach.
};

// Three columns by five rows over the frame.
inline constexpr int kPlaceCount = 15;
int PlaceOf(Point point);

// How a word usually is in the photos that it was learned from.
struct Habits {
  float photos = 0;        // How many they are.
  float labelled = 0;      // How many of them a person has labelled.
  float frequency = 0;     // The share of the library's photos that have the word.
  float own_response = 0;  // Of the word's regions to its look.
  float consistency = 0;   // The share of that which they get when their own photo is left out.
  float chance_scale = 1;  // From a response to a probability.
  float presence = 0;
  float trust = 0;  // The same, but one for jargon, which must be believed before it can be learned.
  // Means of kPeakOverRival, kWholeOverRival and kStrongest.
  float peak = 0;
  float whole = 0;
  float strongest = 0;
  float log_share = 0;                      // Of the photo that the word holds.
  float rest = 0;                           // Of the photo that no word holds.
  std::array<float, kPlaceCount> places{};  // The log of how much likelier it is there than anywhere.
  std::int32_t detector = -1;               // The built-in one whose masks it most often lies in,
  float detector_share = 0;                 // and how much of it does.
};

struct Neighbour {
  std::string word;
  float above = 0;  // One if the lesson's word is always above this one, and minus one if always below.
};

// What a collection has taught about one word.
struct Lesson {
  std::string spelling;  // As one of its photos has it.
  std::vector<Teacher> teachers;
  std::vector<float> look;  // Weights on a region's appearance. Empty if nothing was learned.
  Habits habits;
  std::vector<Neighbour> neighbours;
};

// What a library's photos teach each other: the paper's "similar regions share labels", in linear time. A word's look
// is a ridge regression from the appearance of regions to the belief that they show it.
struct Collection {
  // The inverse of XᵀX + λI over the regions of the background, a sample of all photos. All words share it.
  Matrix whitening;
  std::vector<PictureKey> background;  // In order.
  std::map<std::string, Lesson, std::less<>> lessons;
  // The words that are looked for in photos that lack them, with their looks scaled to a response of one.
  std::vector<std::string> guessable;
  Matrix guessable_looks;

  std::uint32_t photos = 0;         // When it was last fitted afresh.
  std::uint32_t changes = 0;        // Photos changed since.
  std::uint32_t most_teachers = 0;  // Of a rare word, besides labelled photos.

  // Null if there is no look for the word.
  const Lesson* Find(std::string_view key) const;

  // Sets `guessable` and its looks from the lessons.
  void ChooseGuessable();
};

// Looks are rounded to a byte a value. Decoding throws DamagedError.
std::string EncodeCollection(const Collection& collection);
Collection DecodeCollection(std::string_view bytes);

}  // namespace wherein
