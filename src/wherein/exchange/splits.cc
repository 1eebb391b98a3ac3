#include "wherein/exchange/splits.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "wherein/base/bytes.h"
#include "wherein/base/matrix.h"
#include "wherein/base/parallel.h"

namespace wherein {
namespace {

constexpr int kBits = 1024;
// A cosine of 0.87. Cropped, mirrored, grey, small and blocky copies fall within it; more would chain unrelated photos.
constexpr int kNearDuplicateBits = 170;
// In each of the sorted orders, a picture is compared with this many after it. Up to that many, every pair is compared.
constexpr std::size_t kNeighbours = 64;
constexpr int kOrders = kBits / 32;

int Distance(const Fingerprint& a, const Fingerprint& b) {
  int distance = 0;
  for (std::size_t i = 0; i < a.size() && distance <= kNearDuplicateBits; ++i) distance += std::popcount(a[i] ^ b[i]);
  return distance;
}

class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::size_t Find(std::size_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  void Join(std::size_t a, std::size_t b) { parents_[Find(a)] = Find(b); }

 private:
  std::vector<std::size_t> parents_;
};

// Sorted by some of their bits, near-duplicates are likely neighbours; over many such orders, almost surely.
void JoinNearDuplicates(std::span<const SplitItem> items, Groups& groups) {
  std::vector<std::pair<std::uint32_t, std::size_t>> sorted;
  for (int order = 0; order < kOrders; ++order) {
    sorted.clear();
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (items[i].fingerprint) sorted.emplace_back((*items[i].fingerprint)[order / 2] >> (order % 2 * 32), i);
    }
    std::ranges::sort(sorted);
    std::vector<std::uint64_t> near(sorted.size());
    ParallelFor(sorted.size(), [&](std::size_t i) {
      for (std::size_t k = 0; k < kNeighbours && i + 1 + k < sorted.size(); ++k) {
        const int distance =
            Distance(*items[sorted[i].second].fingerprint, *items[sorted[i + 1 + k].second].fingerprint);
        if (distance <= kNearDuplicateBits) near[i] |= std::uint64_t{1} << k;
      }
    });
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      for (; near[i] != 0; near[i] &= near[i] - 1)
        groups.Join(sorted[i].second, sorted[i + 1 + std::countr_zero(near[i])].second);
    }
  }
}

Matrix Planes(int width) {
  Matrix planes(kBits, width);
  std::uint32_t count = 0;
  for (float& value : planes.values()) {
    ++count;
    value = (HashBytes(AsBytes<std::uint32_t>({&count, 1})).low & 1) != 0 ? 1 : -1;
  }
  return planes;
}

}  // namespace

Fingerprint FingerprintOf(std::span<const float> embedding) {
  thread_local Matrix planes;
  if (planes.columns() != embedding.size()) planes = Planes(embedding.size());
  Fingerprint fingerprint{};
  for (int bit = 0; bit < kBits; ++bit) {
    if (Dot(planes.Row(bit), embedding) > 0) fingerprint[bit / 64] |= std::uint64_t{1} << bit % 64;
  }
  return fingerprint;
}

std::vector<int> AssignSplits(std::span<const SplitItem> items, std::span<const double> shares, std::uint64_t seed) {
  Groups groups(items.size());
  JoinNearDuplicates(items, groups);
  struct Group {
    Hash lot{UINT64_MAX, UINT64_MAX};
    std::vector<std::size_t> members;
  };
  std::vector<Group> drawn(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    Group& group = drawn[groups.Find(i)];
    group.lot = std::min(group.lot, HashBytes(AsBytes(std::span(&items[i].identity, 1)), {0, seed}));
    group.members.push_back(i);
  }
  std::erase_if(drawn, [](const Group& group) { return group.members.empty(); });
  std::ranges::sort(drawn, {}, &Group::lot);

  // The smaller splits draw first, each taking the groups that fit. The first split has the rest.
  const double total = std::reduce(shares.begin(), shares.end());
  std::vector<int> splits(items.size());
  for (int split = shares.size() - 1; split > 0; --split) {
    const std::size_t wanted = std::max<std::size_t>(std::lround(items.size() * shares[split] / total), 1);
    std::size_t taken = 0;
    const auto take = [&](const Group& group) {
      for (const std::size_t member : group.members) splits[member] = split;
      taken += group.members.size();
    };
    const auto size = [](const Group& group) { return group.members.size(); };
    std::vector<Group> rest;
    for (Group& group : drawn) {
      const bool is_last = &group == &drawn.back() && rest.empty();
      taken + size(group) <= wanted && !is_last ? take(group) : rest.push_back(std::move(group));
    }
    if (taken == 0 && rest.size() > 1) {
      const auto smallest = std::ranges::min_element(rest, {}, size);
      take(*smallest);
      rest.erase(smallest);
    }
    drawn = std::move(rest);
  }
  return splits;
}

}  // namespace wherein
