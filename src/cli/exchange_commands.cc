#include "cli/exchange_commands.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "wherein/library/export.h"
#include "wherein/library/import.h"
#include "wherein/library/index.h"
#include "wherein/library/status.h"

namespace wherein {
namespace {

void PrintExport(const ExportReport& report) {
  constexpr std::size_t kMostListed = 10;
  for (std::size_t i = 0; i < std::min(report.left_out.size(), kMostListed); ++i) {
    Remark(Format("Left out {}: {}.", report.left_out[i].path, report.left_out[i].reason));
  }
  if (report.left_out.size() > kMostListed) {
    Remark(Format("{} were left out in all; {} lists them.", Counted(report.left_out.size(), "photo"),
                  report.listing.empty() ? "--json" : report.listing.string()));
  }
  std::string split;
  for (std::size_t i = 0; i < report.split.size(); ++i) {
    split += Format("{} {} {}", i == 0 ? ":" : ",", report.split[i], std::array{"train", "val", "test"}[i]);
  }
  PrintLine(Printable(Format("Exported {} of {} in {} to {}{}", Counted(report.objects, "object"),
                             Counted(report.classes.size(), "word"), Counted(report.photos, "photo"),
                             report.out.string(), split)));
}

void AddExportCommand(CLI::App& program, Session& session) {
  struct Arguments {
    std::string format;
    ExportOptions options;
  };
  auto arguments = std::make_shared<Arguments>();
  CLI::App& command = session.AddCommand(program, "export", "Write masks, boxes or a data set", [&session, arguments] {
    arguments->options.format = ExportFormatNamed(arguments->format);
    const ExportReport report = Export(session.library(), arguments->options, session.monitor());
    for (const std::string& note : report.notes) Remark(note);
    session.json() ? PrintJson(ToJson(report)) : PrintExport(report);
  });
  ExportOptions& options = arguments->options;
  command.add_option("--format", arguments->format, "png, coco, yolo, yolo-seg, voc, crops, csv or xmp")
      ->required()
      ->type_name("F");
  command.add_option("--out", options.out, "The folder to write to")->required()->type_name("DIR");
  command.add_option("--query", options.query, "Only photos that match this search")->type_name("TEXT");
  command.add_option("--word", options.words, "Only objects of this word, its synonyms and its kinds (repeatable)")
      ->type_name("WORD");
  command.add_option("--classes", options.classes, "Only these words, one a line, numbered in this order")
      ->type_name("FILE");
  command.add_option("--min-confidence", options.min_confidence, "Only objects at least this sure, from 0 to 1")
      ->type_name("P");
  command.add_flag("--guesses", options.guesses, "Add guessed objects to photos that have keywords");
  command.add_option("--ignore-below", options.ignore_below, "In PNG masks, mark pixels less sure than this to ignore")
      ->type_name("P");
  command.add_flag("--keep-incomplete", options.keep_incomplete, "Keep photos in which a keyword was not located");
  command.add_option("--split", options.split, "Shares of train, val and perhaps test: 80,20")
      ->delimiter(',')
      ->type_name("SHARES");
  command.add_option("--seed", options.seed, "For another split")->type_name("N");
  command.add_flag_callback(
      "--images", [&options] { options.images = true; }, "Copy the photos too (coco, yolo and voc do)");
  command.add_flag_callback("--no-images", [&options] { options.images = false; }, "Write the labels alone");
}

void AddImportCommand(CLI::App& program, Session& session) {
  struct Arguments {
    std::string format;
    ImportOptions options;
    std::vector<Path> photos;
  };
  auto arguments = std::make_shared<Arguments>();
  CLI::App& command = session.AddCommand(
      program, "import", "Bring in boxes or masks, with or without their photos", [&session, arguments] {
        arguments->options.source.format = ImportFormatNamed(arguments->format);
        Library& library = session.CreateLibrary();
        if (!arguments->photos.empty()) {
          for (const Problem& problem : Index(library, {.paths = arguments->photos}, session.monitor()).skipped)
            Remark(Describe(problem));
        }
        const ImportReport report = Import(library, arguments->options, session.monitor());
        for (const std::string& note : report.notes) Remark(note);
        if (session.json()) return PrintJson(ToJson(report));
        PrintLine(
            Format("Imported {} of {}, {} of them indexed{}", Counted(report.labels, "label"),
                   Counted(report.photos, "photo"), report.with_files,
                   report.replaced > 0 ? Format(", in place of {}", Counted(report.replaced, "earlier label")) : ""));
      });
  LabelSource& source = arguments->options.source;
  command.add_option("FILE", source.path, "The file or folder of labels")->required();
  command.add_option("--format", arguments->format, "csv, coco, voc, yolo, png or scores")->required()->type_name("F");
  command.add_option("--photos", arguments->photos, "Index the photos here first")
      ->allow_extra_args(false)
      ->type_name("DIR");
  command.add_option("--classes", source.classes, "The words of the class numbers, one a line")->type_name("FILE");
  command.add_option("--reference", source.reference, "For COCO results, the annotations whose ids they use")
      ->type_name("FILE");
  command.add_flag("--detector", arguments->options.as_detector,
                   "Weigh the boxes as a detector's evidence; they are not objects");
}

}  // namespace

void AddExchangeCommands(CLI::App& program, Session& session) {
  AddShowCommand(program, session);
  AddExportCommand(program, session);
  AddImportCommand(program, session);
  AddDemoCommand(program, session);
}

}  // namespace wherein
