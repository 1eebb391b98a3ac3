#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "wherein/base/box.h"

namespace wherein {

// Each result has one ToJson, declared beside it, which the command line, HTTP and Python share.
using Json = nlohmann::ordered_json;

// One line. Bytes of a file name that are not UTF-8 become U+FFFD.
std::string ToText(const Json& json);

// [x0, y0, x1, y1] in pixels of `frame`, to a hundredth.
Json ToJson(const Box& box, Size frame);

// The caller includes nlohmann/json.hpp.
template <typename Items, typename Convert, typename Array = Json>
Array ToJsonArray(const Items& items, Convert convert) {
  Array array = Array::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

template <typename Items>
auto ToJsonArray(const Items& items) {
  return ToJsonArray(items, [](const auto& item) { return ToJson(item); });
}

// To so many decimal places, so that JSON shows 0.8 and not 0.800000011920929.
double Rounded(double value, int places = 4);

}  // namespace wherein
