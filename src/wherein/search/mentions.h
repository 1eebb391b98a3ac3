#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "wherein/search/search_index.h"

namespace wherein {

// One word of one photo's scene: an object's, or a keyword that has no object.
struct Mention {
  enum class Kind : std::uint8_t { kLocated, kGuessed, kWaiting, kNotFound, kInvisible };

  PhotoId photo{};
  std::uint32_t spelling = 0;  // The number that the caller gave it.
  Kind kind = Kind::kLocated;
  // The rest is only of objects.
  bool alias = false;
  std::uint32_t object = 0;  // Its place in Scene::objects.
  float confidence = 0;

  bool HasObject() const { return kind <= Kind::kGuessed; }
};

// Gives a spelling any number, or none if it is not wanted. It may be asked about one spelling several times.
using SpellingNumbers = std::function<std::optional<std::uint32_t>(std::string_view spelling)>;

// Reads only the photos that have a wanted spelling. A photo's mentions come together, objects first.
void ForEachMention(const SearchIndex& index, const SpellingNumbers& number_of,
                    const std::function<void(const Mention&)>& visit);

}  // namespace wherein
