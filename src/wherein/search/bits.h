#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wherein {

// Sets of small numbers, 64 to a word.

inline std::size_t WordsFor(std::size_t bits) { return (bits + 63) / 64; }
inline std::uint64_t BitOf(std::size_t number) { return std::uint64_t{1} << number % 64; }
inline bool HasBit(std::span<const std::uint64_t> set, std::size_t number) {
  return (set[number / 64] & BitOf(number)) != 0;
}

template <typename Visit>
void ForEachBit(std::uint64_t word, Visit visit) {
  for (; word != 0; word &= word - 1) visit(std::countr_zero(word));
}

template <typename Visit>
void ForEachBit(std::span<const std::uint64_t> set, Visit visit) {
  for (std::size_t i = 0; i < set.size(); ++i) {
    ForEachBit(set[i], [&](int bit) { visit(static_cast<std::uint32_t>(64 * i + bit)); });
  }
}

}  // namespace wherein
