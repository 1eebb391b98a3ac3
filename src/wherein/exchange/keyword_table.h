#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/model/metadata.h"

namespace wherein {

struct KeywordRow {
  std::size_t line = 0;
  std::string file;  // As written.
  Metadata metadata;
};

struct KeywordTable {
  Path folder;  // That the table is in. Relative names are tried from here first.
  std::vector<KeywordRow> rows;
};

// CSV as spreadsheets save it, or JSON Lines. Besides `file` and `keywords` it may have `caption`, `credit`, `date`
// and `rating`. Throws an Error that names the line of anything that could be read in two ways.
KeywordTable ReadKeywordTable(const Path& path);

struct UnmatchedRow {
  std::size_t line = 0;
  std::string file;
  std::string reason;  // "matches no photo", "matches 3 photos; ..."
};

struct MatchedKeywords {
  std::vector<Metadata> metadata;  // One for each path: what all of its rows say.
  std::vector<bool> listed;        // One for each path: whether any row names it.
  std::vector<UnmatchedRow> unmatched;
};

// Gives each row to the one photo that it names. `paths` are absolute; see MatchNames for how names may be spelt.
MatchedKeywords MatchKeywords(const KeywordTable& table, std::span<const std::string> paths);

}  // namespace wherein
