#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wherein/search/query.h"

namespace wherein {

// Every hit of a higher tier ranks before any of a lower one.
enum class Tier : std::uint8_t {
  kNone,
  kLacking,  // Fewer than half of the things are missing.
  kPartial,  // All are there, but not all as asked.
  kFound,    // All is as asked, if an unlikely guess is right.
  kFull,
};

struct Grade {
  Tier tier = Tier::kNone;
  float merit = 0;  // The product of how well each thing and each link is met.

  auto operator<=>(const Grade&) const = default;
};

// An object of a photo that may be a thing of the query.
struct Candidate {
  Extent extent;
  float weight = 1;  // Up to one: how sure, how large, and how close in word and attributes.
  float confidence = 1;
  std::uint32_t object = 0;  // No two things may take the same.
  std::uint32_t entry = 0;   // For the caller.
  bool located = true;
  bool described = true;  // It has the thing's attributes.
  bool sure = true;       // Enough to rule a photo out, or to make a partial match.
  bool unlikely = false;  // A guess of a word that the person who tagged this photo left out.
  bool crowd = false;
};

// For each thing of a query.
using Candidates = std::vector<std::vector<Candidate>>;

struct Placement {
  static constexpr std::int32_t kMissing = -1;

  Grade grade;
  std::array<std::int32_t, kMostThings> chosen{};  // A place in each thing's candidates.
};

struct Verdict {
  std::vector<std::vector<int>> matched;  // For each thing, its candidates that count.
  std::vector<int> unmet_things;
  std::vector<int> unmet_links;
};

// Finds the best way to give a query's things to a photo's objects, by branch and bound. For one thread.
class Matcher {
 public:
  explicit Matcher(const Query& query);

  // The things that must be there, and how many of them a partial match may lack.
  std::span<const int> present() const { return order_; }
  int most_missing() const { return order_.empty() ? 0 : static_cast<int>(order_.size() - 1) / 2; }

  // Unset if none reaches `floor`. After a limit of steps it gives the best so far: see `gave_up`.
  std::optional<Placement> Match(const Candidates& candidates, Grade floor);
  bool gave_up() const { return gave_up_; }

  // The plain definition of a placement's grade, which Match maximises.
  Grade Judge(const Candidates& candidates, const Placement& placement);
  Verdict Explain(const Candidates& candidates, const Placement& placement);

  // No placement of every thing grades higher, given the product of their best weights and a box around each one's
  // centres.
  Grade Ceiling(double weights, std::span<const Box> centres) const;
  // The same, wherever they are.
  Grade Ceiling(double weights) const;
  // The same for a photo that lacks some things, from each thing's best weight, which is negative for those.
  Grade LackingCeiling(std::span<const float> weights, std::span<const Box> centres) const;

  // From 0 to 1, in the order of grades, and above a half for full matches.
  float Score(Grade grade) const;

 private:
  struct Factor;
  struct Option;
  using Chosen = std::array<std::int32_t, kMostThings>;

  void Prepare(const Candidates& candidates);
  const Candidate& CandidateOf(int thing, const Chosen& chosen) const { return (*candidates_)[thing][chosen[thing]]; }
  bool IsTaken(std::uint32_t object, int by_other_than, const Chosen& chosen) const;
  Factor Alone(int index, const Candidate& candidate) const;
  float LinkMargin(const Link& link, const Chosen& chosen) const;
  Factor Linked(const Link& link, const Chosen& chosen) const;
  bool LinkHoldsForCount(const Link& link, int counted, Chosen chosen);
  std::vector<int> Counted(int thing, Chosen chosen);
  Factor CountFactor(int thing, const Chosen& chosen);
  Factor AbsenceFactor(int thing, Chosen chosen);
  Factor Total(const Chosen& chosen, Verdict* verdict);
  bool CanWin(const Factor& bound) const;
  void Descend(std::size_t depth, int missing, const Factor& so_far);

  const Query& query_;
  std::vector<int> order_;
  std::vector<std::vector<Link>> links_at_;  // Those that the thing at each depth completes.
  std::vector<bool> placed_by_plainness_;
  double most_layout_ = 1;
  std::vector<double> most_links_from_;  // By depth.

  // Of the photo in hand.
  const Candidates* candidates_ = nullptr;
  std::vector<Extent> groups_;  // All of a thing's candidates as one.
  std::vector<std::vector<Option>> alone_;
  std::vector<std::vector<Option>> options_;
  std::vector<Option> best_from_;
  Chosen chosen_{};
  Placement best_;
  Grade floor_;
  std::int64_t steps_ = 0;
  std::int64_t last_step_ = 0;
  bool gave_up_ = false;
};

struct Matcher::Factor {
  double merit = 1;
  Tier tier = Tier::kFull;

  Factor operator*(const Factor& other) const { return {merit * other.merit, std::min(tier, other.tier)}; }
  bool Unmet() const { return tier < Tier::kFound; }
};

struct Matcher::Option {
  Factor factor;
  std::int32_t candidate = 0;
};

}  // namespace wherein
