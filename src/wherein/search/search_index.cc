#include "wherein/search/search_index.h"

#include <algorithm>
#include <map>
#include <random>

#include "wherein/base/bytes.h"
#include "wherein/search/bits.h"

namespace wherein {
namespace {

// Of the file format, and of everything that decides what a document holds. Any other is rebuilt.
constexpr std::uint32_t kIndexVersion = 2;

// Segments of about one size are merged in fours: more would write less, and leave more files to search.
constexpr std::size_t kMergeWidth = 4;
constexpr std::uint64_t kSmallestTier = 64 << 10;
// A merge is done in memory and under the write lock, so this bounds both.
constexpr std::uint64_t kLargestMerge = 96 << 20;

Path FileOf(const Path& folder, std::uint64_t id) { return folder / Format("{:016x}.segment", id); }

IndexPart WritePart(const Path& folder, const SegmentBuilder& builder) {
  std::random_device random;
  std::string body = builder.Finish();
  IndexPart part{.id = std::uint64_t{random()} << 32 | random(),
                 .bytes = body.size(),
                 .live = std::vector<std::uint64_t>(WordsFor(builder.size()), UINT64_MAX)};
  if (builder.size() % 64 != 0) part.live.back() = BitOf(builder.size()) - 1;
  AppendChecksums(body, part.id);
  WriteFileDurably(FileOf(folder, part.id), body);
  part.segment = std::make_shared<Segment>(FileOf(folder, part.id), part.id, part.bytes);
  return part;
}

void Bury(IndexPart& part, std::span<const PhotoId> photos) {
  for (const PhotoId photo : photos) {
    if (const auto document = part.segment->FindPhoto(photo)) part.live[*document / 64] &= ~BitOf(*document);
  }
}

// The places of the parts to write again as one; none if all is well.
std::vector<std::size_t> ChooseMerge(std::span<const IndexPart> parts) {
  std::map<int, std::vector<std::size_t>> tiers;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::size_t live = parts[i].LiveCount();
    if (2 * live < parts[i].segment->size()) return {i};
    const std::uint64_t bytes = parts[i].bytes * live / parts[i].segment->size();
    if (bytes * kMergeWidth > kLargestMerge) continue;
    std::vector<std::size_t>& tier = tiers[(std::bit_width(bytes / kSmallestTier) + 1) / 2];
    tier.push_back(i);
    if (tier.size() == kMergeWidth) return tier;
  }
  return {};
}

}  // namespace

std::size_t IndexPart::LiveCount() const {
  std::size_t count = 0;
  for (const std::uint64_t word : live) count += std::popcount(word);
  return count;
}

std::string ManifestOf(const SearchIndex& index) {
  ByteWriter writer;
  writer.Put(kIndexVersion);
  writer.PutCount(index.complete ? 1 : 0);
  for (const IndexPart& part : index.parts) {
    writer.Put(part.id);
    writer.Put(part.bytes);
    writer.PutArray(part.live);
  }
  return Compress(writer.Finish(), 1);
}

SearchIndex OpenIndex(const Path& folder, std::string_view manifest, const SearchIndex& earlier) {
  const std::string bytes = Decompress(manifest);
  ByteReader reader(bytes);
  if (reader.Get<std::uint32_t>() != kIndexVersion) throw DamagedError("the search index is another release's");
  SearchIndex index{.complete = reader.GetCount() != 0};
  while (!reader.done()) {
    IndexPart& part = index.parts.emplace_back(
        IndexPart{reader.Get<std::uint64_t>(), reader.Get<std::uint64_t>(), reader.GetArray<std::uint64_t>()});
    const auto open = std::ranges::find(earlier.parts, part.id, &IndexPart::id);
    part.segment = open != earlier.parts.end() && open->segment->Untouched()
                       ? open->segment
                       : std::make_shared<Segment>(FileOf(folder, part.id), part.id, part.bytes);
  }
  return index;
}

SearchIndex ChangeIndex(const Path& folder, SearchIndex index, const SegmentBuilder& added,
                        std::span<const PhotoId> removed) {
  const std::vector<PhotoId> replaced = added.Photos();
  for (IndexPart& part : index.parts) {
    Bury(part, replaced);
    Bury(part, removed);
  }
  std::erase_if(index.parts, [](const IndexPart& part) { return part.LiveCount() == 0; });
  if (added.size() > 0) index.parts.push_back(WritePart(folder, added));
  for (auto chosen = ChooseMerge(index.parts); !chosen.empty(); chosen = ChooseMerge(index.parts)) {
    SegmentBuilder merged;
    for (const std::size_t i : chosen) {
      merged.Add(*index.parts[i].segment, index.parts[i].live);
      index.parts[i].segment = nullptr;
    }
    std::erase_if(index.parts, [](const IndexPart& part) { return part.segment == nullptr; });
    index.parts.push_back(WritePart(folder, merged));
  }
  return index;
}

void SweepIndexFolder(const Path& folder, const SearchIndex& index) {
  std::error_code ignored;  // What stays is swept next time.
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    const auto is_file = [&](const IndexPart& part) { return FileOf(folder, part.id) == file.path(); };
    const bool ours = file.path().filename().string().contains(".segment");
    if (ours && std::ranges::none_of(index.parts, is_file)) std::filesystem::remove(file.path(), ignored);
  }
}

WordList::Uses WordUsesOf(const SearchIndex& index) {
  WordList::Uses uses;
  for (const IndexPart& part : index.parts) {
    const std::span<const TermRow> terms = part.segment->Terms();
    const auto [first, end] = part.segment->TermsOf(TermKind::kWord);
    for (TermId term = first; term < end; ++term) uses[std::string(part.segment->Spelling(term))] += terms[term].use;
  }
  return uses;
}

bool HasPerceivedPhotos(const SearchIndex& index) {
  return std::ranges::any_of(index.parts, [](const IndexPart& part) {
    return std::ranges::any_of(part.segment->Bits(Column::kPerceived), [](std::uint64_t word) { return word != 0; });
  });
}

}  // namespace wherein
