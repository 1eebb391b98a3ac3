#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/lexicon/lexicon.h"
#include "wherein/model/perception.h"
#include "wherein/model/photo.h"

namespace wherein {

// The class of what has been judged to be none of a set's words.
inline constexpr std::string_view kBackground = "background";

// How many of the photo's pixels in each region belong to something.
using RegionPixels = std::vector<float>;

// A perceived photo with its true labels, counted by region once so that scoring a scene costs almost nothing.
struct JudgedPhoto {
  Photo photo;
  std::shared_ptr<const Perception> perception;
  std::vector<Label> labels;
  std::vector<RegionPixels> label_pixels;
  std::map<std::string, RegionPixels, std::less<>> classes;
  RegionPixels pixels;    // All of each region.
  RegionPixels unjudged;  // Of no class.
};

// With `rest_is_background`, what no label covers has been judged too, as in a set of boxes or instances.
JudgedPhoto Judge(Photo photo, Perception perception, std::vector<Label> labels, bool rest_is_background);

// Half of any set, chosen by the picture's hash. Nothing that is shipped was fitted on these photos.
inline bool IsHeldOut(const Photo& photo) { return photo.hash && photo.hash->low % 2 == 1; }

// Finds the class of a set that a word stands for.
class ClassFinder {
 public:
  // It keeps a reference to `lexicon`.
  ClassFinder(std::span<const JudgedPhoto> photos, const Lexicon& lexicon);

  // Without the background.
  const std::vector<std::string>& classes() const { return classes_; }

  // The class with this spelling or meaning. Empty if there is none.
  const std::string& Same(const std::string& word);
  // The same, else the nearest class that the word is a kind of.
  const std::string& SameOrBroader(const std::string& word);

 private:
  const Lexicon& lexicon_;
  std::vector<std::string> classes_;
  std::map<std::string, std::string> by_meaning_;
  std::map<std::string, std::string> same_;
  std::map<std::string, std::string> broader_;
};

}  // namespace wherein
