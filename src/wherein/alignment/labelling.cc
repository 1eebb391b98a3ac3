#include "wherein/alignment/labelling.h"

#include <algorithm>

namespace wherein {
namespace {

// Exclusion takes a region for a keyword only if it is at least this likely to be seen.
constexpr float kSurelyPresent = 0.5F;
// "Something else" must be this many times likelier than a keyword to keep a region from it.
constexpr float kKeywordAdvantage = 1;
// With fewer photos, a word that nothing knows and nothing located may only be rare.
constexpr float kPhotosToCallInvisible = 3;

// Each keyword should name at least one region (Barnard and Fan 2007). One that won none takes the region where it
// came nearest, unless that is another keyword's last.
void Exclude(const Weighing& weighing, std::span<const int> contenders, std::vector<std::optional<int>>& winners) {
  const Matrix& beliefs = weighing.beliefs;
  for (const int claim : contenders) {
    if (weighing.presence[claim] < kSurelyPresent || std::ranges::contains(winners, claim)) continue;
    std::optional<int> nearest;
    for (int region = 0; region < beliefs.columns(); ++region) {
      if (beliefs(claim, region) <= (nearest ? beliefs(claim, *nearest) : 0)) continue;
      if (!winners[region] || std::ranges::count(winners, winners[region]) > 1) nearest = region;
    }
    if (nearest) winners[*nearest] = claim;
  }
}

// "favourite", "master" and "private" can each be a person, so they wake the person detector, and most photos have
// someone for it to find. The dictionary doubts such a word, the text network sees it nowhere, and its places look
// unalike.
bool RestsOnADetectorAlone(const Term& term, const Habits& habits) {
  constexpr float kDoubtedVisibility = 0.7F;
  constexpr float kUnseenPeak = -0.2F;
  constexpr float kFiringDetector = 0.5F;
  constexpr float kLocatedConsistency = 0.6F;
  const bool doubted = term.profile.in_dictionary && !term.everyday && term.profile.kind.Visible() < kDoubtedVisibility;
  return doubted && habits.photos >= kPhotosToCallInvisible && habits.strongest > kFiringDetector &&
         habits.peak < kUnseenPeak && habits.consistency < kLocatedConsistency;
}

}  // namespace

bool SeemsInvisible(const Term& term, const Lesson* lesson) {
  const WordProfile& profile = term.profile;
  if (profile.kind_is_set) return term.RuledInvisible();
  if (lesson == nullptr) return profile.kind.Likeliest() == WordKind::kInvisible;
  if (lesson->habits.labelled > 0) return false;
  if (RestsOnADetectorAlone(term, lesson->habits)) return true;
  if (lesson->habits.presence >= 0.5F) return false;
  return profile.kind.Likeliest() == WordKind::kInvisible ||
         (!term.everyday && lesson->habits.photos >= kPhotosToCallInvisible &&
          lesson->habits.presence < kLeastPresence);
}

Labelling LabelWithKeywords(const PhotoSight& sight, Recaller& recaller, const Model& model) {
  Labelling labelling{.evidence = GatherEvidence(sight, ClaimsOf(sight.photo, model.glossary), model)};
  const PhotoEvidence& evidence = labelling.evidence;
  labelling.recall = recaller.RecallClaims(model.collection, evidence.claims);
  labelling.weighing = Weigh(evidence, labelling.recall, model.parameters.keywords, model.options);
  const Weighing& weighing = labelling.weighing;

  std::vector<int> contenders;
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    const WordClaim& said = evidence.claims[claim];
    // Unless the collection has spoken, one photo may overrule the dictionary, if it is sure.
    const Lesson* lesson = labelling.recall.lessons[claim];
    const bool invisible = SeemsInvisible(*said.term, lesson) && (lesson != nullptr || weighing.presence[claim] < 0.8F);
    if (!model.options.something_else || (!invisible && weighing.presence[claim] >= kLeastPresence)) {
      contenders.push_back(claim);
    }
  }
  labelling.winners.resize(sight.graph->size());
  for (int region = 0; region < sight.graph->size(); ++region) {
    float best = weighing.beliefs(evidence.claim_count(), region) / kKeywordAdvantage;
    for (const int claim : contenders) {
      if (!evidence.entered.Open(claim, region) || weighing.beliefs(claim, region) <= best) continue;
      best = weighing.beliefs(claim, region);
      labelling.winners[region] = claim;
    }
  }
  std::erase_if(contenders, [&](int claim) {
    return evidence.entered.complete[claim] ||
           std::ranges::any_of(evidence.entered.verdicts.Row(claim), std::identity());
  });
  if (model.options.exclusion) Exclude(weighing, contenders, labelling.winners);
  return labelling;
}

}  // namespace wherein
