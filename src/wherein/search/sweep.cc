#include "wherein/search/sweep.h"

#include <algorithm>

namespace wherein {

Sweep::Sweep(const Segment& segment, const TermSet& terms) {
  for (const TermSet::Member& member : terms.members()) {
    const Postings postings = segment.PostingsOf(member.term);
    cursors_.push_back({.rest = postings.blocks, .postings = postings.postings, .closeness = member.closeness});
  }
}

void Sweep::Advance(std::size_t first_word) {
  documents_ = {};
  best_weights_ = {};
  for (Cursor& cursor : cursors_) {
    std::size_t count = 0;
    for (const PostingBlock& block : cursor.rest) {
      const std::size_t word = block.number - first_word;
      if (word >= kChunkWords) break;
      documents_[word] |= block.documents;
      best_weights_[word] = std::max(best_weights_[word], cursor.closeness * PackedExtent::Fraction(block.best_weight));
      ++count;
    }
    cursor.chunk = cursor.rest.first(count);
    cursor.rest = cursor.rest.subspan(count);
  }
}

template <typename Visit>
void Sweep::ForEachPosting(const ChunkBits& wanted, Visit visit) const {
  for (const Cursor& cursor : cursors_) {
    for (const PostingBlock& block : cursor.chunk) {
      const std::size_t word = block.number % kChunkWords;
      ForEachBit(block.documents & wanted[word], [&](int bit) {
        const int before = std::popcount(block.documents & (BitOf(bit) - 1));
        visit(word, bit, cursor.postings[block.first_posting + before], cursor.closeness);
      });
    }
  }
}

void Sweep::ReadPromises(const ChunkBits& wanted, std::span<Promise> promises) const {
  ChunkBits filled{};
  ForEachPosting(wanted, [&](std::size_t word, int bit, const Posting& posting, float closeness) {
    Promise& promise = promises[64 * word + bit];
    const float weight = closeness * PackedExtent::Fraction(posting.best_weight);
    if ((filled[word] & BitOf(bit)) == 0) {
      filled[word] |= BitOf(bit);
      promise = {weight, posting.centres, posting.objects};
      return;
    }
    promise.weight = std::max(promise.weight, weight);
    promise.objects += posting.objects;
    for (int axis = 0; axis < 2; ++axis) {
      promise.centres[axis] = std::min(promise.centres[axis], posting.centres[axis]);
      promise.centres[axis + 2] = std::max(promise.centres[axis + 2], posting.centres[axis + 2]);
    }
  });
}

void Sweep::RemoveSure(ChunkBits& wanted) const {
  ForEachPosting(wanted, [&](std::size_t word, int bit, const Posting& posting, float /*closeness*/) {
    if (posting.sure) wanted[word] &= ~BitOf(bit);
  });
}

}  // namespace wherein
