#pragma once

#include <cstdint>

namespace wherein {

// What the scorers are told about one word on one region. None of it says which word that is, so what they learn from
// some words holds for others. Each is scaled to lie within a few units of zero. Changing this list, or how any of it
// is worked out, calls for fitting the parameters again.
enum Input : std::uint8_t {
  kOne,

  // The text network's match between the word and the region:
  kText,
  kTextOverRival,      // less that of the best everyday word that is no kin of this one;
  kTextOverStranger,   // less that of the best everyday word that is like none of the photo's;
  kTextOverScenery,    // less that of the best such word for a backdrop;
  kTextOverClaims,     // less that of the best other word of the photo;
  kTextUnderPeak,      // less its own on its best region;
  kTextOverMean,       // less its own mean over the photo.
  kAlikeOverStranger,  // kTextOverStranger on regions that look like this one.
  kAlikeOverClaims,
  kJoinedOverStranger,  // And on those that seem to be of one piece with it.
  kKinShare,            // How much of the region's best everyday words is this word or a kind of it,
  kNearShare,           // and how close they are to it.
  kPeakOverRival,       // The best kTextOverRival in the photo.
  kWholeOverRival,      // The same for the whole picture.

  // The word's detectors.
  kHasDetector,
  kStrongest,
  kDetectorOdds,  // Calibrated and pooled.
  kCovered,
  kCoveredSmall,  // Higher under a small box, which says more.
  kMember,
  // The detectors of the photo's other words, and of none.
  kOtherCovered,
  kOtherMember,
  kStrangerCovered,
  kStrangerMember,
  // Those of none again, by how like this word theirs is: a detector may take a cow for a horse, or a goat for a sheep.
  kLookalikeCovered,
  kLookalikeMember,
  kStrongestLookalike,

  // The shipped looks of backdrops: this word's, if it has one, and the best of those that are no word of the photo.
  kHasBackdrop,
  kBackdrop,
  kAlikeBackdrop,
  kOtherBackdrop,
  kStrangerBackdrop,

  // The region.
  kArea,
  kHeight,
  kOffCentre,
  kAtEdge,
  kOrdinary,  // How like its nearest fellow regions it is.

  // The word.
  kThing,
  kStuff,
  kVisibleOdds,
  kUnderstood,
  kClaimCount,

  // The rest depends on the collection or on earlier steps.
  kFixedInputCount,

  // What the word's other photos teach.
  kTaught = kFixedInputCount,  // From none of them to many.
  kResponse,                   // How much the region looks like the word there, as a share of their own response,
  kResponseOverUsual,          // and of what an unseen one usually gets.
  kAlikeResponse,
  kJoinedResponse,
  kResponseUnderPeak,
  kPeakResponse,
  kResponseOverClaims,
  kChance,  // The response as a probability.
  kChanceOverClaims,
  kTotalChance,
  kConsistency,
  kFrequency,
  kUsualPeak,
  kUsualWhole,
  kUsualStrongest,
  kUsualShare,
  kUsualRest,
  kUsualPlace,
  kUsualDetector,

  // What the first weighing made of all that.
  kFirstOdds,
  kFirstBelief,
  kAlikeBelief,
  kAdjacentBelief,
  kJoinedBelief,
  kJoinedRest,
  kRestBelief,
  kAlikeRest,
  kBeliefOfPeak,  // Exclusion: a word's best region has a claim on it, however weak.
  kPeakBelief,
  kShare,
  kLikeOwn,  // The region's likeness to those that the word holds,
  kLikeOwnOverOthers,
  kDistance,    // its distance from them,
  kUsualOrder,  // and whether it is above or below the other words as this one usually is.
  kPresenceOdds,

  // For a whole object.
  kFinalOdds,
  kObjectArea,
  kShareOfWord,

  kInputCount
};

}  // namespace wherein
