#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wherein/model/scene.h"
#include "wherein/search/region_codes.h"

namespace wherein {

// What the index keeps of one photo. These structs are written to disk as they are.

// A place in the term list of a document or a segment. A term's text is its kind's letter, then its spelling.
using TermId = std::uint32_t;
enum class TermKind : char { kAttribute = 'a', kFolder = 'f', kWord = 'w' };

inline std::string TermText(TermKind kind, std::string_view spelling) {
  return static_cast<char>(kind) + std::string(spelling);
}

// Which cells of an 8 by 8 grid over the photo something fills, row by row.
using Cells = std::uint64_t;
Cells CellsOf(const Box& box);

// An extent in 16 bits a value.
struct PackedExtent {
  std::array<std::uint16_t, 4> box{};
  std::array<std::uint16_t, 2> centre{};
  std::uint16_t side = 0;  // The square root of the area.

  static PackedExtent Of(const Extent& extent);

  static float Fraction(std::uint16_t value) { return value * (1.0F / UINT16_MAX); }
  Extent Unpack() const {
    return {{Fraction(box[0]), Fraction(box[1]), Fraction(box[2]), Fraction(box[3])},
            {Fraction(centre[0]), Fraction(centre[1])},
            Fraction(side) * Fraction(side)};
  }
};

enum class EntryKind : std::uint8_t {
  kObject,
  kCrowd,      // Many of a kind under one outline.
  kDetection,  // A detector's find, or a keyword's hunch, that the scene has no object for.
  kKeyword,    // Visible, but not located: waiting or not found.
  kInvisible,
  kRejected,  // The user has said that the word is not here.
  kFolder,
};

// One term of a photo. An object with aliases has an entry for each, side by side.
struct Entry {
  TermId term = 0;
  PackedExtent extent;
  std::uint16_t confidence = 0;
  std::uint32_t object : 24 = 0;  // Its place in Scene::objects, or a number past those.
  EntryKind kind : 4 = EntryKind::kObject;
  Source source : 4 = Source::kKeyword;

  bool Located() const { return kind <= EntryKind::kDetection; }
  bool Tagged() const { return source != Source::kGuessed && kind != EntryKind::kRejected; }
  float Confidence() const { return PackedExtent::Fraction(confidence); }
  // Whether "no ..." rules the photo out.
  bool Sure() const { return Tagged() || Confidence() >= 0.5F; }
  // How well it answers its word before any layout is asked for, out of UINT16_MAX.
  std::uint16_t Weight() const;
};

// Large things that are surely there rank first.
inline float Prominence(float confidence, float side) { return confidence * (0.5F + 0.5F * side / (side + 0.15F)); }

inline std::uint16_t Entry::Weight() const {
  // That a tagged thing is there is known, and its confidence says only how well it is outlined.
  const float sureness = Tagged() && Located() ? std::sqrt(std::sqrt(Confidence())) : Confidence();
  return static_cast<std::uint16_t>(UINT16_MAX * Prominence(sureness, PackedExtent::Fraction(extent.side)));
}

struct AttributeEntry {
  TermId term = 0;
  std::uint32_t object : 24 = 0;
  std::uint32_t confidence : 8 = 0;  // Out of 255.
};

struct RegionRow {
  Cells cells = 0;
  std::array<std::uint8_t, 7> extent{};  // The high bytes of a PackedExtent.
  RegionIndex region = 0;

  Extent Unpack() const;
};

struct PhotoRow {
  static constexpr std::int8_t kUnrated = INT8_MIN;

  PhotoId id{};
  std::uint32_t taken = 0;  // YYYYMMDD, with zeros for what is not known.
  std::uint32_t width = 0;  // Zero when not known.
  std::uint32_t height = 0;
  std::uint32_t entries = 0;
  std::uint32_t attributes = 0;
  std::uint32_t record = 0;      // Where its lists start in a segment, in words of 8 bytes.
  std::uint32_t first_code = 0;  // The same, for its codes.
  std::uint8_t regions = 0;
  std::int8_t rating = kUnrated;
  bool perceived = false;
  bool waiting = false;  // To be perceived.
};

inline constexpr std::size_t kCellCount = 64;

// A photo's lists, wherever they are kept. The last three are empty unless it is perceived.
struct DocumentView {
  const PhotoRow* row = nullptr;
  std::span<const Entry> entries;
  std::span<const AttributeEntry> attributes;  // In order of object.
  std::span<const Cells> cells;                // Of each entry.
  std::span<const std::uint8_t> plainness;     // Of each cell, out of 255.
  std::span<const RegionRow> regions;
};

struct Document {
  PhotoRow row;
  std::vector<std::string> terms;
  std::vector<Entry> entries;
  std::vector<AttributeEntry> attributes;
  std::vector<Cells> cells;
  std::vector<std::uint8_t> plainness;
  std::vector<RegionRow> regions;
  std::vector<RegionCode> codes;  // Of each region, then of the whole photo.

  DocumentView View() const { return {&row, entries, attributes, cells, plainness, regions}; }
};

// `perception` is null if there is none.
Document MakeDocument(const Photo& photo, const Scene& scene, const Perception* perception);

}  // namespace wherein
