#include "wherein/search/segment_builder.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "wherein/base/bytes.h"
#include "wherein/search/bits.h"

namespace wherein {
namespace {

constexpr TermId kUnseen = UINT32_MAX;

template <typename T>
void AppendWords(std::vector<std::uint64_t>& words, std::span<const T> values) {
  if (values.empty()) return;
  const std::size_t start = words.size();
  words.resize(start + values.size_bytes() / sizeof(std::uint64_t));
  std::memcpy(&words[start], values.data(), values.size_bytes());
}

template <typename T, typename Renumber>
void AppendRenumbered(std::vector<std::uint64_t>& words, std::span<const T> values, Renumber renumber) {
  for (T value : values) {
    value.term = renumber(value.term);
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof(T) / 8>>(value))
      words.push_back(word);
  }
}

template <typename Renumber>
void AppendRecord(std::vector<std::uint64_t>& records, const DocumentView& view, Renumber renumber) {
  AppendRenumbered(records, view.entries, renumber);
  AppendRenumbered(records, view.attributes, renumber);
  AppendWords(records, view.cells);
  AppendWords(records, view.plainness);
  AppendWords(records, view.regions);
}

// One term's postings. Documents come in order.
class PostingList {
 public:
  void Add(std::uint32_t document, const Entry& entry) {
    if (blocks.empty() || blocks.back().number != document / 64) {
      blocks.push_back({.first_posting = use.photos, .number = static_cast<std::uint16_t>(document / 64)});
    }
    PostingBlock& block = blocks.back();
    if ((block.documents & BitOf(document)) == 0) {
      block.documents |= BitOf(document);
      postings.emplace_back();
      ++use.photos;
      counted_ = {};
    }
    Posting& posting = postings.back();
    posting.best_weight = std::max(posting.best_weight, entry.Weight());
    block.best_weight = std::max(block.best_weight, posting.best_weight);
    posting.objects += posting.objects < UINT8_MAX ? 1 : 0;
    posting.sure = posting.sure || entry.Sure();
    for (int axis = 0; axis < 2; ++axis) {
      // What is not located could be anywhere.
      const int centre = entry.extent.centre[axis];
      posting.centres[axis] = std::min<int>(posting.centres[axis], entry.Located() ? centre / 257 : 0);
      posting.centres[axis + 2] =
          std::max<int>(posting.centres[axis + 2], entry.Located() ? (centre + 256) / 257 : 255);
    }
    CountOnce(&WordUse::tagged, entry.Tagged());
    CountOnce(&WordUse::located, entry.Located());
    CountOnce(&WordUse::invisible, entry.kind == EntryKind::kInvisible);
  }

  std::vector<PostingBlock> blocks;
  std::vector<Posting> postings;
  WordUse use;

 private:
  void CountOnce(std::uint32_t WordUse::* count, bool holds) {
    if (holds && std::exchange(counted_.*count, 1) == 0) ++(use.*count);
  }

  WordUse counted_;
};

class ColumnWriter {
 public:
  ColumnWriter(SegmentHeader header, std::size_t expected_size) : header_(header), body_(sizeof(SegmentHeader), 0) {
    body_.reserve(expected_size);
  }

  void Begin(Column column) {
    body_.resize((body_.size() + 7) / 8 * 8);
    header_.starts[std::to_underlying(column)] = body_.size();
  }
  template <typename Values>
  void Append(const Values& values) {
    body_.append(AsBytes<typename Values::value_type>(values));
  }
  template <typename Values>
  void Write(Column column, const Values& values) {
    Begin(column);
    Append(values);
  }

  std::string Finish() {
    std::memcpy(body_.data(), &header_, sizeof(header_));
    return std::move(body_);
  }

 private:
  SegmentHeader header_;
  std::string body_;
};

void WriteTerms(ColumnWriter& writer, std::span<const std::string_view> texts, std::span<const PostingList> lists) {
  std::vector<TermRow> rows;
  TermRow next;
  writer.Begin(Column::kTermText);
  for (std::size_t term = 0; term < texts.size(); ++term) {
    writer.Append(texts[term]);
    next.text_size = texts[term].size();
    next.blocks = lists[term].blocks.size();
    next.use = lists[term].use;
    rows.push_back(next);
    next.text += next.text_size;
    next.first_block += next.blocks;
    next.first_posting += next.use.photos;
  }
  writer.Write(Column::kTerms, rows);
  writer.Begin(Column::kBlocks);
  for (const PostingList& list : lists) writer.Append(list.blocks);
  writer.Begin(Column::kPostings);
  for (const PostingList& list : lists) writer.Append(list.postings);
}

}  // namespace

TermId SegmentBuilder::Intern(std::string_view text) {
  return terms_.try_emplace(std::string(text), terms_.size()).first->second;
}

template <typename Renumber>
void SegmentBuilder::Append(const DocumentView& view, std::span<const RegionCode> codes, Renumber renumber) {
  PhotoRow& row = standing_[view.row->id] = *view.row;
  row.record = records_.size();
  row.first_code = codes_.size();
  AppendRecord(records_, view, renumber);
  codes_.append_range(codes);
}

void SegmentBuilder::Add(const Document& document) {
  Append(document.View(), document.codes, [&](TermId term) { return Intern(document.terms[term]); });
}

void SegmentBuilder::Add(const Segment& segment, std::span<const std::uint64_t> documents) {
  std::vector<TermId> numbers(segment.Terms().size(), kUnseen);
  ForEachBit(documents, [&](std::uint32_t document) {
    const DocumentView view = segment.View(document);
    Append(view, segment.Codes(*view.row), [&](TermId term) {
      if (numbers[term] == kUnseen) numbers[term] = Intern(segment.Text(term));
      return numbers[term];
    });
  });
}

std::vector<PhotoId> SegmentBuilder::Photos() const {
  std::vector<PhotoId> photos;
  photos.reserve(size());
  for (const auto& [photo, row] : standing_) photos.push_back(photo);
  std::ranges::sort(photos);
  return photos;
}

std::string SegmentBuilder::Finish() const {
  Check(size() <= kMostDocuments, "a segment whose blocks can be numbered");
  std::vector<std::string_view> texts;
  texts.reserve(terms_.size());
  for (const auto& [text, term] : terms_) texts.push_back(text);
  std::ranges::sort(texts);
  std::vector<TermId> sorted(texts.size());
  for (TermId term = 0; term < texts.size(); ++term) sorted[terms_.at(std::string(texts[term]))] = term;

  std::vector<PostingList> lists(texts.size());
  std::vector<PhotoRow> rows;
  std::vector<std::uint64_t> records;
  records.reserve(records_.size());
  std::vector<std::span<const RegionCode>> codes;
  std::vector<std::uint64_t> perceived(WordsFor(size()));
  std::vector<std::uint64_t> waiting(perceived);
  std::vector<std::uint64_t> untagged(perceived);
  std::uint32_t code_count = 0;
  for (const PhotoId photo : Photos()) {
    const std::uint32_t document = rows.size();
    PhotoRow& row = rows.emplace_back(standing_.at(photo));
    const DocumentView view = ViewRecord(row, std::span(records_).subspan(row.record, RecordSize(row)));
    if (row.perceived) codes.push_back(std::span(codes_).subspan(row.first_code, CodeCount(row)));
    row.record = records.size();
    row.first_code = std::exchange(code_count, code_count + CodeCount(row));
    AppendRecord(records, view, [&](TermId term) { return sorted[term]; });
    bool tagged = false;
    for (const Entry& entry : view.entries) {
      if (entry.kind != EntryKind::kRejected) lists[sorted[entry.term]].Add(document, entry);
      tagged = tagged || (entry.Tagged() && entry.kind != EntryKind::kFolder);
    }
    perceived[document / 64] |= row.perceived ? BitOf(document) : 0;
    waiting[document / 64] |= row.waiting ? BitOf(document) : 0;
    untagged[document / 64] |= tagged ? 0 : BitOf(document);
  }

  ColumnWriter writer({static_cast<std::uint32_t>(size()), static_cast<std::uint32_t>(texts.size())},
                      2 * records.size() * sizeof(std::uint64_t) + code_count * sizeof(RegionCode));
  WriteTerms(writer, texts, lists);
  writer.Write(Column::kPerceived, perceived);
  writer.Write(Column::kWaiting, waiting);
  writer.Write(Column::kUntagged, untagged);
  writer.Write(Column::kPhotos, rows);
  writer.Write(Column::kRecords, records);
  writer.Begin(Column::kCodes);
  for (const auto& run : codes) writer.Append(run);
  return writer.Finish();
}

}  // namespace wherein
