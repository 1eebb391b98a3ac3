#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/search/segment.h"
#include "wherein/search/segment_builder.h"

namespace wherein {

// A segment, less the documents that have since been replaced or removed.
struct IndexPart {
  std::uint64_t id = 0;  // Random; it names the file.
  std::uint64_t bytes = 0;
  std::vector<std::uint64_t> live;  // A bit a document.
  std::shared_ptr<const Segment> segment;

  std::size_t LiveCount() const;
};

// The index at one moment. Its manifest is all that has to be stored for a change to take effect: files are written
// before it and removed after it.
struct SearchIndex {
  std::vector<IndexPart> parts;
  bool complete = true;  // False from when damage is found until every photo has been entered again.
};

std::string ManifestOf(const SearchIndex& index);

// Opens the segments, sharing those that `earlier` has. Throws DamagedError, also for another release's index.
SearchIndex OpenIndex(const Path& folder, std::string_view manifest, const SearchIndex& earlier = {});

// Adds or replaces the builder's documents and removes the `removed` photos, merging segments as they pile up.
SearchIndex ChangeIndex(const Path& folder, SearchIndex index, const SegmentBuilder& added,
                        std::span<const PhotoId> removed);

// Removes every file of the folder that is not part of `index`. No other writer may be at work.
void SweepIndexFolder(const Path& folder, const SearchIndex& index);

// Counts include documents that are no longer live, until their segment is merged.
WordList::Uses WordUsesOf(const SearchIndex& index);

bool HasPerceivedPhotos(const SearchIndex& index);

}  // namespace wherein
