#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "wherein/drawing/canvas.h"

namespace wherein {

// A part of a photo to point out.
struct Marking {
  std::string word;  // Decides the colour.
  std::string caption;
  std::vector<Polygon> outline;
  bool tentative = false;  // Drawn fainter, with a broken line.
};

// Gives a word the same colour in every picture, as far as words that are seen together can still be told apart.
class WordColours {
 public:
  Rgb Of(const std::string& word);

 private:
  std::map<std::string, std::size_t> chosen_;
};

// The size of the same shape with this longer side, be it larger or smaller.
Size ScaledTo(Size size, int longest);

// Draws the photo, or a plain ground if `pixels` is empty, into `frame`, and its markings over it.
void DrawMarked(Canvas& canvas, const Image& pixels, const Box& frame, std::span<const Marking> markings,
                WordColours& colours);

Image DrawOverlay(const Image& pixels, Size size, std::span<const Marking> markings);

}  // namespace wherein
