#pragma once

#include <span>
#include <string_view>

namespace wherein {

// What the built-in detectors find: COCO's 80 categories, in its order.
std::span<const std::string_view> DetectorNames();

}  // namespace wherein
