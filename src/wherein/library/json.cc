#include "wherein/library/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace wherein {

std::string ToText(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json ToJson(const Box& box, Size frame) {
  const Box pixels = ToPixels(box, frame);
  return Json::array({Rounded(pixels.x0, 2), Rounded(pixels.y0, 2), Rounded(pixels.x1, 2), Rounded(pixels.y1, 2)});
}

double Rounded(double value, int places) {
  const double scale = std::pow(10.0, places);
  return std::round(value * scale) / scale;
}

}  // namespace wherein
