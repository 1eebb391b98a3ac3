#include "wherein/search/filters.h"

namespace wherein {
namespace {

using Kind = Filter::Kind;

// Ratios of width to height.
constexpr double kLeastHorizontal = 1.05;
constexpr double kLeastPanorama = 2;

bool InRange(const Filter& filter, double value) { return value >= filter.least && value <= filter.most; }

bool HasSize(const Filter& filter, double width, double height) {
  switch (filter.kind) {
    case Kind::kWidth:
      return InRange(filter, width);
    case Kind::kHeight:
      return InRange(filter, height);
    case Kind::kMegapixels:
      return InRange(filter, width * height / 1e6);
    case Kind::kHorizontal:
      return width >= kLeastHorizontal * height;
    case Kind::kVertical:
      return height >= kLeastHorizontal * width;
    case Kind::kPanorama:
      return width >= kLeastPanorama * height;
    default:
      return width < kLeastHorizontal * height && height < kLeastHorizontal * width;
  }
}

}  // namespace

Filters::Filters(const Plan& plan, const Segment& segment) : filters_(plan.query.filters), segment_(segment) {
  for (std::size_t i = 0; i < filters_.size(); ++i) {
    terms_.push_back(filters_[i].kind == Kind::kFolder ? TermSet::Folders(segment, filters_[i].text)
                                                       : TermSet(segment, plan.filter_keywords[i]));
  }
}

bool Filters::Pass(std::uint32_t document) const {
  for (std::size_t i = 0; i < filters_.size(); ++i) {
    if (Holds(i, document) == filters_[i].negated) return false;
  }
  return true;
}

std::vector<const TermSet*> Filters::Required() const {
  std::vector<const TermSet*> required;
  for (std::size_t i = 0; i < filters_.size(); ++i) {
    const Filter& filter = filters_[i];
    if (!filter.negated && (filter.kind == Kind::kKeyword || filter.kind == Kind::kFolder))
      required.push_back(&terms_[i]);
  }
  return required;
}

bool Filters::Holds(std::size_t index, std::uint32_t document) const {
  const Filter& filter = filters_[index];
  const PhotoRow& row = segment_.Row(document);
  const auto has_term = [&] {
    return !terms_[index].members().empty() &&
           std::ranges::any_of(segment_.View(document).entries, [&](const Entry& entry) {
             return entry.Tagged() && terms_[index].Find(entry.term) != nullptr;
           });
  };
  switch (filter.kind) {
    case Kind::kKeyword:
    case Kind::kFolder:
      return has_term();
    case Kind::kYear:
    case Kind::kDate:
      return (row.taken != 0 && InRange(filter, row.taken)) || has_term();
    case Kind::kRating:
      return InRange(filter, row.rating == PhotoRow::kUnrated ? 0 : row.rating);
    default:
      return row.width > 0 && row.height > 0 && HasSize(filter, row.width, row.height);
  }
}

}  // namespace wherein
