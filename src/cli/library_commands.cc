#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "wherein/library/merge.h"
#include "wherein/library/prune.h"
#include "wherein/library/status.h"

namespace wherein {
namespace {

std::string Bytes(std::uintmax_t bytes) {
  return bytes < 1'000'000'000 ? Format("{:.1f} MB", bytes / 1e6) : Format("{:.1f} GB", bytes / 1e9);
}

void PrintStatus(const Status& status) {
  std::vector<std::vector<Cell>> rows{{"Library", {status.library.string(), status.library.string()}}};
  const auto add = [&](const char* name, const std::string& text) { rows.push_back({name, text}); };
  const auto add_if_any = [&](const char* name, std::size_t count, std::string_view noun, std::string_view note) {
    if (count > 0) add(name, Format("{}{}", Counted(count, noun), note));
  };
  add("Size", Format("{}, and {} of thumbnails", Bytes(status.bytes), Bytes(status.thumbnail_bytes)));
  add("Photos", Format("{} in {}", Counted(status.photos, "photo"), Counted(status.files, "file")));
  add("Keywords", Counted(status.with_keywords, "photo"));
  add("Perceived", Counted(status.perceived, "photo"));
  add_if_any("Waiting", status.waiting, "file", status.indexing ? ": indexing now" : ": `wherein index` goes on");
  if (!status.indexing) add_if_any("Unaligned", status.unaligned, "photo", ": `wherein index --realign` aligns them");
  add_if_any("Labels only", status.without_files, "photo", "");
  add_if_any("Missing", status.missing, "file", ": `wherein prune` forgets them");
  for (const Path& folder : status.folders) rows.push_back({"Folder", {folder.string(), folder.string()}});
  for (const OfflineFolder& folder : status.offline) {
    add("Offline", Format("{} ({})", folder.path.string(), Counted(folder.files, "file")));
  }
  for (const Problem& problem : status.skipped) add("Skipped", Describe(problem));
  PrintTable(rows);
}

void PrintPlan(const PrunePlan& plan) {
  for (const std::string& file : plan.files) PrintLine(Printable(file));
  for (const OfflineFolder& folder : plan.kept_offline) {
    Remark(Format("{} is offline, so it is kept ({}). If it is gone for good, name it: wherein prune FOLDER",
                  folder.path.string(), Counted(folder.files, "file")));
  }
  Remark(plan.empty() ? "There is nothing to forget."
                      : Format("This forgets {} and {}, with {}.", Counted(plan.files.size(), "missing file"),
                               Counted(plan.photos.size(), "photo"), Counted(plan.labels, "entered label")));
}

void AddPruneCommand(CLI::App& program, Session& session) {
  struct Arguments {
    PruneOptions options;
    bool yes = false;
  };
  auto arguments = std::make_shared<Arguments>();
  CLI::App& command = session.AddCommand(program, "prune", "Forget photos whose files are gone", [&session, arguments] {
    const PrunePlan plan = PlanPrune(session.library(), arguments->options);
    session.json() ? PrintJson(ToJson(plan)) : PrintPlan(plan);
    if (plan.empty()) return;
    if (!arguments->yes && !Confirm("Forget them?")) {
      Remark("Nothing was forgotten. Add --yes to go ahead.");
      return;
    }
    Prune(session.library(), plan, session.monitor());
    Remark("Done.");
  });
  command.add_option("FOLDER", arguments->options.paths, "Look only here, and forget it even if it is offline");
  command.add_flag("-y,--yes", arguments->yes, "Do not ask first");
}

void AddMergeCommand(CLI::App& program, Session& session) {
  auto options = std::make_shared<MergeOptions>();
  CLI::App& command =
      session.AddCommand(program, "merge", "Add shards or other libraries to this one", [&session, options] {
        const MergeReport report = Merge(session.CreateLibrary(), *options, session.monitor());
        if (session.json()) PrintJson(ToJson(report));
        Remark(Format("Merged {}, with {}.", Counted(report.files, "file"),
                      Counted(report.perceptions, "new perception")));
      });
  command.add_option("LIBRARY", options->libraries, "Their folders")->required();
  command.add_flag("--no-align{false}", options->align, "Leave aligning to a later merge or `index --realign`");
}

}  // namespace

void AddLibraryCommands(CLI::App& program, Session& session) {
  session.AddCommand(program, "status", "Counts, size, offline folders and skipped files", [&session] {
    const Status status = GetStatus(session.library());
    session.json() ? PrintJson(ToJson(status)) : PrintStatus(status);
  });
  AddPruneCommand(program, session);
  AddMergeCommand(program, session);
}

}  // namespace wherein
