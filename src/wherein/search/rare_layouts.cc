#include "wherein/search/rare_layouts.h"

#include <algorithm>
#include <cmath>

#include "wherein/search/categories.h"
#include "wherein/search/query_text.h"
#include "wherein/search/top_photos.h"

namespace wherein {
namespace {

// A prior needs this many photos, and to hold in this share of them; a rare layout is in at most this share.
constexpr std::uint32_t kLeastPhotos = 8;
constexpr float kUsualShare = 0.6F;
constexpr float kRareShare = 0.2F;
// A slight overtaking is more often a loose outline than a layout.
constexpr float kLeastMargin = 0.25F;
// Wrong labels break priors far more often than photos do, so doubt has to cost more than surprise gains.
constexpr float kConfidencePower = 2;

constexpr std::array kRelations{Relation::kAbove, Relation::kLeftOf};

// What is kept of a rare layout, in Placement::chosen.
enum Slot : std::uint8_t { kSubjectEntry, kObjectEntry, kSubject, kObject, kRelation };

float Surprise(const Priors& priors, const NumberedObject& a, Relation relation, const NumberedObject& b) {
  const float margin = Margin(relation, a.extent, b.extent);
  if (margin < kLeastMargin) return 0;
  const std::uint32_t together = priors.Together(a.category, b.category);
  const std::uint32_t count = priors.Count(a.category, relation, b.category);
  if (together < kLeastPhotos || count > kRareShare * together) return 0;
  if (priors.Count(b.category, relation, a.category) < kUsualShare * together) return 0;
  const float bits = std::log2((together + 1.0F) / (count + 0.5F));
  return bits * Degree(margin) * std::pow(a.confidence * b.confidence, kConfidencePower);
}

}  // namespace

std::vector<Rarity> RarestLayouts(const SearchIndex& index, const WordList& words, std::string_view word,
                                  std::size_t limit, const Monitor& monitor) {
  const Categories categories(index, words);
  std::vector<bool> asked(categories.size(), word.empty());
  if (!word.empty()) {
    for (const int category : categories.Answering(word)) asked[category] = true;
  }
  const Priors priors = categories.LearnPriors({kRelations.begin(), kRelations.end()}, monitor);

  TopPhotos top(limit, Tier::kFull);
  categories.ForEachPhoto(monitor, [&](const PhotoInstances& photo) {
    const std::vector<NumberedObject> merged = MergeByCategory(photo.instances);
    Placement best;
    for (const NumberedObject& a : merged) {
      for (const NumberedObject& b : merged) {
        if (!asked[a.category] && !asked[b.category]) continue;
        for (const Relation relation : kRelations) {
          const float surprise = Surprise(priors, a, relation, b);
          if (surprise <= best.grade.merit) continue;
          best = {{Tier::kFull, surprise},
                  {static_cast<int>(a.entry), static_cast<int>(b.entry), a.category, b.category,
                   static_cast<int>(relation)}};
        }
      }
    }
    top.Offer({best, photo.view.row->id, photo.part, photo.document});
  });

  std::vector<Rarity> rarities;
  for (const RankedPhoto& ranked : top.Finish()) {
    const auto& kept = ranked.placement.chosen;
    const auto relation = static_cast<Relation>(kept[kRelation]);
    const Segment& segment = *index.parts[ranked.part].segment;
    const std::span<const Entry> entries = segment.View(ranked.document).entries;
    const auto thing = [&](Slot slot) { return Thing{{std::string(categories.NameOf(kept[slot]))}}; };
    rarities.push_back({{.photo = ranked.photo,
                         .score = ranked.placement.grade.merit,
                         .matches = {MatchOf(segment, entries[kept[kSubjectEntry]], 0),
                                     MatchOf(segment, entries[kept[kObjectEntry]], 1)}},
                        ToText(Query{{thing(kSubject), thing(kObject)}, {{0, relation, 1}}}),
                        priors.Count(kept[kSubject], relation, kept[kObject]),
                        priors.Together(kept[kSubject], kept[kObject])});
  }
  return rarities;
}

}  // namespace wherein
