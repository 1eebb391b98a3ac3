#include "wherein/library/index_queue.h"

#include <algorithm>
#include <ranges>

#include "wherein/library/index_pictures.h"
#include "wherein/library/vocabulary.h"
#include "wherein/store/files.h"
#include "wherein/store/perceptions.h"
#include "wherein/store/photos.h"

namespace wherein {
namespace {

bool HasOtherPerception(Store& store, const std::string& path, const IndexOptions& options) {
  if (!WantsAnotherPerception(options, "")) return false;
  const std::optional<PhotoId> id = PhotoWithPath(store, path);
  const std::optional<Hash> picture = id ? LoadBarePhoto(store, *id)->hash : std::nullopt;
  return picture && WantsAnotherPerception(options, StoredPerceptionVersion(store, *picture).value_or(""));
}

bool HasKeyword(const FileRecord& file, std::span<const std::string> words, const Lexicon& lexicon) {
  for (const Metadata* metadata : {&file.listed, &file.metadata}) {
    for (const auto level : metadata->keywords | std::views::transform([](const std::string& keyword) {
                              return std::views::split(keyword, '|');
                            }) | std::views::join) {
      const auto names = [&](const std::string& word) { return lexicon.IsA(std::string_view(level), word); };
      if (std::ranges::any_of(words, names)) return true;
    }
  }
  return false;
}

// Evenly spaced, so that every folder has its share.
std::vector<std::string> Spread(std::vector<std::string> paths, std::size_t count) {
  if (count >= paths.size()) return paths;
  std::vector<std::string> chosen(count);
  for (std::size_t i = 0; i < count; ++i) chosen[i] = std::move(paths[(2 * i + 1) * paths.size() / (2 * count)]);
  return chosen;
}

}  // namespace

Queue MakeQueue(Library& library, const FoundFiles& found, const IndexOptions& options, IndexReport& report) {
  const Lexicon lexicon = options.first.empty() ? Lexicon() : LibraryLexicon(library);
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  const auto path_of = [](const FoundFile& file) -> const std::string& { return file.path.native(); };
  std::vector<std::string> urgent;
  std::vector<std::string> ordinary;
  for (FileSummary& file : FilesUnder(*store, found.roots)) {
    if (!std::ranges::binary_search(found.files, file.path, {}, path_of)) continue;
    report.with_keywords += file.has_keywords ? 1 : 0;
    if (file.state == FileState::kSkipped) continue;
    if (file.state == FileState::kRead && !HasOtherPerception(*store, file.path, options)) continue;
    const bool first = !options.first.empty() && HasKeyword(*LoadFile(*store, file.path), options.first, lexicon);
    (first ? urgent : ordinary).push_back(std::move(file.path));
  }
  const std::size_t due = urgent.size() + ordinary.size();
  const std::size_t allowed = options.sample > 0 ? options.sample : due;
  Queue queue{.paths = Spread(std::move(urgent), allowed)};
  queue.urgent = queue.paths.size();
  queue.paths.append_range(Spread(std::move(ordinary), allowed - queue.urgent));
  report.waiting = due - queue.paths.size();
  return queue;
}

void KeepShard(Shard shard, FoundFiles& found, std::vector<std::optional<Metadata>>& listed) {
  std::vector<FoundFile> kept_files;
  std::vector<std::optional<Metadata>> kept_rows;
  for (std::size_t i = 0; i < found.files.size(); ++i) {
    const Path& path = found.files[i].path;
    const auto root = std::ranges::find_if(found.roots, [&](const Path& candidate) {
      return candidate != path && IsWithin(path.native(), candidate.native());
    });
    const Path below = root == found.roots.end() ? path.filename() : path.lexically_relative(*root);
    if (HashBytes(below.native()).low % shard.count != shard.number) continue;
    kept_files.push_back(std::move(found.files[i]));
    if (!listed.empty()) kept_rows.push_back(std::move(listed[i]));
  }
  found.files = std::move(kept_files);
  listed = std::move(kept_rows);
}

}  // namespace wherein
