#pragma once

#include <string>
#include <string_view>

#include "wherein/base/grid.h"

namespace wherein {

// From the colours of an ICC profile. A missing, damaged or grey profile changes nothing.
void ConvertToSrgb(Image& image, std::string_view profile);

// An ICC profile with these chromaticities, and sRGB's white and tone curve.
std::string ProfileOfPrimaries(Point red, Point green, Point blue);

}  // namespace wherein
