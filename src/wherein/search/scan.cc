#include "wherein/search/scan.h"

#include <algorithm>

#include "wherein/search/filters.h"
#include "wherein/search/gatherer.h"
#include "wherein/search/sweep.h"

namespace wherein {
namespace {

constexpr std::size_t kChunkSize = 64 * kChunkWords;
constexpr std::size_t kBatch = 16;

ChunkBits ChunkOf(std::span<const std::uint64_t> bits, std::size_t first_word) {
  ChunkBits chunk{};
  std::ranges::copy(bits.subspan(first_word, std::min(kChunkWords, bits.size() - first_word)), chunk.begin());
  return chunk;
}

// Whether any sure object of its words rules a photo out. Not so in "dog, no other animals".
bool RulesOutByWordAlone(const Plan& plan, int index, const Gatherer& gatherer, std::span<const int> present) {
  const Thing& thing = plan.query.things[index];
  if (thing != Thing{.words = thing.words, .absent = true}) return false;
  const auto shares_terms = [&](int other) {
    return std::ranges::any_of(gatherer.TermsOf(other).members(), [&](const TermSet::Member& member) {
      return gatherer.TermsOf(index).Find(member.term);
    });
  };
  return std::ranges::none_of(plan.query.links, [&](const Link& link) { return link.Mentions(index); }) &&
         std::ranges::none_of(present, shares_terms);
}

enum class Pass : std::uint8_t { kWithEveryThing, kLackingSome };

class PartScan {
 public:
  PartScan(const SearchIndex& index, std::uint32_t part, const Plan& plan, Matcher& matcher, TopPhotos& top,
           std::span<Promise> promises)
      : part_number_(part),
        part_(index.parts[part]),
        segment_(*part_.segment),
        matcher_(matcher),
        top_(top),
        filters_(plan, segment_),
        gatherer_(plan, segment_),
        promises_(promises),
        centres_(plan.wanted.size()),
        weights_(plan.wanted.size()),
        uses_codes_(std::ranges::any_of(plan.wanted, &Wanted::NeedsPixels)) {
    for (const int thing : matcher.present()) {
      const Wanted& wanted = plan.wanted[thing];
      const auto alike = std::ranges::count_if(matcher.present(), [&](int other) {
        return plan.query.things[other].words == plan.query.things[thing].words;
      });
      things_.push_back({Sweep(segment_, gatherer_.TermsOf(thing)), thing, static_cast<std::uint32_t>(alike),
                         !wanted.probes.empty() || wanted.anywhere});
    }
    for (const TermSet* terms : filters_.Required()) required_.emplace_back(segment_, *terms);
    for (int thing = 0; thing < std::ssize(plan.wanted); ++thing) {
      if (RulesOutByWordAlone(plan, thing, gatherer_, matcher.present())) {
        excluded_.emplace_back(segment_, gatherer_.TermsOf(thing));
      }
    }
  }

  void Run(Pass pass, const Monitor& monitor) {
    for (first_word_ = 0; first_word_ < part_.live.size(); first_word_ += kChunkWords) {
      monitor.ThrowIfStopping();
      ChunkBits wanted = ChunkOf(part_.live, first_word_);
      perceived_ = ChunkOf(segment_.Bits(Column::kPerceived), first_word_);
      for (Sweep& sweep : required_) {
        sweep.Advance(first_word_);
        for (std::size_t word = 0; word < kChunkWords; ++word) wanted[word] &= sweep.documents()[word];
      }
      for (ThingSweep& thing : things_) thing.sweep.Advance(first_word_);
      pass == Pass::kWithEveryThing ? KeepComplete(wanted) : KeepLacking(wanted);
      for (Sweep& sweep : excluded_) {
        sweep.Advance(first_word_);
        sweep.RemoveSure(wanted);
      }
      for (std::size_t i = 0; i < things_.size(); ++i) things_[i].sweep.ReadPromises(wanted, PromisesOf(i));
      ForEachBit(wanted, [&](std::uint32_t slot) {
        if (pass == Pass::kLackingSome ? IsPromisingThoughLacking(slot) : IsPromising(slot)) batch_.push_back(slot);
        if (batch_.size() == kBatch) JudgeBatch();
      });
      JudgeBatch();
    }
  }

 private:
  struct ThingSweep {
    Sweep sweep;
    int thing;
    std::uint32_t alike;  // Things with its words, each of which needs an object of its own.
    bool open;            // Any perceived photo may have it.
  };

  std::span<Promise> PromisesOf(std::size_t i) const { return promises_.subspan(i * kChunkSize, kChunkSize); }
  std::uint64_t Unbounded(const ThingSweep& thing, std::size_t word) const { return thing.open ? perceived_[word] : 0; }
  std::uint64_t MayHave(const ThingSweep& thing, std::size_t word) const {
    return thing.sweep.documents()[word] | Unbounded(thing, word);
  }
  std::uint32_t DocumentAt(std::uint32_t slot) const { return 64 * first_word_ + slot; }

  bool Admits(Grade ceiling, std::uint32_t slot) const {
    const Grade floor = top_.floor();
    return ceiling == floor ? top_.Admits(ceiling, segment_.Row(DocumentAt(slot)).id) : ceiling > floor;
  }

  void KeepComplete(ChunkBits& wanted) const {
    for (const ThingSweep& thing : things_) {
      for (std::size_t word = 0; word < kChunkWords; ++word) wanted[word] &= MayHave(thing, word);
    }
    for (std::size_t word = 0; word < kChunkWords; ++word) {
      if (wanted[word] == 0) continue;
      double weights = 1;
      for (const ThingSweep& thing : things_) weights *= Unbounded(thing, word) != 0 ? 1 : thing.sweep.BestWeight(word);
      if (!Admits(matcher_.Ceiling(weights), 64 * word)) wanted[word] = 0;
    }
  }

  void KeepLacking(ChunkBits& wanted) const {
    std::vector<std::uint64_t> lacking(matcher_.most_missing() + 1);  // [n] has those that lack more than n things.
    for (std::size_t word = 0; word < kChunkWords; ++word) {
      std::ranges::fill(lacking, 0);
      for (const ThingSweep& thing : things_) {
        const std::uint64_t without = ~MayHave(thing, word);
        for (std::size_t n = lacking.size() - 1; n > 0; --n) lacking[n] |= lacking[n - 1] & without;
        lacking.front() |= without;
      }
      wanted[word] &= lacking.front() & ~lacking.back();
    }
  }

  bool IsPromising(std::uint32_t slot) {
    const auto is_bounded = [&](const ThingSweep& thing) { return (Unbounded(thing, slot / 64) & BitOf(slot)) == 0; };
    double weights = 1;
    for (std::size_t i = 0; i < things_.size(); ++i) weights *= is_bounded(things_[i]) ? PromisesOf(i)[slot].weight : 1;
    if (!Admits(matcher_.Ceiling(weights), slot)) return false;
    bool enough = true;
    for (std::size_t i = 0; i < things_.size(); ++i) {
      const Promise& promise = PromisesOf(i)[slot];
      const bool bounded = is_bounded(things_[i]);
      centres_[things_[i].thing] = bounded ? promise.Centres() : kWholeFrame;
      enough = enough && (!bounded || promise.objects >= things_[i].alike);
    }
    // A photo with every word may still lack a thing, when two things want one object.
    if (top_.floor().tier <= Tier::kLacking && matcher_.most_missing() > 0) return true;
    return enough && Admits(matcher_.Ceiling(weights, centres_), slot);
  }

  bool IsPromisingThoughLacking(std::uint32_t slot) {
    for (std::size_t i = 0; i < things_.size(); ++i) {
      const ThingSweep& thing = things_[i];
      const Promise& promise = PromisesOf(i)[slot];
      const bool bounded = (Unbounded(thing, slot / 64) & BitOf(slot)) == 0;
      const bool lacking = (MayHave(thing, slot / 64) & BitOf(slot)) == 0;
      weights_[thing.thing] = lacking ? -1 : bounded ? promise.weight : 1;
      centres_[thing.thing] = bounded ? promise.Centres() : kWholeFrame;
    }
    return Admits(matcher_.LackingCeiling(weights_, centres_), slot);
  }

  // Documents lie far apart, so most of their cost is waiting for memory. Asking for several at once overlaps the
  // waits.
  void JudgeBatch() {
    for (const std::uint32_t slot : batch_) __builtin_prefetch(&segment_.Row(DocumentAt(slot)));
    for (const std::uint32_t slot : batch_) {
      const std::span<const Entry> entries = segment_.View(DocumentAt(slot)).entries;
      for (std::size_t i = 0; i < entries.size(); i += 2) __builtin_prefetch(&entries[i]);
    }
    for (const std::uint32_t slot : batch_) Judge(slot);
    batch_.clear();
  }

  void Judge(std::uint32_t slot) {
    const std::uint32_t document = DocumentAt(slot);
    if (!filters_.Pass(document)) return;
    const DocumentView view = segment_.View(document);
    if (uses_codes_) sight_.Look(view, segment_.Codes(*view.row));
    const Candidates& candidates = gatherer_.Gather(view, uses_codes_ ? &sight_ : nullptr);
    if (const auto placement = matcher_.Match(candidates, top_.floor())) {
      top_.Offer({*placement, view.row->id, part_number_, document, gatherer_.looked()});
    }
  }

  std::uint32_t part_number_;
  const IndexPart& part_;
  const Segment& segment_;
  Matcher& matcher_;
  TopPhotos& top_;
  Filters filters_;
  Gatherer gatherer_;
  CodedSight sight_;
  std::vector<ThingSweep> things_;
  std::vector<Sweep> required_;
  std::vector<Sweep> excluded_;
  std::span<Promise> promises_;
  std::vector<Box> centres_;
  std::vector<float> weights_;
  std::vector<std::uint32_t> batch_;
  bool uses_codes_;
  std::size_t first_word_ = 0;
  ChunkBits perceived_{};
};

}  // namespace

void ScanIndex(const SearchIndex& index, const Plan& plan, Matcher& matcher, TopPhotos& top, const Monitor& monitor) {
  std::vector<Promise> promises(matcher.present().size() * kChunkSize);
  for (const Pass pass : {Pass::kWithEveryThing, Pass::kLackingSome}) {
    if (pass == Pass::kLackingSome && (matcher.most_missing() == 0 || top.floor().tier > Tier::kLacking)) break;
    for (std::uint32_t part = 0; part < index.parts.size(); ++part) {
      PartScan(index, part, plan, matcher, top, promises).Run(pass, monitor);
    }
  }
}

std::size_t CountWaiting(const SearchIndex& index, const Plan& plan) {
  std::size_t count = 0;
  for (const IndexPart& part : index.parts) {
    const Segment& segment = *part.segment;
    const std::span<const std::uint64_t> waiting = segment.Bits(Column::kWaiting);
    if (plan.wanted.empty() || std::ranges::all_of(waiting, [](std::uint64_t word) { return word == 0; })) continue;
    std::vector<Sweep> keywords;
    for (std::size_t thing = 0; thing < plan.wanted.size(); ++thing) {
      if (!plan.wanted[thing].tagged || plan.query.things[thing].absent) continue;
      keywords.emplace_back(segment, TermSet(segment, plan.wanted[thing].answers));
    }
    const Filters filters(plan, segment);
    const std::span<const std::uint64_t> untagged = segment.Bits(Column::kUntagged);
    for (std::size_t word = 0; word < waiting.size(); ++word) {
      std::uint64_t candidates = waiting[word] & part.live[word];
      for (Sweep& sweep : keywords) {
        if (word % kChunkWords == 0) sweep.Advance(word);
        candidates &= sweep.documents()[word % kChunkWords] | untagged[word];
      }
      if (plan.query.filters.empty()) {
        count += std::popcount(candidates);
      } else {
        ForEachBit(candidates, [&](int bit) { count += filters.Pass(64 * word + bit) ? 1 : 0; });
      }
    }
  }
  return count;
}

}  // namespace wherein
