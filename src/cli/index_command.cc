#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>
#include <ranges>

#include "cli/alignment_commands.h"
#include "cli/commands.h"
#include "cli/perception_options.h"
#include "wherein/library/index.h"
#include "wherein/library/status.h"

namespace wherein {
namespace {

// --json has them all.
constexpr std::size_t kMostRowsListed = 20;

void RemarkOnProblems(const IndexReport& report, const Path& table) {
  for (const UnmatchedRow& row : report.unmatched_rows | std::views::take(kMostRowsListed)) {
    Remark(Printable(Format("{}, line {}: {} {}", table.string(), row.line, row.file, row.reason)));
  }
  if (!report.unmatched_rows.empty()) {
    Remark(Format("{} of the keyword table went unused.", Counted(report.unmatched_rows.size(), "row")));
  }
  for (const Problem& problem : report.skipped) Remark(Printable("Skipped: " + Describe(problem)));
  for (const Path& folder : report.offline)
    Remark(Format("{} is offline. Its photos stay searchable.", folder.string()));
  if (report.missing > 0) {
    Remark(Format("{} not found again; searchable until `wherein prune`.", Counted(report.missing, "file")));
  }
}

std::string Summary(const IndexReport& report) {
  std::string summary = Format("{}: {} perceived", Counted(report.found, "photo"), report.perceived);
  if (report.recognised > 0) summary += Format(", {} already known", report.recognised);
  if (report.waiting > 0) summary += Format(", {} waiting", report.waiting);
  if (!report.skipped.empty()) summary += Format(", {} skipped", report.skipped.size());
  return summary + ".";
}

void RunIndex(Session& session, const IndexOptions& options) {
  if (options.paths.empty() && !options.realign && !options.alignment) {
    Fail<UsageError>("name a folder of photos to index, or give --realign");
  }
  Library& library = options.paths.empty() ? session.library() : session.CreateLibrary();
  const IndexReport report = Index(library, options, session.monitor());
  RemarkOnProblems(report, options.keywords);
  Remark(options.paths.empty() ? Format("Aligned {}.", Counted(report.refreshed, "photo")) : Summary(report));
  if (session.json()) PrintJson(ToJson(report));
}

}  // namespace

void AddIndexCommand(CLI::App& program, Session& session) {
  auto options = std::make_shared<IndexOptions>();
  CLI::App& command = session.AddCommand(program, "index", "Add or refresh photos, and find where their keywords are",
                                         [&session, options] { RunIndex(session, *options); });
  command.add_option("PATH", options->paths, "Folders and photos")->type_name("");
  command.add_option("--keywords", options->keywords, "A table with the columns file and keywords, ; between words")
      ->type_name("FILE");
  command.add_flag("--ignore-keywords", options->ignore_keywords, "Treat the photos as untagged");
  command.add_option("--exclude", options->excludes, "Leave out names or ends of paths like this: '*.png', drafts")
      ->type_name("PATTERN")
      ->allow_extra_args(false);
  command.add_option("--first", options->first, "Perceive the photos with this keyword first")
      ->type_name("WORD")
      ->allow_extra_args(false);
  command.add_option("--sample", options->sample, "Perceive only N more photos, spread over the folders")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  command.add_flag("--realign", options->realign, "Fit afresh: one result, whatever order the photos came in");
  command
      .add_option_function<std::string>(
          "--shard", [options](const std::string& text) { options->shard = ParseShard(text); },
          "Perceive part I of N, from 0, for `wherein merge`")
      ->type_name("I/N");
  command
      .add_flag("--perceive-again", options->perceive_again,
                "Redo photos perceived with other options or by an older release")
      ->group(kAdvanced);
  AddPerceptionOptions(command, options->perception);
  AddAlignmentOptions(command, options->alignment);
}

}  // namespace wherein
