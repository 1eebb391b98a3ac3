#include "wherein/search/gatherer.h"

#include <algorithm>
#include <cmath>

#include "wherein/lexicon/spelling.h"
#include "wherein/scene/objects.h"

namespace wherein {
namespace {

// What is left of an object's weight when it plainly lacks an attribute. More than for a wrong layout, since
// attributes are the less certain.
constexpr float kLackingAttribute = 0.35F;
// The side of a square that has the area of the smallest large thing, and of the largest small one.
constexpr float kLargeSide = 0.387F;
constexpr float kSmallSide = 0.141F;
// The share of a place, or of the photo, that has to be plain to count as empty.
constexpr float kEmptyShare = 0.15F;
// Regions this far behind a word's best one, in logits, are still part of what it names.
constexpr float kLeadSpread = 1.25F;
// What is left of a guess's weight where someone who uses that keyword has tagged the photo without it.
constexpr float kUnlikelyGuess = 0.1F;
// Alignment's guesses have had the whole collection's evidence, so what regions alone suggest ranks after them.
constexpr float kRegionWeight = 0.35F;
// Standard errors by which an estimate favours a hit, so that few true ones are lost before they are looked at.
constexpr float kHope = 1.5F;

// Numbers for Candidate::object that no entry has.
constexpr std::uint32_t kFirstRegionObject = 1 << 24;
constexpr std::uint32_t kFirstOtherObject = 1 << 25;

// Regions whose boxes come this near are neighbours.
constexpr float kReach = 0.01F;

}  // namespace

Gatherer::Gatherer(const Plan& plan, const Segment& segment)
    : plan_(plan), segment_(segment), candidates_(plan.wanted.size()) {
  for (const Wanted& wanted : plan.wanted) {
    Bound& bound = things_.emplace_back(TermSet(segment, wanted.answers));
    for (const WantedQuality& quality : wanted.qualities) {
      bound.attributes.push_back(segment.FindTerm(TermKind::kAttribute, quality.name));
    }
  }
}

const Candidates& Gatherer::Gather(const DocumentView& view, const Sight* sight) {
  view_ = &view;
  sight_ = view.row->perceived ? sight : nullptr;
  looked_ = false;
  for (int thing = 0; thing < std::ssize(things_); ++thing) {
    std::vector<Candidate>& candidates = candidates_[thing];
    const Wanted& wanted = plan_.wanted[thing];
    candidates.clear();
    AddEntries(thing);
    if (wanted.anywhere) AddPlainArea(thing);
    if (sight_ != nullptr && !wanted.probes.empty() && !IsLabelled(thing)) {
      looked_ = true;
      if (plan_.query.things[thing].whole_photo) {
        AddWholePhoto(thing);
        continue;
      }
      for (std::uint32_t probe = 0; probe < wanted.probes.size(); ++probe) AddRegions(thing, probe);
    }
    if (wanted.tagged) DoubtGuesses(thing);
  }
  return candidates_;
}

void Gatherer::AddEntries(int thing) {
  std::vector<Candidate>& candidates = candidates_[thing];
  const TermSet& terms = things_[thing].terms;
  const bool plain = plan_.wanted[thing].qualities.empty();
  for (const Entry& entry : view_->entries) {
    const TermSet::Member* member = terms.Find(entry.term);
    if (member == nullptr || entry.kind == EntryKind::kRejected || (member->guesses_only && entry.Tagged())) continue;
    Candidate candidate{.extent = entry.extent.Unpack(),
                        .weight = member->closeness * PackedExtent::Fraction(entry.Weight()),
                        .confidence = entry.Confidence() * (member->guesses_only ? member->closeness : 1),
                        .object = entry.object,
                        .entry = static_cast<std::uint32_t>(&entry - view_->entries.data()),
                        .located = entry.Located(),
                        .sure = entry.Sure(),

                        .crowd = entry.kind == EntryKind::kCrowd};
    if (!plain) {
      Describe(thing, candidate,
               {.object = entry.object, .cells = view_->cells.empty() ? 0 : view_->cells[candidate.entry]});
    }
    if (candidates.empty() || candidates.back().object != candidate.object) {
      candidates.push_back(candidate);
    } else if (candidate.weight > candidates.back().weight) {
      candidate.sure = candidate.sure || candidates.back().sure;
      candidates.back() = candidate;
    } else {
      candidates.back().sure = candidate.sure || candidates.back().sure;
    }
  }
}

bool Gatherer::IsLabelled(int thing) const {
  return std::ranges::any_of(candidates_[thing], [&](const Candidate& candidate) {
    return candidate.located && (!plan_.wanted[thing].scenery || view_->entries[candidate.entry].Tagged());
  });
}

void Gatherer::DoubtGuesses(int thing) {
  const auto is_keyword = [](const Entry& entry) { return entry.Tagged() && entry.kind != EntryKind::kFolder; };
  const auto is_own = [&](const Candidate& one) { return one.entry < kNoEntry && view_->entries[one.entry].Tagged(); };
  // A guess may be just where a keyword that was not located is.
  const auto is_sought = [&](const Candidate& one) { return is_own(one) && !one.located; };
  if (std::ranges::any_of(candidates_[thing], is_sought) || std::ranges::none_of(view_->entries, is_keyword)) return;
  for (Candidate& candidate : candidates_[thing]) {
    if (is_own(candidate)) continue;
    candidate.weight *= kUnlikelyGuess;
    candidate.unlikely = true;
  }
}

bool Gatherer::IsRejected(int thing, const Box& box) const {
  return std::ranges::any_of(view_->entries, [&](const Entry& entry) {
    return entry.kind == EntryKind::kRejected && things_[thing].terms.Find(entry.term) != nullptr &&
           Intersection(entry.extent.Unpack().box, box).Area() > box.Area() / 2;
  });
}

// Neighbouring regions that the word fits make one object.
void Gatherer::AddRegions(int thing, std::uint32_t probe) {
  const std::span<const RegionRow> rows = view_->regions;
  std::array<float, 64> storage;
  const std::span<float> leads = std::span(storage).first(rows.size());
  sight_->Leads(plan_.wanted[thing].probes[probe], plan_.query.things[thing].absent ? 0 : kHope, leads);
  if (leads.empty()) return;
  for (float& lead : leads) lead += plan_.wanted[thing].head_starts[probe];
  const float best = std::ranges::max(leads);
  if (best < LeastLead()) return;
  std::uint64_t left = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (leads[i] >= best - kLeadSpread && !IsRejected(thing, rows[i].Unpack().box)) left |= BitOf(i);
  }
  while (left != 0) {
    Candidate candidate{.object = kFirstRegionObject + std::countr_zero(left), .entry = kNoEntry + probe};
    Patch patch;
    float lead = best - kLeadSpread;
    for (std::uint64_t reached = left & -left; reached != 0;) {
      const int row = std::countr_zero(reached);
      const Extent extent = rows[row].Unpack();
      left &= ~BitOf(row);
      reached &= ~BitOf(row);
      patch.rows |= BitOf(row);
      patch.cells |= rows[row].cells;
      candidate.extent = Union(candidate.extent, extent);
      lead = std::max(lead, leads[row]);
      ForEachBit(left, [&](int other) {
        reached |= AreNear(extent.box, rows[other].Unpack().box, kReach) ? BitOf(other) : 0;
      });
    }
    if (lead < LeastLead()) continue;
    candidate.confidence = LeadConfidence(lead);
    candidate.weight = kRegionWeight * Prominence(candidate.confidence, std::sqrt(candidate.extent.area));
    candidate.sure = candidate.confidence >= 0.5F;
    Describe(thing, candidate, patch);
    candidates_[thing].push_back(candidate);
  }
}

void Gatherer::AddWholePhoto(int thing) {
  const float confidence =
      sight_->WholePhoto(plan_.wanted[thing].probes.front(), plan_.query.things[thing].absent ? 0 : kHope);
  if (confidence == 0) return;
  candidates_[thing].push_back({.extent = Extent::Of(kWholeFrame),
                                .weight = confidence,
                                .confidence = confidence,
                                .object = kFirstOtherObject + thing,
                                .entry = kNoEntry,
                                .sure = confidence >= 0.5F});
}

void Gatherer::AddPlainArea(int thing) {
  constexpr int kSide = 8;
  Cells zone = UINT64_MAX;
  for (const Place place : plan_.query.things[thing].places) zone &= CellsOf(ZoneOf(place));
  Candidate candidate{.object = kFirstOtherObject + thing, .entry = kNoEntry};
  for (std::size_t cell = 0; cell < view_->plainness.size(); ++cell) {
    if ((zone & BitOf(cell)) == 0 || view_->plainness[cell] < 128) continue;
    const std::size_t row = cell / kSide;
    const Point corner{static_cast<float>(cell % kSide) / kSide, static_cast<float>(row) / kSide};
    candidate.extent =
        Union(candidate.extent, Extent::Of({corner.x, corner.y, corner.x + 1.0F / kSide, corner.y + 1.0F / kSide}));
  }
  Describe(thing, candidate, {.cells = UINT64_MAX});
  if (candidate.extent.area > 0) candidates_[thing].push_back(candidate);
}

void Gatherer::Describe(int thing, Candidate& candidate, const Patch& patch) {
  for (std::size_t quality = 0; quality < plan_.wanted[thing].qualities.size(); ++quality) {
    const float confidence = Confidence(thing, quality, candidate, patch);
    candidate.described = candidate.described && confidence >= 0.5F;
    // Plain area is what an "empty" thing ranks by.
    const bool ranks_alone = plan_.wanted[thing].qualities[quality].kind == WantedQuality::Kind::kPlain;
    candidate.weight *= ranks_alone ? confidence * confidence : std::lerp(kLackingAttribute, 1.0F, confidence);
  }
}

float Gatherer::Confidence(int thing, std::size_t index, const Candidate& candidate, const Patch& patch) {
  const WantedQuality& quality = plan_.wanted[thing].qualities[index];
  const float side = std::sqrt(candidate.extent.area);
  if (candidate.located) {
    if (quality.kind == WantedQuality::Kind::kLarge) return Degree((side - kLargeSide) / kLargeSide * 2);
    if (quality.kind == WantedQuality::Kind::kSmall) return Degree((kSmallSide - side) / kSmallSide * 2);
    if (quality.kind == WantedQuality::Kind::kPlain) return Degree(PlainMargin(plan_.query.things[thing], patch.cells));
  }
  const bool has_entry = candidate.entry < kNoEntry;
  if (has_entry) {
    const auto own =
        std::ranges::equal_range(view_->attributes, candidate.object, {},
                                 [](const AttributeEntry& attribute) -> std::uint32_t { return attribute.object; });
    for (const AttributeEntry& attribute : own) {
      if (attribute.term == things_[thing].attributes[index]) return attribute.confidence / 255.0F;
    }
    // The keyword itself may say so: "red car".
    const std::string_view spelling = segment_.Spelling(view_->entries[candidate.entry].term);
    if (spelling.size() > quality.name.size() && spelling.contains(' ') &&
        std::ranges::contains(SplitAtSpaces(Fold(spelling)), quality.name)) {
      return 1;
    }
  }
  if (sight_ == nullptr || !candidate.located || (has_entry && quality.phrase.empty())) return 0;
  looked_ = true;
  return sight_->Has(quality, plan_.query.things[thing].words.front(), patch);
}

// An empty thing is in a place when it leaves enough of that place plain, wherever its centre is.
float Gatherer::PlainMargin(const Thing& thing, Cells cells) const {
  if (view_->plainness.empty()) return -1;
  Cells zone = UINT64_MAX;
  for (const Place place : thing.places) zone &= CellsOf(ZoneOf(place));
  float plain = 0;
  ForEachBit(cells & zone, [&](int cell) { plain += view_->plainness[cell] / 255.0F; });
  return (plain / std::max(std::popcount(zone), 1) - kEmptyShare) / (1 - kEmptyShare);
}

}  // namespace wherein
