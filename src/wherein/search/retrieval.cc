#include "wherein/search/retrieval.h"

#include <algorithm>
#include <map>
#include <set>

#include "wherein/base/parallel.h"
#include "wherein/search/gatherer.h"
#include "wherein/search/query_text.h"
#include "wherein/search/scan.h"

namespace wherein {
namespace {

// How many times longer than the page the shortlist is.
constexpr std::size_t kShortlistFactor = 3;
// With this many full matches among labelled objects, region embeddings are not worth their time.
constexpr std::size_t kAmpleHits = 300;

// A ranked photo, with its explanation if that needed pixels that are no longer at hand.
struct Judged {
  RankedPhoto ranked;
  std::optional<FoundPhoto> found;
};

FoundPhoto Explain(const Plan& plan, const Segment& segment, const DocumentView& view, const Candidates& candidates,
                   Matcher& matcher, const Placement& placement) {
  FoundPhoto found{view.row->id, matcher.Score(placement.grade), placement.grade.tier < Tier::kFound};
  const Verdict verdict = matcher.Explain(candidates, placement);
  for (int thing = 0; thing < std::ssize(verdict.matched); ++thing) {
    for (const int index : verdict.matched[thing]) {
      const Candidate& candidate = candidates[thing][index];
      if (!candidate.located || plan.query.things[thing].whole_photo) continue;
      if (candidate.entry < Gatherer::kNoEntry) {
        found.matches.push_back(MatchOf(segment, view.entries[candidate.entry], thing));
      } else {
        const Wanted& wanted = plan.wanted[thing];
        found.matches.push_back(
            {wanted.anywhere ? "empty space" : wanted.probe_words[candidate.entry - Gatherer::kNoEntry], thing,
             candidate.extent.box, Source::kGuessed, candidate.confidence});
      }
    }
  }
  for (const int thing : verdict.unmet_things) found.unmet.push_back(ThingText(plan.query, thing));
  for (const int link : verdict.unmet_links) found.unmet.push_back(LinkText(plan.query, plan.query.links[link]));
  return found;
}

class Retriever {
 public:
  Retriever(const SearchIndex& index, const WordList& words, const Query& query, const RetrievalOptions& options,
            const PixelSources& sources, const Monitor& monitor)
      : index_(index),
        words_(words),
        options_(options),
        sources_(sources),
        monitor_(monitor),
        plan_(MakePlan(query, words)),
        matcher_(plan_.query),
        needed_(options.PastPage()),
        least_tier_(options.partial ? Tier::kLacking : Tier::kFound) {}

  Retrieval Run() {
    const auto may_need_pixels = [&](bool absent) {
      for (std::size_t i = 0; i < plan_.wanted.size(); ++i) {
        const Wanted& wanted = plan_.wanted[i];
        const bool has_adjective =
            std::ranges::contains(wanted.qualities, WantedQuality::Kind::kAdjective, &WantedQuality::kind);
        if (plan_.query.things[i].absent == absent && (has_adjective || !wanted.open_words.empty())) return true;
      }
      return false;
    };
    const bool may_fall = may_need_pixels(true);
    const bool may_look = (may_fall || may_need_pixels(false)) && HasPerceivedPhotos(index_);
    std::vector<Judged> judged = Scan(std::max(needed_, may_look ? kAmpleHits : 0));
    // Not by the size of the page, so that every page of a query comes from one ranking.
    const bool ample = judged.size() >= kAmpleHits && judged[kAmpleHits - 1].ranked.placement.grade.tier == Tier::kFull;
    if (may_look && (may_fall || !ample)) {
      AddProbes(plan_, words_, sources_.embedder);
      if (std::ranges::any_of(plan_.wanted, &Wanted::NeedsPixels)) {
        if (may_fall) judged.clear();
        AddShortlist(judged);
      }
    }
    return Page(judged);
  }

 private:
  std::vector<Judged> Scan(std::size_t count) {
    TopPhotos top(count, least_tier_);
    ScanIndex(index_, plan_, matcher_, top, monitor_);
    std::vector<Judged> judged;
    for (const RankedPhoto& photo : top.Finish()) judged.push_back({photo});
    return judged;
  }

  void LookExactly(Judged& judged) const {
    RankedPhoto& ranked = judged.ranked;
    ranked.placement = {};
    const std::optional<Pixels> pixels = sources_.load(ranked.photo);
    if (!pixels) return;
    const Segment& segment = *index_.parts[ranked.part].segment;
    const DocumentView view = segment.View(ranked.document);
    const ExactSight sight(view, segment.Codes(*view.row), *pixels, words_.lexicon());
    if (!sight.Fits()) return;
    Gatherer gatherer(plan_, segment);
    Matcher matcher(plan_.query);
    const Candidates& candidates = gatherer.Gather(view, &sight);
    if (const auto placement = matcher.Match(candidates, {least_tier_, 0})) {
      ranked.placement = *placement;
      judged.found = Explain(plan_, segment, view, candidates, matcher, *placement);
    }
  }

  void AddShortlist(std::vector<Judged>& judged) {
    std::vector<Judged> shortlist = Scan(std::max(kShortlistFactor * needed_, options_.least_shortlist));
    ParallelFor(shortlist.size(), [&](std::size_t i) {
      monitor_.ThrowIfStopping();
      if (shortlist[i].ranked.estimated) LookExactly(shortlist[i]);
    });
    std::set<PhotoId> judged_again;
    for (const Judged& one : shortlist) judged_again.insert(one.ranked.photo);
    std::erase_if(judged, [&](const Judged& one) { return judged_again.contains(one.ranked.photo); });
    std::erase_if(shortlist, [](const Judged& one) { return one.ranked.placement.grade.tier == Tier::kNone; });
    judged.insert(judged.end(), std::move_iterator(shortlist.begin()), std::move_iterator(shortlist.end()));
    std::ranges::sort(judged, [](const Judged& a, const Judged& b) {
      return RanksBefore(a.ranked.placement.grade, a.ranked.photo, b.ranked.placement.grade, b.ranked.photo);
    });
  }

  Retrieval Page(std::span<Judged> judged) {
    Retrieval page{
        .more = judged.size() >= needed_, .waiting = CountWaiting(index_, plan_), .cut_short = matcher_.gave_up()};
    std::map<std::uint32_t, Gatherer> gatherers;
    for (std::size_t i = options_.offset; i < std::min(judged.size(), needed_ - 1); ++i) {
      const RankedPhoto& ranked = judged[i].ranked;
      if (!judged[i].found) {
        const Segment& segment = *index_.parts[ranked.part].segment;
        const DocumentView view = segment.View(ranked.document);
        Gatherer& gatherer = gatherers.try_emplace(ranked.part, plan_, segment).first->second;
        judged[i].found = Explain(plan_, segment, view, gatherer.Gather(view, nullptr), matcher_, ranked.placement);
      }
      page.photos.push_back(std::move(*judged[i].found));
    }
    return page;
  }

  const SearchIndex& index_;
  const WordList& words_;
  const RetrievalOptions& options_;
  const PixelSources& sources_;
  const Monitor& monitor_;
  Plan plan_;
  Matcher matcher_;
  std::size_t needed_;
  Tier least_tier_;
};

}  // namespace

Retrieval Retrieve(const SearchIndex& index, const WordList& words, const Query& query, const RetrievalOptions& options,
                   const PixelSources& sources, const Monitor& monitor) {
  return Retriever(index, words, query, options, sources, monitor).Run();
}

}  // namespace wherein
