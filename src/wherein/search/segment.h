#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "wherein/search/checked_file.h"
#include "wherein/search/document.h"
#include "wherein/search/word_list.h"

namespace wherein {

// A segment file is a SegmentHeader, then each column, then CheckedFile's checksums. Its documents are numbered in
// order of photo, and its terms in order of text.
enum class Column : std::uint8_t {
  kTermText,  // char
  kTerms,     // TermRow
  kBlocks,    // PostingBlock
  kPostings,  // Posting
  kPhotos,    // PhotoRow
  kRecords,   // For each document: its entries, attributes, cells, plainness and regions.
  kCodes,     // RegionCode
  // A bit a document.
  kPerceived,
  kWaiting,
  kUntagged,
};
inline constexpr std::size_t kColumnCount = 10;

struct SegmentHeader {
  std::uint32_t documents = 0;
  std::uint32_t terms = 0;
  std::array<std::uint64_t, kColumnCount> starts{};  // In bytes, each a multiple of 8.
};

struct TermRow {
  std::uint32_t text = 0;
  std::uint32_t text_size = 0;
  std::uint32_t first_block = 0;
  std::uint32_t blocks = 0;
  std::uint32_t first_posting = 0;
  WordUse use;  // Its `photos` is the number of postings.
};

// Which of 64 documents in a row have a term. Blocks where none has are left out.
struct PostingBlock {
  std::uint64_t documents = 0;
  std::uint32_t first_posting = 0;  // Among the term's.
  std::uint16_t number = 0;
  std::uint16_t best_weight = 0;
};
inline constexpr std::size_t kMostDocuments = std::size_t{64} * UINT16_MAX;

// What a term's entries in one document can score at most, so that most documents need not be read.
struct Posting {
  std::uint16_t best_weight = 0;
  std::array<std::uint8_t, 4> centres{UINT8_MAX, UINT8_MAX, 0, 0};  // A box around them, out of 255.
  std::uint8_t objects = 0;                                         // Up to 255.
  bool sure = false;
};

struct Postings {
  std::span<const PostingBlock> blocks;
  std::span<const Posting> postings;
};

// The size of a document's record, in words of 8 bytes; and the lists in it.
std::size_t RecordSize(const PhotoRow& row);
DocumentView ViewRecord(const PhotoRow& row, std::span<const std::uint64_t> record);

inline std::size_t CodeCount(const PhotoRow& row) { return row.perceived ? row.regions + 1 : 0; }

// An immutable part of the index. Any read may throw DamagedError. Safe to share between threads.
class Segment {
 public:
  Segment(Path path, std::uint64_t id, std::uint64_t size);

  bool Untouched() const { return file_.Untouched(); }
  std::uint32_t size() const { return header_.documents; }

  std::span<const TermRow> Terms() const { return Read<TermRow>(Column::kTerms, 0, header_.terms); }
  std::string_view Text(TermId term) const;
  std::string_view Spelling(TermId term) const { return Text(term).substr(1); }
  std::optional<TermId> FindTerm(TermKind kind, std::string_view spelling) const;
  // The first term of a kind, and the one after its last.
  std::pair<TermId, TermId> TermsOf(TermKind kind) const;
  Postings PostingsOf(TermId term) const;

  std::span<const std::uint64_t> Bits(Column column) const;

  const PhotoRow& Row(std::uint32_t document) const { return Read<PhotoRow>(Column::kPhotos, document, 1).front(); }
  DocumentView View(std::uint32_t document) const;
  std::span<const RegionCode> Codes(const PhotoRow& row) const {
    return Read<RegionCode>(Column::kCodes, row.first_code, CodeCount(row));
  }
  std::optional<std::uint32_t> FindPhoto(PhotoId photo) const;

 private:
  template <typename T>
  std::span<const T> Read(Column column, std::size_t first, std::size_t count) const {
    return file_.Read<T>(header_.starts[static_cast<int>(column)] + first * sizeof(T), count);
  }
  TermId FirstTermFrom(std::string_view text) const;

  CheckedFile file_;
  SegmentHeader header_;
};

}  // namespace wherein
