#include "wherein/search/document.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wherein/model/detectors.h"
#include "wherein/search/bits.h"

namespace wherein {
namespace {

constexpr int kSide = 8;
// The largest regions of a photo get codes, at 120 bytes each. The rest are detections, which have words already.
constexpr std::size_t kMostCodedRegions = 42;
// A detector's weaker finds would keep too many photos from "no people".
constexpr float kLeastDetection = 0.7F;
// A cell this busy, out of 255, has no room for text.
constexpr float kBusy = 96;

// Keywords that are not located rank below those that are.
constexpr float kWaitingConfidence = 0.3F;
constexpr float kLeastKeywordConfidence = 0.1F;

std::uint16_t Pack(float fraction) {
  return fraction > 0 ? static_cast<std::uint16_t>(std::lround(std::min(fraction, 1.0F) * UINT16_MAX)) : 0;
}

std::uint32_t DayOf(std::string_view taken) {
  std::uint32_t day = 0;
  for (const std::size_t at : {0, 1, 2, 3, 5, 6, 8, 9}) {
    const bool known = at < taken.size() && taken[at] >= '0' && taken[at] <= '9';
    day = 10 * day + (known ? taken[at] - '0' : 0);
  }
  return day;
}

// How much of each cell each region fills.
class Coverage {
 public:
  explicit Coverage(const Perception& perception) : counts_(perception.regions.size()) {
    const Grid<RegionIndex>& map = perception.region_map;
    if (map.empty()) return;
    for (int y = 0; y < kSide * kSamples; ++y) {
      for (int x = 0; x < kSide * kSamples; ++x) {
        const RegionIndex region = map(Sample(x, map.width()), Sample(y, map.height()));
        if (region < counts_.size()) ++counts_[region][y / kSamples * kSide + x / kSamples];
      }
    }
  }

  // The cells that these regions fill a third of.
  Cells Of(std::span<const RegionIndex> regions) const {
    std::array<std::uint8_t, kCellCount> filled{};
    for (const RegionIndex region : regions) {
      if (region >= counts_.size()) continue;
      for (std::size_t cell = 0; cell < kCellCount; ++cell) filled[cell] += counts_[region][cell];
    }
    Cells cells = 0;
    for (std::size_t cell = 0; cell < kCellCount; ++cell)
      cells |= 3 * filled[cell] >= kSamples * kSamples ? BitOf(cell) : 0;
    return cells;
  }

 private:
  static constexpr int kSamples = 6;
  static int Sample(int step, int length) { return (2 * step + 1) * length / (2 * kSide * kSamples); }

  std::vector<std::array<std::uint8_t, kCellCount>> counts_;
};

std::vector<std::uint8_t> PlainnessOf(const Grid<std::uint8_t>& busyness) {
  std::vector<std::uint8_t> plainness(kCellCount);
  for (std::size_t cell = 0; cell < kCellCount && !busyness.empty(); ++cell) {
    const int x0 = static_cast<int>(cell % kSide) * busyness.width() / kSide;
    const int y0 = static_cast<int>(cell / kSide) * busyness.height() / kSide;
    const int x1 = std::max<int>(x0 + 1, static_cast<int>(cell % kSide + 1) * busyness.width() / kSide);
    const int y1 = std::max<int>(y0 + 1, static_cast<int>(cell / kSide + 1) * busyness.height() / kSide);
    float sum = 0;
    for (int y = y0; y < y1; ++y) {
      for (int x = x0; x < x1; ++x) sum += std::max(0.0F, 1 - busyness(x, y) / kBusy);
    }
    plainness[cell] = static_cast<std::uint8_t>(255 * sum / ((x1 - x0) * (y1 - y0)));
  }
  return plainness;
}

class DocumentMaker {
 public:
  DocumentMaker(const Photo& photo, const Scene& scene) : photo_(photo), scene_(scene) {}

  Document Make(const Perception* perception) {
    document_.entries.reserve(scene_.objects.size() + scene_.keywords.size() + 1);
    AddObjects();
    if (perception != nullptr) AddDetections(*perception);
    AddKeywords();
    AddFolders();
    if (perception != nullptr) AddPixels(*perception);
    const Size size = photo_.size_known ? photo_.size : Size{};
    document_.row = {.id = photo_.id,
                     .taken = DayOf(photo_.metadata.taken),
                     .width = static_cast<std::uint32_t>(size.width),
                     .height = static_cast<std::uint32_t>(size.height),
                     .entries = static_cast<std::uint32_t>(document_.entries.size()),
                     .attributes = static_cast<std::uint32_t>(document_.attributes.size()),
                     .regions = static_cast<std::uint8_t>(document_.regions.size()),
                     .perceived = perception != nullptr,
                     .waiting = perception == nullptr && photo_.has_file};
    if (photo_.metadata.rating) document_.row.rating = std::clamp(*photo_.metadata.rating, -1, 100);
    return std::move(document_);
  }

 private:
  TermId Term(TermKind kind, std::string_view spelling) {
    std::string text = TermText(kind, spelling);
    // Runs of one word are common, and other repeats do no harm.
    if (document_.terms.empty() || document_.terms.back() != text) document_.terms.push_back(std::move(text));
    return document_.terms.size() - 1;
  }

  void Add(std::string_view spelling, EntryKind kind, Source source, float confidence, const Extent& extent) {
    const TermId term = Term(kind == EntryKind::kFolder ? TermKind::kFolder : TermKind::kWord, spelling);
    document_.entries.push_back(Entry{term, PackedExtent::Of(extent), Pack(confidence), objects_, kind, source});
  }

  void AddObjects() {
    for (const Object& object : scene_.objects) {
      const bool crowd = object.label && *object.label < photo_.labels.size() && photo_.labels[*object.label].crowd;
      const EntryKind kind = crowd ? EntryKind::kCrowd : EntryKind::kObject;
      Add(object.word, kind, object.source, object.confidence, object.extent);
      for (const std::string& alias : object.aliases) Add(alias, kind, object.source, object.confidence, object.extent);
      for (const Attribute& attribute : object.attributes) {
        document_.attributes.push_back({Term(TermKind::kAttribute, attribute.name), objects_,
                                        static_cast<std::uint32_t>(Pack(attribute.confidence + 0.002F) >> 8)});
      }
      ++objects_;
    }
  }

  bool IsSpokenFor(const Box& box) const {
    const auto is_object = [&](const Object& object) { return IntersectionOverUnion(object.extent.box, box) > 0.5F; };
    const auto is_rejected = [&](const Label& label) {
      return label.kind == LabelKind::kRejected && Intersection(label.box, box).Area() > box.Area() / 2;
    };
    return std::ranges::any_of(scene_.objects, is_object) || std::ranges::any_of(photo_.labels, is_rejected);
  }

  void AddDetections(const Perception& perception) {
    for (const Detection& detection : perception.detections) {
      if (detection.score < kLeastDetection || IsSpokenFor(detection.box)) continue;
      Add(DetectorNames()[detection.detector], EntryKind::kDetection, Source::kGuessed, 0.6F * detection.score,
          Extent::Of(detection.box));
      ++objects_;
    }
  }

  void AddKeywords() {
    for (const KeywordOutcome& keyword : scene_.keywords) {
      if (keyword.state == KeywordState::kLocated) continue;
      const EntryKind kind = keyword.state == KeywordState::kInvisible ? EntryKind::kInvisible : EntryKind::kKeyword;
      const float doubt = keyword.state == KeywordState::kNotFound ? keyword.presence : 1;
      if (keyword.hunch) {
        Add(keyword.word, EntryKind::kDetection, Source::kKeyword, keyword.hunch->confidence, keyword.hunch->extent);
      } else {
        Add(keyword.word, kind, Source::kKeyword, std::lerp(kLeastKeywordConfidence, kWaitingConfidence, doubt), {});
      }
      ++objects_;
    }
    for (const Label& label : photo_.labels) {
      if (label.kind == LabelKind::kRejected)
        Add(label.word, EntryKind::kRejected, Source::kCorrected, 0, Extent::Of(label.box));
    }
  }

  void AddFolders() {
    for (const std::string_view path : photo_.paths) {
      const std::size_t slash = path.rfind('/');
      if (slash != std::string_view::npos) Add(path.substr(0, slash), EntryKind::kFolder, Source::kKeyword, 1, {});
    }
  }

  void AddPixels(const Perception& perception) {
    const Coverage coverage(perception);
    for (const Entry& entry : document_.entries) {
      const bool has_regions = entry.kind <= EntryKind::kCrowd && !scene_.objects[entry.object].regions.empty();
      document_.cells.push_back(has_regions ? coverage.Of(scene_.objects[entry.object].regions)
                                            : CellsOf(entry.extent.Unpack().box));
    }
    document_.plainness = PlainnessOf(perception.busyness);

    std::vector<RegionIndex> largest(perception.regions.size());
    std::ranges::iota(largest, RegionIndex{0});
    std::ranges::stable_sort(largest, std::greater(), [&](RegionIndex r) { return perception.regions[r].extent.area; });
    largest.resize(perception.meaning.columns() == kEmbeddingSize ? std::min(largest.size(), kMostCodedRegions) : 0);
    Matrix meaning;
    for (const RegionIndex region : largest) {
      meaning.AppendRow(perception.meaning.Row(region));
      const auto packed =
          std::bit_cast<std::array<std::uint16_t, 7>>(PackedExtent::Of(perception.regions[region].extent));
      RegionRow& row = document_.regions.emplace_back(RegionRow{.cells = coverage.Of({&region, 1}), .region = region});
      std::ranges::transform(packed, row.extent.begin(), [](std::uint16_t value) { return (value + 128) / 257; });
    }
    if (!meaning.empty()) document_.codes = CodeRegions(meaning);
    const bool has_embedding = perception.embedding.size() == kEmbeddingSize;
    document_.codes.push_back(has_embedding ? CodePhoto(perception.embedding) : RegionCode{});
  }

  const Photo& photo_;
  const Scene& scene_;
  Document document_;
  std::uint32_t objects_ = 0;
};

}  // namespace

Cells CellsOf(const Box& box) {
  Cells cells = 0;
  for (std::size_t cell = 0; cell < kCellCount; ++cell) {
    const std::size_t row = cell / kSide;
    if (box.Contains({(cell % kSide + 0.5F) / kSide, (row + 0.5F) / kSide})) cells |= BitOf(cell);
  }
  return cells;
}

PackedExtent PackedExtent::Of(const Extent& extent) {
  const Box& box = extent.box;
  return {{Pack(box.x0), Pack(box.y0), Pack(box.x1), Pack(box.y1)},
          {Pack(extent.centre.x), Pack(extent.centre.y)},
          Pack(std::sqrt(extent.area))};
}

Extent RegionRow::Unpack() const {
  std::array<std::uint16_t, 7> packed{};
  std::ranges::transform(extent, packed.begin(), [](std::uint8_t value) { return value * 257; });
  return std::bit_cast<PackedExtent>(packed).Unpack();
}

Document MakeDocument(const Photo& photo, const Scene& scene, const Perception* perception) {
  return DocumentMaker(photo, scene).Make(perception);
}

}  // namespace wherein
