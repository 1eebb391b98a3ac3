#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace wherein {

// A photo of one library. Never given to another photo.
enum class PhotoId : std::uint32_t {};

// 128 bits that stand for some bytes, the same on every machine.
struct Hash {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  auto operator<=>(const Hash&) const = default;
};

// Chain calls through `seed` to hash several pieces.
Hash HashBytes(std::string_view bytes, Hash seed = {});

std::string ToHex(Hash hash);

}  // namespace wherein
