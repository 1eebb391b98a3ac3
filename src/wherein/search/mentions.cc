#include "wherein/search/mentions.h"

#include <vector>

#include "wherein/search/bits.h"

namespace wherein {
namespace {

std::optional<Mention::Kind> KindOf(const Entry& entry, const PhotoRow& row) {
  using enum Mention::Kind;
  if (entry.kind <= EntryKind::kCrowd) return entry.Tagged() ? kLocated : kGuessed;
  if (!entry.Tagged()) return std::nullopt;
  if (entry.kind == EntryKind::kInvisible) return kInvisible;
  return row.perceived ? kNotFound : kWaiting;
}

void VisitPart(const IndexPart& part, const SpellingNumbers& number_of,
               const std::function<void(const Mention&)>& visit) {
  const Segment& segment = *part.segment;
  std::vector<std::optional<std::uint32_t>> numbers(segment.Terms().size());
  std::vector<std::uint64_t> documents(part.live.size());
  const auto [first, end] = segment.TermsOf(TermKind::kWord);
  for (TermId term = first; term < end; ++term) {
    numbers[term] = number_of(segment.Spelling(term));
    if (!numbers[term]) continue;
    for (const PostingBlock& block : segment.PostingsOf(term).blocks) {
      documents[block.number] |= block.documents & part.live[block.number];
    }
  }
  ForEachBit(documents, [&](std::uint32_t document) {
    const DocumentView view = segment.View(document);
    for (const Entry& entry : view.entries) {
      const std::optional<std::uint32_t> number = numbers[entry.term];
      const std::optional<Mention::Kind> kind = number ? KindOf(entry, *view.row) : std::nullopt;
      if (!kind) continue;
      const bool alias = &entry != view.entries.data() && (&entry - 1)->object == entry.object;
      visit({view.row->id, *number, *kind, alias, entry.object, entry.Confidence()});
    }
  });
}

}  // namespace

void ForEachMention(const SearchIndex& index, const SpellingNumbers& number_of,
                    const std::function<void(const Mention&)>& visit) {
  for (const IndexPart& part : index.parts) VisitPart(part, number_of, visit);
}

}  // namespace wherein
