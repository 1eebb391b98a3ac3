#include "wherein/library/index.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "wherein/base/parallel.h"
#include "wherein/library/align.h"
#include "wherein/library/index_catalogue.h"
#include "wherein/library/index_identity.h"
#include "wherein/library/index_lock.h"
#include "wherein/library/index_pictures.h"
#include "wherein/library/index_queue.h"
#include "wherein/library/refresh.h"
#include "wherein/library/status.h"
#include "wherein/store/files.h"
#include "wherein/store/perceptions.h"

namespace wherein {
namespace {

using Clock = PictureReader::Clock;

// What has been perceived becomes searchable after the first wait, and again after ever longer ones.
constexpr Clock::duration kFirstWait = std::chrono::seconds(30);
constexpr Clock::duration kLongestWait = std::chrono::minutes(20);
constexpr int kWaitGrowth = 3;
// A wait is also this many times as long as the refresh before it, which bounds the share of the run that they take.
constexpr int kWaitPerRefresh = 20;

// Below this share of photos with keywords, they are probably still in a catalogue.
constexpr double kFewKeywords = 0.2;

void Validate(Store& store, const IndexOptions& options) {
  if (options.paths.empty() && !options.keywords.empty()) Fail<UsageError>("name the folder that the keywords are for");
  if (options.ignore_keywords && !options.keywords.empty())
    Fail<UsageError>("keywords cannot be both given and ignored");
  if (options.shard && (options.shard->number < 0 || options.shard->number >= options.shard->count)) {
    Fail<UsageError>("there is no shard {} of {}: they are numbered from 0", options.shard->number,
                     options.shard->count);
  }
  for (const Path& path : options.paths) {
    if (IsGone(path) && !HasFilesUnder(store, CanonicalPath(path).native())) {
      Fail("there is no folder or file {}", path.string());
    }
  }
}

// Takes the missing roots out of `found`.
void SetOfflineAside(FoundFiles& found, IndexReport& report) {
  for (const Problem& problem : found.problems) {
    const bool offline = std::ranges::contains(found.roots, problem.path) && IsGone(problem.path);
    offline ? report.offline.push_back(problem.path) : report.skipped.push_back(problem);
  }
  std::erase_if(found.roots, [&](const Path& root) { return std::ranges::contains(report.offline, root); });
}

std::vector<std::optional<Metadata>> MatchTable(const KeywordTable& table, const FoundFiles& found,
                                                IndexReport& report) {
  std::vector<std::string> paths;
  paths.reserve(found.files.size());
  for (const FoundFile& file : found.files) paths.push_back(file.path.native());
  MatchedKeywords matched = MatchKeywords(table, paths);
  report.unmatched_rows = std::move(matched.unmatched);
  std::vector<std::optional<Metadata>> listed(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (matched.listed[i]) listed[i] = std::move(matched.metadata[i]);
  }
  return listed;
}

FoundFiles CatalogueFolders(Library& library, const IndexOptions& options, const Monitor& monitor,
                            IndexReport& report) {
  // First, so that a faulty table stops the run before it has changed anything.
  const std::optional<KeywordTable> table =
      options.keywords.empty() ? std::nullopt : std::optional(ReadKeywordTable(options.keywords));
  FoundFiles found = FindPhotos(options.paths, options.excludes, monitor);
  SetOfflineAside(found, report);
  std::vector<std::optional<Metadata>> listed;
  if (table) listed = MatchTable(*table, found, report);
  if (options.shard) KeepShard(*options.shard, found, listed);
  report.found = found.files.size();

  const auto store = library.Connect();
  Transaction transaction(*store);
  for (const Path& root : found.roots) {
    if (std::error_code unreachable; std::filesystem::is_directory(root, unreachable)) AddFolder(*store, root.native());
  }
  transaction.Commit();
  Catalogue(library, found, listed, options.ignore_keywords, monitor, report);
  return found;
}

void RemarkOnKeywords(const IndexReport& report, const Monitor& monitor) {
  monitor.Remark(Format("{} of {} photos ({}%) have keywords.", report.with_keywords, report.found,
                        100 * report.with_keywords / report.found));
  if (report.with_keywords >= kFewKeywords * report.found) return;
  monitor.Remark(
      "The others get guessed objects. If your keywords are in Lightroom's catalogue, select the photos there, choose\n"
      "Metadata > Save Metadata to Files, and index again: no photo will be perceived twice.");
}

void ReadPictures(Library& library, const Queue& queue, std::span<const Path> roots, const IndexOptions& options,
                  const Monitor& monitor, IndexReport& report) {
  PictureReader reader(library, queue.paths, roots, options, monitor, report);
  for (Clock::duration wait = kFirstWait; reader.done() < queue.paths.size();) {
    const std::size_t end = reader.done() < queue.urgent ? queue.urgent : queue.paths.size();
    reader.Run(end, Clock::now() + wait);
    monitor.ThrowIfStopping();
    if (options.shard || reader.done() == queue.paths.size()) continue;
    const Clock::time_point started = Clock::now();
    Refresh(library, monitor);
    wait = std::max(std::min(kWaitGrowth * wait, kLongestWait), kWaitPerRefresh * (Clock::now() - started));
  }
}

IndexReport RunIndex(Library& library, const IndexOptions& options, const Monitor& monitor) {
  Validate(*library.Connect(), options);
  const FileLock lock = LockForIndexing(library);
  IndexReport report;
  FoundFiles found = CatalogueFolders(library, options, monitor, report);
  const Queue queue = MakeQueue(library, found, options, report);
  found.files = std::vector<FoundFile>();
  if (report.changed > 0 && !options.ignore_keywords) RemarkOnKeywords(report, monitor);
  if (options.alignment) SetAlignmentOptions(library, *options.alignment);

  if (!queue.paths.empty() && !options.shard) RefreshUnperceived(library, monitor);
  ReadPictures(library, queue, found.roots, options, monitor, report);
  // A library that this run made, or doubled, ends as --realign would leave it.
  const bool mostly_new = report.perceived > 0 && 2 * report.perceived >= CountPerceptions(*library.Connect());
  if (!options.shard) report.refreshed = Refresh(library, monitor, options.realign || mostly_new);
  std::ranges::sort(report.skipped, {}, &Problem::path);
  return report;
}

}  // namespace

Shard ParseShard(std::string_view text) {
  Shard shard;
  const char* end = text.data() + text.size();
  const auto [slash, first_error] = std::from_chars(text.data(), end, shard.number);
  if (first_error == std::errc() && slash != end && *slash == '/') {
    const auto [rest, second_error] = std::from_chars(slash + 1, end, shard.count);
    if (second_error == std::errc() && rest == end) return shard;
  }
  Fail<UsageError>("a shard is written I/N, from 0/N to (N-1)/N, not {}", text);
}

IndexReport Index(Library& library, const IndexOptions& options, const Monitor& monitor) {
  IndexReport report;
  WithThreads(options.threads, [&] { report = RunIndex(library, options, monitor); });
  return report;
}

Json ToJson(const IndexReport& report) {
  Json json{{"found", report.found},
            {"with_keywords", report.with_keywords},
            {"changed", report.changed},
            {"perceived", report.perceived},
            {"recognised", report.recognised},
            {"waiting", report.waiting},
            {"missing", report.missing},
            {"refreshed", report.refreshed},
            {"skipped", ToJsonArray(report.skipped)},
            {"offline", report.offline},
            {"unmatched_rows", Json::array()}};
  for (const UnmatchedRow& row : report.unmatched_rows) {
    json["unmatched_rows"].push_back({{"line", row.line}, {"file", row.file}, {"reason", row.reason}});
  }
  return json;
}

}  // namespace wherein
