#include "wherein/model/perception_codec.h"

#include <algorithm>
#include <cmath>

#include "wherein/base/bytes.h"
#include "wherein/model/detectors.h"

// Four parts, each compressed alone: the region map, the small things, the meanings and the appearances.
namespace wherein {
namespace {

constexpr std::uint8_t kFormat = 1;
// Steps to one unit. They trade size against error: a row moves by about 0.06, at right angles to almost everything.
constexpr float kMeaningSteps = 127;
constexpr float kAppearanceSteps = 80;
constexpr std::uint64_t kMostValues = 1 << 24;
constexpr std::uint8_t kNoDetection = 255;

void Require(bool condition) {
  if (!condition) throw DamagedError("a stored perception is damaged");
}

void PutSize(ByteWriter& writer, int width, int height) {
  writer.PutCount(width);
  writer.PutCount(height);
}

Size GetSize(ByteReader& reader) {
  const std::uint64_t width = reader.GetCount();
  const std::uint64_t height = reader.GetCount();
  Require(width <= kMostValues && height <= kMostValues && width * height <= kMostValues);
  return {static_cast<int>(width), static_cast<int>(height)};
}

// Each row is runs of cells that are as in the row above, each followed by a run of one region.
std::string EncodeMap(const Grid<RegionIndex>& map) {
  const std::span<const RegionIndex> cells = map.cells();
  const std::size_t width = map.width();
  ByteWriter copies;
  ByteWriter lengths;
  ByteWriter regions;
  for (std::size_t i = 0; i < cells.size();) {
    std::size_t start = i;
    while (i >= width && i < cells.size() && cells[i] == cells[i - width]) ++i;
    copies.PutCount(i - start);
    if (i == cells.size()) break;
    start = i;
    while (i < cells.size() && cells[i] == cells[start] && (i < width || cells[i] != cells[i - width])) ++i;
    // Most changes move a border sideways, so the region is one of two neighbours and need not be named.
    const bool as_left = start > 0 && cells[start] == cells[start - 1];
    const bool as_above_end = i >= width && i - width < start && cells[start] == cells[i - width];
    const int source = as_left ? 0 : as_above_end ? 1 : 2;
    lengths.PutCount((i - start - 1) * 3 + source);
    if (source == 2) regions.Put(cells[start]);
  }
  ByteWriter writer;
  PutSize(writer, map.width(), map.height());
  for (ByteWriter* part : {&copies, &lengths, &regions}) writer.PutText(Compress(part->Finish(), 1));
  return writer.Finish();
}

// No cell's region is numbered `region_count` or more.
Grid<RegionIndex> DecodeMap(std::string_view bytes, std::size_t region_count) {
  ByteReader reader(bytes);
  Grid<RegionIndex> map(GetSize(reader));
  std::array<std::string, 3> parts;
  for (std::string& part : parts) part = Decompress(reader.GetText());
  ByteReader copies(parts[0]);
  ByteReader lengths(parts[1]);
  ByteReader regions(parts[2]);
  RegionIndex* const cells = map.cells().data();
  const std::size_t count = map.cells().size();
  const std::size_t width = map.width();
  for (std::size_t i = 0; i < count;) {
    std::size_t copied = copies.GetCount();
    Require(copied <= count - i && (copied == 0 || i >= width));
    while (copied > 0) {
      const std::size_t piece = std::min(copied, width);
      std::copy_n(cells + i - width, piece, cells + i);
      i += piece;
      copied -= piece;
    }
    if (i == count) break;
    const std::uint64_t code = lengths.GetCount();
    const std::size_t length = code / 3 + 1;
    const std::uint64_t source = code % 3;
    Require(length <= count - i && (source != 0 || i > 0) && (source != 1 || i + length >= width));
    const RegionIndex region = source == 0   ? cells[i - 1]
                               : source == 1 ? cells[i + length - width]
                                             : regions.Get<RegionIndex>();
    Require(region < region_count);
    std::fill_n(cells + i, length, region);
    i += length;
  }
  return map;
}

void AddSteps(std::span<float> row, const char* steps, std::vector<float>& scratch) {
  constexpr std::size_t kBlock = 16;  // A loop of fixed length is one that the compiler vectorises.
  std::size_t c = 0;
  for (; c + kBlock <= row.size(); c += kBlock) {
    std::array<std::int8_t, kBlock> block{};
    std::memcpy(block.data(), steps + c, kBlock);
    std::ranges::copy(block, scratch.begin() + c);
  }
  for (; c < row.size(); ++c) scratch[c] = static_cast<std::int8_t>(steps[c]);
  AddScaled(row, 1, scratch);
}

// A unit row is stored as a share of the most similar earlier row, plus whole steps. Those are small, and compress
// well.
std::string EncodeRows(const Matrix& rows, float steps_in_unit) {
  ByteWriter writer;
  PutSize(writer, rows.columns(), rows.rows());
  const Matrix likeness = RowDots(rows, rows);
  Matrix decoded(rows.rows(), rows.columns());
  std::string steps(rows.values().size(), 0);
  std::vector<float> scratch(rows.columns());
  for (int r = 0; r < rows.rows(); ++r) {
    if (r > 0) {
      const std::span<const float> earlier = likeness.Row(r).first(r);
      const auto nearest = static_cast<int>(std::ranges::max_element(earlier) - earlier.begin());
      const auto share = static_cast<std::uint8_t>(std::lrint(255 * std::clamp(earlier[nearest], 0.0F, 1.0F)));
      writer.PutCount(nearest);
      writer.Put(share);
      AddScaled(decoded.Row(r), share / 255.0F, decoded.Row(nearest));
    }
    char* row_steps = steps.data() + static_cast<std::size_t>(r) * rows.columns();
    for (int c = 0; c < rows.columns(); ++c) {
      row_steps[c] = static_cast<char>(std::clamp(std::lrint(rows(r, c) * steps_in_unit - decoded(r, c)), -127L, 127L));
    }
    AddSteps(decoded.Row(r), row_steps, scratch);
  }
  ByteWriter whole;
  whole.PutText(Compress(steps, 1));
  return whole.Finish() + writer.Finish();
}

Matrix DecodeRows(std::string_view bytes) {
  ByteReader reader(bytes);
  const std::string steps = Decompress(reader.GetText());
  const Size size = GetSize(reader);
  Require(size.Count() == std::ssize(steps));
  Matrix rows(size.height, size.width);
  std::vector<float> scratch(rows.columns());
  for (int r = 0; r < rows.rows(); ++r) {
    if (r > 0) {
      const std::uint64_t nearest = reader.GetCount();
      Require(nearest < r);
      AddScaled(rows.Row(r), reader.Get<std::uint8_t>() / 255.0F, rows.Row(static_cast<int>(nearest)));
    }
    AddSteps(rows.Row(r), steps.data() + static_cast<std::size_t>(r) * rows.columns(), scratch);
  }
  for (int r = 0; r < rows.rows(); ++r) {
    const float length = std::sqrt(Dot(rows.Row(r), rows.Row(r)));
    std::ranges::copy(rows.Row(r), scratch.begin());
    std::ranges::fill(rows.Row(r), 0.0F);
    if (length > 0) AddScaled(rows.Row(r), 1 / length, scratch);
  }
  return rows;
}

void PutFraction(ByteWriter& writer, float value) {
  writer.Put(static_cast<std::uint16_t>(std::lrint(65535 * std::clamp(value, 0.0F, 1.0F))));
}

float GetFraction(ByteReader& reader) { return reader.Get<std::uint16_t>() / 65535.0F; }

std::string EncodeDetails(const Perception& perception) {
  ByteWriter writer;
  writer.PutCount(perception.detections.size());
  for (const auto& [detector, score, box] : perception.detections) {
    writer.Put(detector);
    for (const float value : {score, box.x0, box.y0, box.x1, box.y1}) PutFraction(writer, value);
  }
  writer.PutCount(perception.regions.size());
  for (const Region& region : perception.regions) {
    writer.Put(region.extent);
    writer.Put(region.colours);
    writer.Put(region.detection.value_or(kNoDetection));
  }
  float largest = 1e-12F;
  for (const float value : perception.embedding) largest = std::max(largest, std::abs(value));
  writer.PutCount(perception.embedding.size());
  for (const float value : perception.embedding)
    writer.Put(static_cast<std::int8_t>(std::lrint(127 * value / largest)));
  PutSize(writer, perception.busyness.width(), perception.busyness.height());
  writer.PutArray(perception.busyness.cells());
  return Compress(writer.Finish(), 1);
}

void DecodeDetails(std::string_view bytes, Perception& perception) {
  const std::string plain = Decompress(bytes);
  ByteReader reader(plain);
  perception.detections.resize(reader.GetLength());
  for (auto& [detector, score, box] : perception.detections) {
    detector = reader.Get<std::uint8_t>();
    Require(detector < DetectorNames().size());
    for (float* value : {&score, &box.x0, &box.y0, &box.x1, &box.y1}) *value = GetFraction(reader);
  }
  perception.regions.resize(reader.GetLength());
  for (Region& region : perception.regions) {
    region.extent = reader.Get<Extent>();
    region.colours = reader.Get<decltype(region.colours)>();
    if (const auto detection = reader.Get<std::uint8_t>(); detection != kNoDetection) region.detection = detection;
    Require(!region.detection || *region.detection < perception.detections.size());
  }
  perception.embedding = [](const std::vector<std::int8_t>& steps) {
    return std::vector<float>(steps.begin(), steps.end());
  }(reader.GetArray<std::int8_t>());
  Normalize(perception.embedding);
  perception.busyness = Grid<std::uint8_t>(GetSize(reader));
  const std::string_view cells = reader.GetText();
  Require(cells.size() == perception.busyness.cells().size());
  std::ranges::copy(cells, perception.busyness.cells().begin());
}

ByteReader Open(std::string_view bytes) {
  ByteReader reader(bytes);
  Require(reader.Get<std::uint8_t>() == kFormat);
  return reader;
}

}  // namespace

std::string EncodePerception(const Perception& perception) {
  ByteWriter writer;
  writer.Put(kFormat);
  writer.PutText(EncodeMap(perception.region_map));
  writer.PutText(EncodeDetails(perception));
  writer.PutText(EncodeRows(perception.meaning, kMeaningSteps));
  writer.PutText(EncodeRows(perception.appearance, kAppearanceSteps));
  return writer.Finish();
}

Perception DecodePerception(std::string_view bytes) {
  ByteReader reader = Open(bytes);
  Perception perception;
  const std::string_view map = reader.GetText();
  DecodeDetails(reader.GetText(), perception);
  perception.region_map = DecodeMap(map, perception.regions.size());
  perception.meaning = DecodeRows(reader.GetText());
  perception.appearance = DecodeRows(reader.GetText());
  const auto regions = std::ssize(perception.regions);
  Require(perception.meaning.rows() == regions && perception.appearance.rows() == regions);
  return perception;
}

Grid<RegionIndex> DecodeRegionMap(std::string_view bytes) { return DecodeMap(Open(bytes).GetText(), SIZE_MAX); }

}  // namespace wherein
