#include "wherein/search/segment.h"

#include <algorithm>
#include <ranges>

#include "wherein/search/bits.h"

namespace wherein {
namespace {

constexpr std::size_t kWord = sizeof(std::uint64_t);

static_assert(sizeof(Entry) == 24 && sizeof(AttributeEntry) == 8 && sizeof(RegionRow) == 16 && sizeof(PhotoRow) == 36 &&
                  sizeof(RegionCode) == 104 && sizeof(Posting) == 8 && sizeof(PostingBlock) == 16,
              "these are the file format: raise kIndexVersion when one changes");

template <typename T>
std::span<const T> Take(std::span<const std::uint64_t>& words, std::size_t count) {
  const std::span<const T> values(reinterpret_cast<const T*>(words.data()), count);
  words = words.subspan(values.size_bytes() / kWord);
  return values;
}

}  // namespace

std::size_t RecordSize(const PhotoRow& row) {
  const std::size_t pixels = row.entries * sizeof(Cells) + kCellCount + row.regions * sizeof(RegionRow);
  return (row.entries * sizeof(Entry) + row.attributes * sizeof(AttributeEntry) + (row.perceived ? pixels : 0)) / kWord;
}

DocumentView ViewRecord(const PhotoRow& row, std::span<const std::uint64_t> record) {
  DocumentView view{&row, Take<Entry>(record, row.entries), Take<AttributeEntry>(record, row.attributes)};
  if (row.perceived) {
    view.cells = Take<Cells>(record, row.entries);
    view.plainness = Take<std::uint8_t>(record, kCellCount);
    view.regions = Take<RegionRow>(record, row.regions);
  }
  return view;
}

Segment::Segment(Path path, std::uint64_t id, std::uint64_t size)
    : file_(std::move(path), id, size), header_(file_.Read<SegmentHeader>(0, 1).front()) {}

std::string_view Segment::Text(TermId term) const {
  const TermRow& row = Read<TermRow>(Column::kTerms, term, 1).front();
  return std::string_view(Read<char>(Column::kTermText, row.text, row.text_size));
}

TermId Segment::FirstTermFrom(std::string_view text) const {
  const auto terms = std::views::iota(TermId{0}, header_.terms);
  return std::ranges::lower_bound(terms, text, {}, [&](TermId term) { return Text(term); }) - terms.begin();
}

std::optional<TermId> Segment::FindTerm(TermKind kind, std::string_view spelling) const {
  const std::string text = TermText(kind, spelling);
  const TermId term = FirstTermFrom(text);
  return term < header_.terms && Text(term) == text ? std::optional(term) : std::nullopt;
}

std::pair<TermId, TermId> Segment::TermsOf(TermKind kind) const {
  return {FirstTermFrom(TermText(kind, "")), FirstTermFrom(std::string(1, static_cast<char>(kind) + 1))};
}

Postings Segment::PostingsOf(TermId term) const {
  const TermRow& row = Read<TermRow>(Column::kTerms, term, 1).front();
  return {Read<PostingBlock>(Column::kBlocks, row.first_block, row.blocks),
          Read<Posting>(Column::kPostings, row.first_posting, row.use.photos)};
}

std::span<const std::uint64_t> Segment::Bits(Column column) const {
  return Read<std::uint64_t>(column, 0, WordsFor(size()));
}

DocumentView Segment::View(std::uint32_t document) const {
  const PhotoRow& row = Row(document);
  return ViewRecord(row, Read<std::uint64_t>(Column::kRecords, row.record, RecordSize(row)));
}

std::optional<std::uint32_t> Segment::FindPhoto(PhotoId photo) const {
  if (size() == 0 || photo < Row(0).id || photo > Row(size() - 1).id) return std::nullopt;
  const auto documents = std::views::iota(std::uint32_t{0}, size());
  const std::uint32_t found =
      *std::ranges::lower_bound(documents, photo, {}, [&](std::uint32_t i) { return Row(i).id; });
  return Row(found).id == photo ? std::optional(found) : std::nullopt;
}

}  // namespace wherein
