#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "wherein/search/bits.h"
#include "wherein/search/segment.h"

namespace wherein {

// The terms of one segment that answer a word.
class TermSet {
 public:
  struct Member {
    TermId term = 0;
    float closeness = 1;
    bool guesses_only = false;
  };

  TermSet() = default;
  TermSet(const Segment& segment, std::span<const Answer> answers);

  // The folders with `name` as a run of whole names in their path, in any letter case.
  static TermSet Folders(const Segment& segment, std::string_view name);

  std::span<const Member> members() const { return members_; }

  const Member* Find(TermId term) const {
    if ((sieve_ & BitOf(term)) == 0) return nullptr;
    const auto found = std::ranges::lower_bound(members_, term, {}, &Member::term);
    return found != members_.end() && found->term == term ? &*found : nullptr;
  }

 private:
  void Add(const Member& member);

  std::vector<Member> members_;  // In order of term.
  std::uint64_t sieve_ = 0;
};

}  // namespace wherein
