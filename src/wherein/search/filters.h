#pragma once

#include <vector>

#include "wherein/search/plan.h"
#include "wherein/search/terms.h"

namespace wherein {

// A plan's filters, for the documents of one segment.
class Filters {
 public:
  Filters(const Plan& plan, const Segment& segment);

  bool Pass(std::uint32_t document) const;

  // Sets of terms of which a document that passes has one each.
  std::vector<const TermSet*> Required() const;

 private:
  bool Holds(std::size_t index, std::uint32_t document) const;

  std::span<const Filter> filters_;
  const Segment& segment_;
  std::vector<TermSet> terms_;  // For each filter.
};

}  // namespace wherein
