#pragma once

#include <cstddef>

// What one request may ask for. openapi.yaml and docs/web.md state these.
namespace wherein::server {

inline constexpr std::size_t kMostJsonBytes = std::size_t{64} << 10;
inline constexpr std::size_t kMostUploadBytes = std::size_t{100} << 20;
inline constexpr std::size_t kMostResults = 1000;
inline constexpr std::size_t kMostOffset = 100'000;
inline constexpr std::size_t kMostShortlisted = 5000;
inline constexpr std::size_t kMostTextBytes = 500;  // Of a word or its description.
inline constexpr std::size_t kMostPictureSide = 4096;

}  // namespace wherein::server
