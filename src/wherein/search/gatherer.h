#pragma once

#include <optional>
#include <vector>

#include "wherein/search/matcher.h"
#include "wherein/search/plan.h"
#include "wherein/search/sight.h"
#include "wherein/search/terms.h"

namespace wherein {

// Lists the objects of a document that may be each thing of a plan. For one segment and one thread.
class Gatherer {
 public:
  // What Candidate::entry is for one that has no entry, plus the place of the probe that found it.
  static constexpr std::uint32_t kNoEntry = UINT32_MAX - kMostDetails;

  Gatherer(const Plan& plan, const Segment& segment);

  const TermSet& TermsOf(int thing) const { return things_[thing].terms; }

  // Valid until the next call. Without a sight, only what the index has entries for.
  const Candidates& Gather(const DocumentView& view, const Sight* sight);

  // Whether the last call's candidates depend on the sight.
  bool looked() const { return looked_; }

 private:
  struct Bound {
    TermSet terms;
    std::vector<std::optional<TermId>> attributes;  // For each quality.
  };

  void AddEntries(int thing);
  bool IsLabelled(int thing) const;
  void DoubtGuesses(int thing);
  void AddRegions(int thing, std::uint32_t probe);
  void AddWholePhoto(int thing);
  void AddPlainArea(int thing);
  bool IsRejected(int thing, const Box& box) const;
  void Describe(int thing, Candidate& candidate, const Patch& patch);
  float Confidence(int thing, std::size_t index, const Candidate& candidate, const Patch& patch);
  float PlainMargin(const Thing& thing, Cells cells) const;

  const Plan& plan_;
  const Segment& segment_;
  std::vector<Bound> things_;
  Candidates candidates_;
  const DocumentView* view_ = nullptr;
  const Sight* sight_ = nullptr;
  bool looked_ = false;
};

}  // namespace wherein
