#include "wherein/search/matcher.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace wherein {
namespace {

// People judge a direction by one object, and also by where the bulk of its kind lies. This is the bulk's share.
constexpr float kGroupShare = 0.9F;
// The degree of what cannot be judged, and the merit of a thing that is missing.
constexpr float kUnknown = 0.4F;
constexpr double kMissingMerit = 0.1;
// An object counts if it is at least this share as sure as the surest of its kind.
constexpr float kCountedShare = 0.5F;
constexpr int kCrowdSize = 10;

// A step weighs one candidate. Once a query has spent its steps, each further photo gets little more than one descent.
constexpr std::int64_t kStepsInPhoto = 250'000;
constexpr std::int64_t kStepsInQuery = 10'000'000;

// Bounds multiply in another order than grades do, and centres round outwards by less than this.
constexpr double kRounding = 1 + 1e-9;
constexpr float kMarginRounding = 1e-5F;

float Blend(float own, float group) { return own + kGroupShare * (group - own); }

float CeilingDegree(float most_margin) { return Degree(most_margin + kMarginRounding); }

bool HasCentre(const Extent& group) { return group.area > 0; }

// Each next thing is the one most linked to those before it, so that links prune early.
std::vector<int> SearchOrder(const Query& query) {
  std::vector<int> order;
  for (int thing = 0; thing < std::ssize(query.things); ++thing) {
    if (!query.things[thing].absent) order.push_back(thing);
  }
  for (auto next = order.begin(); next != order.end(); ++next) {
    const auto ties = [&](int thing) {
      return std::ranges::count_if(query.links, [&](const Link& link) {
        return link.Mentions(thing) &&
               std::any_of(order.begin(), next, [&](int placed) { return link.Mentions(placed); });
      });
    };
    std::iter_swap(next, std::ranges::max_element(next, order.end(), {}, ties));
  }
  return order;
}

double MostLinkDegree(const Link& link, const Box& subject, const Box& object) {
  if (link.negated) return 1;
  return std::max(kUnknown, CeilingDegree(MostMargin(link.relation, subject, object)));
}

}  // namespace

Matcher::Matcher(const Query& query)
    : query_(query),
      order_(SearchOrder(query)),
      links_at_(order_.size()),
      most_links_from_(order_.size() + 1, 1),
      groups_(query.things.size()),
      alone_(order_.size()),
      options_(order_.size()),
      best_from_(order_.size() + 1) {
  for (const Thing& thing : query.things)
    placed_by_plainness_.push_back(std::ranges::contains(thing.attributes, kEmpty));
  for (const Link& link : query.links) {
    if (query.things[link.subject].absent) continue;
    std::size_t depth = order_.size() - 1;
    while (!link.Mentions(order_[depth])) --depth;
    links_at_[depth].push_back(link);
    for (std::size_t i = 0; i <= depth; ++i) most_links_from_[i] *= MostLinkDegree(link, kWholeFrame, kWholeFrame);
  }
  most_layout_ = std::min(Ceiling(1, std::vector(query.things.size(), kWholeFrame)).merit * (1 + 1e-6), 1.0);
}

Grade Matcher::Ceiling(double weights) const {
  return {Tier::kFull, static_cast<float>(weights * most_layout_ * kRounding)};
}

Grade Matcher::Ceiling(double weights, std::span<const Box> centres) const {
  Tier tier = Tier::kFull;
  const auto allow = [&](float most_margin) {
    if (most_margin + kMarginRounding <= 0) tier = Tier::kPartial;
    weights *= std::max(kUnknown, CeilingDegree(most_margin));
  };
  for (std::size_t depth = 0; depth < order_.size(); ++depth) {
    const int index = order_[depth];
    const Thing& thing = query_.things[index];
    if (!thing.places.empty() && !placed_by_plainness_[index]) {
      for (const Place place : thing.places) allow(MostMargin(place, centres[index]));
    }
    if (thing.box) allow(MostMargin(*thing.box, centres[index]));
    for (const Link& link : links_at_[depth]) {
      if (!link.negated) allow(MostMargin(link.relation, centres[link.subject], centres[link.object]));
    }
  }
  return {tier, static_cast<float>(weights * kRounding)};
}

Grade Matcher::LackingCeiling(std::span<const float> weights, std::span<const Box> centres) const {
  double merit = 1;
  for (std::size_t depth = 0; depth < order_.size(); ++depth) {
    merit *= std::max<double>(weights[order_[depth]], kMissingMerit);
    for (const Link& link : links_at_[depth]) {
      const bool lacking = weights[link.subject] < 0 || weights[link.object] < 0;
      merit *= lacking ? kUnknown : MostLinkDegree(link, centres[link.subject], centres[link.object]);
    }
  }
  return {Tier::kLacking, static_cast<float>(merit * kRounding)};
}

float Matcher::Score(Grade grade) const {
  constexpr std::array<std::pair<float, float>, 5> kRanges{
      {{0, 0}, {0, 0.2F}, {0.2F, 0.5F}, {0.501F, 0.65F}, {0.65F, 1}}};
  const auto [least, most] = kRanges.at(std::to_underlying(grade.tier));
  const std::size_t factors = std::max<std::size_t>(query_.things.size() + query_.links.size(), 1);
  return least + (most - least) * std::pow(grade.merit, 1.0F / factors);
}

void Matcher::Prepare(const Candidates& candidates) {
  candidates_ = &candidates;
  for (std::size_t thing = 0; thing < groups_.size(); ++thing) {
    Extent& group = groups_[thing] = {};
    for (const Candidate& candidate : candidates[thing]) {
      if (!candidate.located) continue;
      const float mass = (candidate.extent.area + 1e-6F) * candidate.weight;
      group.centre.x += mass * candidate.extent.centre.x;
      group.centre.y += mass * candidate.extent.centre.y;
      group.area += mass;
    }
    if (HasCentre(group)) group.centre = {group.centre.x / group.area, group.centre.y / group.area};
  }
}

bool Matcher::IsTaken(std::uint32_t object, int by_other_than, const Chosen& chosen) const {
  return std::ranges::any_of(order_, [&](int thing) {
    return thing != by_other_than && chosen[thing] >= 0 && CandidateOf(thing, chosen).object == object;
  });
}

Matcher::Factor Matcher::Alone(int index, const Candidate& candidate) const {
  const Thing& thing = query_.things[index];
  Factor factor{candidate.weight, !candidate.described ? Tier::kPartial
                                  : candidate.unlikely ? Tier::kFound
                                                       : Tier::kFull};
  const auto require = [&](float margin, float ranked_margin) {
    if (!candidate.located || margin <= 0) factor.tier = Tier::kPartial;
    factor.merit *= candidate.located ? Degree(ranked_margin) : kUnknown;
  };
  if (!thing.places.empty() && !placed_by_plainness_[index]) {
    for (const Place place : thing.places) {
      const float margin = Margin(place, candidate.extent);
      const bool by_group = IsDirection(place) && !thing.absent && HasCentre(groups_[index]);
      require(margin, by_group ? Blend(margin, Margin(place, groups_[index])) : margin);
    }
  }
  if (thing.box) {
    const float margin = Margin(*thing.box, candidate.extent);
    require(margin, margin);
  }
  return factor;
}

float Matcher::LinkMargin(const Link& link, const Chosen& chosen) const {
  const Candidate& subject = CandidateOf(link.subject, chosen);
  const auto margin_to = [&](const Candidate& object) {
    return link.relation == Relation::kBetween
               ? MarginBetween(subject.extent, object.extent, CandidateOf(link.second_object, chosen).extent)
               : Margin(link.relation, subject.extent, object.extent);
  };
  float margin = margin_to(CandidateOf(link.object, chosen));
  if (!link.negated) return margin;
  // "not on a horse" means on none of them.
  for (const Candidate& other : (*candidates_)[link.object]) {
    if (other.located && other.sure && other.object != subject.object) margin = std::max(margin, margin_to(other));
  }
  return -margin;
}

Matcher::Factor Matcher::Linked(const Link& link, const Chosen& chosen) const {
  for (const int thing : {link.subject, link.object, link.second_object}) {
    if (thing >= 0 && (chosen[thing] < 0 || !CandidateOf(thing, chosen).located)) return {kUnknown, Tier::kPartial};
  }
  const float margin = LinkMargin(link, chosen);
  const Extent& subjects = groups_[link.subject];
  const Extent& objects = groups_[link.object];
  const bool by_group = IsDirection(link.relation) && !link.negated && !query_.things[link.subject].absent &&
                        HasCentre(subjects) && HasCentre(objects) && subjects.centre != objects.centre;
  return {Degree(by_group ? Blend(margin, Margin(link.relation, subjects, objects)) : margin),
          margin > 0 ? Tier::kFull : Tier::kPartial};
}

// In "two dogs on two sofas", a dog on any of the sofas counts.
bool Matcher::LinkHoldsForCount(const Link& link, int counted, Chosen chosen) {
  const int other = link.subject == counted ? link.object : link.subject;
  if (query_.things[other].count.Any()) return !Linked(link, chosen).Unmet();
  for (chosen[other] = 0; chosen[other] < std::ssize((*candidates_)[other]); ++chosen[other]) {
    ++steps_;
    const bool itself = CandidateOf(other, chosen).object == CandidateOf(counted, chosen).object;
    if (!itself && !Linked(link, chosen).Unmet()) return true;
  }
  return false;
}

// The candidates that could stand in the chosen one's place and be as asked, surest first.
std::vector<int> Matcher::Counted(int thing, Chosen chosen) {
  const std::vector<Candidate>& candidates = (*candidates_)[thing];
  std::vector<int> counted;
  for (int i = 0; i < std::ssize(candidates); ++i, ++steps_) {
    chosen[thing] = i;
    if (!candidates[i].located || IsTaken(candidates[i].object, thing, chosen) || Alone(thing, candidates[i]).Unmet()) {
      continue;
    }
    const auto holds = [&](const Link& link) {
      return !link.Mentions(thing) || query_.things[link.subject].absent || LinkHoldsForCount(link, thing, chosen);
    };
    if (std::ranges::all_of(query_.links, holds)) counted.push_back(i);
  }
  std::ranges::sort(counted, std::greater(), [&](int i) { return std::pair(candidates[i].confidence, -i); });
  return counted;
}

Matcher::Factor Matcher::CountFactor(int thing, const Chosen& chosen) {
  const std::vector<Candidate>& candidates = (*candidates_)[thing];
  const Count wanted = query_.things[thing].count;
  const std::vector<int> counted = Counted(thing, chosen);
  int count = 0;
  double least_needed = 0;  // The confidence of the last that is needed, and of the first that is one too many.
  double first_spare = 0;
  int seen = 0;
  for (const int i : counted) {
    const float share = candidates[i].confidence / std::max(candidates[counted.front()].confidence, 1e-6F);
    const int size = candidates[i].crowd ? kCrowdSize : 1;
    if (seen < wanted.least && seen + size >= wanted.least) least_needed = share;
    if (seen <= wanted.most && seen + size > wanted.most) first_spare = share;
    seen += size;
    count += share >= kCountedShare ? size : 0;
  }
  const int off = std::max({wanted.least - count, count - wanted.most, 0});
  return {(0.1 + 0.9 * least_needed * (1 - first_spare)) / (1 + off), off == 0 ? Tier::kFull : Tier::kPartial};
}

Matcher::Factor Matcher::AbsenceFactor(int thing, Chosen chosen) {
  Factor factor;
  for (chosen[thing] = 0; chosen[thing] < std::ssize((*candidates_)[thing]); ++chosen[thing], ++steps_) {
    Candidate candidate = CandidateOf(thing, chosen);
    if (IsTaken(candidate.object, thing, chosen)) continue;
    candidate.weight = candidate.described ? candidate.confidence : 0;
    Factor fit = Alone(thing, candidate);
    for (const Link& link : query_.links) {
      if (link.subject == thing) fit = fit * Linked(link, chosen);
    }
    if (candidate.sure && !fit.Unmet()) return {0, Tier::kNone};
    // A keyword that is not located may be just what was ruled out.
    factor.tier = std::min(factor.tier, candidate.located ? Tier::kFull : Tier::kPartial);
    factor.merit = std::min(factor.merit, 1 - fit.merit);
  }
  return factor;
}

Matcher::Factor Matcher::Total(const Chosen& chosen, Verdict* verdict) {
  Factor total;
  for (int index = 0; index < std::ssize(query_.things); ++index) {
    const Thing& thing = query_.things[index];
    Factor factor{kMissingMerit, Tier::kLacking};
    if (thing.absent) {
      factor = AbsenceFactor(index, chosen);
    } else if (chosen[index] >= 0) {
      factor = Alone(index, CandidateOf(index, chosen));
      if (!thing.count.Any()) factor = factor * CountFactor(index, chosen);
    }
    if (verdict != nullptr && factor.Unmet()) verdict->unmet_things.push_back(index);
    total = total * factor;
  }
  for (int index = 0; index < std::ssize(query_.links); ++index) {
    if (query_.things[query_.links[index].subject].absent) continue;
    const Factor factor = Linked(query_.links[index], chosen);
    if (verdict != nullptr && factor.Unmet()) verdict->unmet_links.push_back(index);
    total = total * factor;
  }
  // Doubtful objects that are not even as asked are no answer at all.
  const auto is_doubtful = [&](int thing) { return chosen[thing] >= 0 && !CandidateOf(thing, chosen).sure; };
  if (total.Unmet() && std::ranges::any_of(order_, is_doubtful)) total.tier = Tier::kNone;
  return total;
}

Grade Matcher::Judge(const Candidates& candidates, const Placement& placement) {
  Prepare(candidates);
  const Factor total = Total(placement.chosen, nullptr);
  return {total.tier, static_cast<float>(total.merit)};
}

Verdict Matcher::Explain(const Candidates& candidates, const Placement& placement) {
  Prepare(candidates);
  Verdict verdict{.matched = std::vector<std::vector<int>>(query_.things.size())};
  Total(placement.chosen, &verdict);
  for (const int thing : order_) {
    const int chosen = placement.chosen[thing];
    if (chosen < 0) continue;
    verdict.matched[thing] = {chosen};
    if (query_.things[thing].count.Any()) continue;
    const std::vector<int> counted = Counted(thing, placement.chosen);
    for (const int i : counted) {
      const float least = kCountedShare * candidates[thing][counted.front()].confidence;
      if (i != chosen && candidates[thing][i].confidence >= least) verdict.matched[thing].push_back(i);
    }
  }
  return verdict;
}

bool Matcher::CanWin(const Factor& bound) const {
  const Grade grade{bound.tier, static_cast<float>(bound.merit * kRounding)};
  return grade >= floor_ && grade > best_.grade;
}

void Matcher::Descend(std::size_t depth, int missing, const Factor& so_far) {
  if (depth == order_.size()) {
    const Factor total = Total(chosen_, nullptr);
    const Grade grade{total.tier, static_cast<float>(total.merit)};
    if (grade.tier != Tier::kNone && grade >= floor_ && grade > best_.grade) best_ = {grade, chosen_};
    return;
  }
  const int thing = order_[depth];
  const Factor rest = best_from_[depth + 1].factor * Factor{most_links_from_[depth + 1]};
  std::vector<Option>& options = options_[depth];
  options.clear();
  for (const Option& alone : alone_[depth]) {
    ++steps_;
    Factor factor = so_far * alone.factor;
    if (!CanWin(factor * rest)) continue;
    if (alone.candidate < 0 ? missing == most_missing()
                            : IsTaken((*candidates_)[thing][alone.candidate].object, thing, chosen_)) {
      continue;
    }
    chosen_[thing] = alone.candidate;
    for (const Link& link : links_at_[depth]) factor = factor * Linked(link, chosen_);
    if (CanWin(factor * rest)) options.push_back({factor, alone.candidate});
  }
  std::ranges::sort(options, std::greater(), [](const Option& option) {
    return std::tuple(option.factor.tier, option.factor.merit, -option.candidate);
  });
  for (const Option& option : options) {
    if (!CanWin(option.factor * rest)) continue;
    if (steps_ > last_step_ && &option != &options.front()) {
      gave_up_ = true;
      break;
    }
    chosen_[thing] = option.candidate;
    Descend(depth + 1, missing + (option.candidate < 0 ? 1 : 0), option.factor);
  }
  chosen_[thing] = Placement::kMissing;
}

std::optional<Placement> Matcher::Match(const Candidates& candidates, Grade floor) {
  Prepare(candidates);
  floor_ = floor;
  best_ = {};
  chosen_.fill(Placement::kMissing);
  std::int64_t descent = 0;
  for (std::size_t depth = order_.size(); depth-- > 0;) {
    const int thing = order_[depth];
    std::vector<Option>& alone = alone_[depth];
    alone.clear();
    for (int i = 0; i < std::ssize(candidates[thing]); ++i) alone.push_back({Alone(thing, candidates[thing][i]), i});
    if (most_missing() > 0) alone.push_back({{kMissingMerit, Tier::kLacking}, Placement::kMissing});
    if (alone.empty()) return std::nullopt;
    // The best tier and the best merit may be different candidates'.
    Factor best{0, Tier::kNone};
    for (const Option& option : alone)
      best = {std::max(best.merit, option.factor.merit), std::max(best.tier, option.factor.tier)};
    best_from_[depth].factor = best * best_from_[depth + 1].factor;
    descent += std::ssize(alone);
  }
  last_step_ = steps_ + (steps_ < kStepsInQuery ? kStepsInPhoto : 4 * descent);
  Descend(0, 0, {});
  return best_.grade.tier == Tier::kNone ? std::nullopt : std::optional(best_);
}

}  // namespace wherein
