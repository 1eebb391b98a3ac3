#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/alignment/options.h"
#include "wherein/base/monitor.h"
#include "wherein/exchange/keyword_table.h"
#include "wherein/library/json.h"
#include "wherein/library/library.h"
#include "wherein/perception/options.h"
#include "wherein/photo/find.h"

namespace wherein {

// One of `count` disjoint parts of the photos, numbered from 0 as job arrays are.
struct Shard {
  int number = 0;
  int count = 1;
};

// From "I/N". Throws UsageError.
Shard ParseShard(std::string_view text);

struct IndexOptions {
  std::vector<Path> paths;            // Folders and photos. With none, the library is only aligned.
  std::vector<std::string> excludes;  // Shell patterns, for a name or the end of a path.
  Path keywords;                      // A table of keywords. What it says stays until another table says otherwise.
  bool ignore_keywords = false;       // Treats the photos as untagged, until they are indexed without this.

  std::vector<std::string> first;  // Photos with one of these keywords are perceived first.
  std::size_t sample = 0;          // Perceives only so many more, spread over the folders. Zero for all.
  std::optional<Shard> shard;      // Perceives only this part and aligns nothing: Merge does.

  PerceptionOptions perception;               // Any but the default also applies to photos that are already perceived.
  bool perceive_again = false;                // Makes the default apply to them too.
  std::optional<AlignmentOptions> alignment;  // Kept in the library for later alignments.
  bool realign = false;                       // Fits afresh, which gives one result whatever order the photos came in.

  int threads = 0;  // Zero for every core.
};

// Counts are of files under the paths given.
struct IndexReport {
  std::size_t found = 0;
  std::size_t with_keywords = 0;
  std::size_t changed = 0;     // New, or changed since they were last indexed.
  std::size_t perceived = 0;   // The networks ran.
  std::size_t recognised = 0;  // Copied, moved or re-tagged: the picture was known.
  std::size_t waiting = 0;     // Left for a later run.
  std::size_t missing = 0;     // Known, and no longer there.
  std::size_t refreshed = 0;   // Photos of the whole library whose labels were made again.
  std::vector<Problem> skipped;
  std::vector<Path> offline;
  std::vector<UnmatchedRow> unmatched_rows;
};

// Adds or refreshes photos, then aligns. It keeps its work as it goes, so after any interruption the same call goes
// on from there. One call at a time may run on a library; another gets an Error.
IndexReport Index(Library& library, const IndexOptions& options, const Monitor& monitor = {});

Json ToJson(const IndexReport& report);

}  // namespace wherein
