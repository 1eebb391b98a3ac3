#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "wherein/search/terms.h"

namespace wherein {

// A segment is searched in chunks of this many words of documents, so that all that is known of them stays in cache.
inline constexpr std::size_t kChunkWords = 64;
using ChunkBits = std::array<std::uint64_t, kChunkWords>;

// What the postings of one thing promise for one document.
struct Promise {
  float weight = 0;
  std::array<std::uint8_t, 4> centres{};
  std::uint32_t objects = 0;

  Box Centres() const {
    constexpr float kScale = 1.0F / UINT8_MAX;
    return {centres[0] * kScale, centres[1] * kScale, centres[2] * kScale, centres[3] * kScale};
  }
};

// Walks the postings of a set of terms, chunk by chunk.
class Sweep {
 public:
  Sweep(const Segment& segment, const TermSet& terms);

  // Moves on to the chunk that starts at this word of documents.
  void Advance(std::size_t first_word);

  // The chunk's documents that have any of the terms, and the best weight in each word of them.
  const ChunkBits& documents() const { return documents_; }
  float BestWeight(std::size_t word) const { return best_weights_[word]; }

  // Fills promises[64 × word + bit] for those of `wanted` that are in documents().
  void ReadPromises(const ChunkBits& wanted, std::span<Promise> promises) const;

  // Takes from `wanted` the documents where one of the terms is sure.
  void RemoveSure(ChunkBits& wanted) const;

 private:
  struct Cursor {
    std::span<const PostingBlock> chunk;
    std::span<const PostingBlock> rest;
    std::span<const Posting> postings;
    float closeness = 1;
  };

  template <typename Visit>
  void ForEachPosting(const ChunkBits& wanted, Visit visit) const;

  std::vector<Cursor> cursors_;
  ChunkBits documents_{};
  std::array<float, kChunkWords> best_weights_{};
};

}  // namespace wherein
