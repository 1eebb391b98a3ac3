#pragma once

#include <numeric>
#include <vector>

namespace wherein {

// Numbers from zero, each alone until sets are joined.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) { std::ranges::iota(parents_, 0); }

  int Root(int item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  // The root of `keeper` stays a root.
  void Join(int keeper, int other) {
    const int root = Root(keeper);
    parents_[Root(other)] = root;
  }

 private:
  std::vector<int> parents_;
};

}  // namespace wherein
