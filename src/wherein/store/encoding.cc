#include "wherein/store/encoding.h"

#include <algorithm>

#include "wherein/base/bytes.h"

namespace wherein {
namespace {

// Which parts of a label follow. Most labels are bare boxes, by the million.
enum LabelPart : std::uint8_t {
  kMask = 1,
  kScore = 2,
  kScoreMap = 4,
  kAttributes = 8,
  kCategoryId = 16,
  kCrowd = 32,
  kNewOrigin = 64,
};

void PutLabel(ByteWriter& writer, const Label& label, std::string_view previous_origin) {
  const std::uint8_t parts = (label.mask.empty() ? 0 : kMask) | (label.score == 1 ? 0 : kScore) |
                             (label.score_map.empty() ? 0 : kScoreMap) | (label.attributes.empty() ? 0 : kAttributes) |
                             (label.category_id ? kCategoryId : 0) | (label.crowd ? kCrowd : 0) |
                             (label.origin == previous_origin ? 0 : kNewOrigin);
  writer.Put(parts);
  writer.Put(label.kind);
  writer.PutText(label.word);
  writer.Put(label.box);
  if (parts & kMask) {
    writer.Put(label.mask.size);
    writer.PutCount(label.mask.runs.size());
    for (const std::uint32_t run : label.mask.runs) writer.PutCount(run);
  }
  if (parts & kScore) writer.Put(label.score);
  if (parts & kScoreMap) {
    writer.Put(label.score_map.size());
    writer.PutText(Compress(AsBytes(label.score_map.cells())));
  }
  if (parts & kAttributes) writer.PutTexts(label.attributes);
  if (parts & kCategoryId) writer.Put(*label.category_id);
  if (parts & kNewOrigin) writer.PutText(label.origin);
}

Grid<std::uint8_t> GetScoreMap(ByteReader& reader) {
  const auto size = reader.Get<Size>();
  const std::string cells = Decompress(reader.GetText());
  if (size.empty() || size.Count() != cells.size()) Fail<DamagedError>("a stored score map is damaged");
  Grid<std::uint8_t> map(size);
  std::ranges::copy(cells, map.cells().begin());
  return map;
}

Label GetLabel(ByteReader& reader, std::string_view previous_origin) {
  const auto parts = reader.Get<std::uint8_t>();
  Label label{.kind = reader.Get<LabelKind>(), .word = std::string(reader.GetText()), .box = reader.Get<Box>()};
  if (parts & kMask) {
    label.mask.size = reader.Get<Size>();
    label.mask.runs.resize(reader.GetLength());
    for (std::uint32_t& run : label.mask.runs) run = reader.GetCount();
  }
  if (parts & kScore) label.score = reader.Get<float>();
  if (parts & kScoreMap) label.score_map = GetScoreMap(reader);
  if (parts & kAttributes) label.attributes = reader.GetTexts();
  if (parts & kCategoryId) label.category_id = reader.Get<std::int64_t>();
  label.crowd = (parts & kCrowd) != 0;
  label.origin = parts & kNewOrigin ? reader.GetText() : previous_origin;
  return label;
}

void PutObject(ByteWriter& writer, const Object& object) {
  writer.PutText(object.word);
  writer.PutTexts(object.aliases);
  writer.Put(object.source);
  writer.Put(object.confidence);
  writer.Put(object.extent);
  writer.PutArray(object.regions);
  writer.PutCount(object.label ? *object.label + 1 : 0);
  writer.PutCount(object.attributes.size());
  for (const Attribute& attribute : object.attributes) {
    writer.PutText(attribute.name);
    writer.Put(attribute.confidence);
  }
}

Object GetObject(ByteReader& reader) {
  Object object{.word = std::string(reader.GetText()),
                .aliases = reader.GetTexts(),
                .source = reader.Get<Source>(),
                .confidence = reader.Get<float>(),
                .extent = reader.Get<Extent>(),
                .regions = reader.GetArray<RegionIndex>()};
  if (const std::uint64_t label = reader.GetCount()) object.label = label - 1;
  object.attributes.resize(reader.GetLength());
  for (Attribute& attribute : object.attributes) attribute = {std::string(reader.GetText()), reader.Get<float>()};
  return object;
}

}  // namespace

std::string EncodeMetadata(const Metadata& metadata) {
  ByteWriter writer;
  writer.PutTexts(metadata.keywords);
  writer.PutText(metadata.caption);
  writer.PutText(metadata.credit);
  writer.PutText(metadata.taken);
  if (metadata.rating) writer.Put<std::int32_t>(*metadata.rating);
  return writer.Finish();
}

Metadata DecodeMetadata(std::string_view bytes) {
  if (bytes.empty()) return {};
  ByteReader reader(bytes);
  Metadata metadata{.keywords = reader.GetTexts(),
                    .caption = std::string(reader.GetText()),
                    .credit = std::string(reader.GetText()),
                    .taken = std::string(reader.GetText())};
  if (!reader.done()) metadata.rating = reader.Get<std::int32_t>();
  return metadata;
}

std::string EncodeLabels(std::span<const Label> labels) {
  ByteWriter writer;
  if (!labels.empty()) writer.PutCount(labels.size());
  std::string_view origin;
  for (const Label& label : labels) {
    PutLabel(writer, label, origin);
    origin = label.origin;
  }
  return writer.Finish();
}

std::vector<Label> DecodeLabels(std::string_view bytes) {
  if (bytes.empty()) return {};
  ByteReader reader(bytes);
  const std::size_t count = reader.GetLength();
  std::vector<Label> labels;
  labels.reserve(count);
  while (labels.size() < count) {
    labels.push_back(GetLabel(reader, labels.empty() ? std::string_view() : labels.back().origin));
  }
  return labels;
}

std::string EncodeScene(const Scene& scene) {
  ByteWriter writer;
  writer.PutCount(scene.objects.size());
  for (const Object& object : scene.objects) PutObject(writer, object);
  writer.PutCount(scene.keywords.size());
  for (const KeywordOutcome& keyword : scene.keywords) {
    writer.PutText(keyword.word);
    writer.Put(keyword.state);
    writer.Put(keyword.presence);
    writer.PutCount(keyword.hunch ? 1 : 0);
    if (keyword.hunch) writer.Put(*keyword.hunch);
  }
  writer.PutArray(scene.region_confidence);
  return Compress(writer.Finish(), 1);
}

Scene DecodeScene(std::string_view bytes) {
  if (bytes.empty()) return {};
  const std::string plain = Decompress(bytes);
  ByteReader reader(plain);
  Scene scene;
  scene.objects.resize(reader.GetLength());
  for (Object& object : scene.objects) object = GetObject(reader);
  scene.keywords.resize(reader.GetLength());
  for (KeywordOutcome& keyword : scene.keywords) {
    keyword = {std::string(reader.GetText()), reader.Get<KeywordState>(), reader.Get<float>()};
    if (reader.GetCount() > 0) keyword.hunch = reader.Get<Hunch>();
  }
  scene.region_confidence = reader.GetArray<std::uint8_t>();
  return scene;
}

}  // namespace wherein
