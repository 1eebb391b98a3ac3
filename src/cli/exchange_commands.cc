#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "wherein/library/demo.h"
#include "wherein/library/export.h"
#include "wherein/library/import.h"
#include "wherein/library/index.h"
#include "wherein/library/photos.h"
#include "wherein/library/show.h"
#include "wherein/library/status.h"
#include "wherein/scene/attribute_names.h"

namespace wherein {
namespace {

template <typename Items, typename Describe>
std::string Listed(const Items& items, Describe describe) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + describe(item);
  return text;
}

void PrintFacts(const ShownPhoto& shown) {
  const Photo& photo = shown.photo;
  std::vector<std::vector<Cell>> rows;
  rows.reserve(photo.paths.size());
  for (const std::string& path : photo.paths)
    rows.push_back({rows.empty() ? "Photo" : "Copy", {path, photo.has_file ? path : ""}});
  const auto add = [&](const char* name, const std::string& text) {
    if (!text.empty()) rows.push_back({name, text});
  };
  add("Size", Format("{} by {}{}", photo.size.width, photo.size.height, photo.size_known ? "" : " (a guess)"));
  add("State", shown.offline     ? "offline"
               : !photo.has_file ? "labels only"
               : shown.perceived ? ""
                                 : "not perceived yet");
  add("Caption", photo.metadata.caption);
  add("Credit", photo.metadata.credit);
  add("Taken", photo.metadata.taken);
  add("Rating", photo.metadata.rating ? std::to_string(*photo.metadata.rating) : "");
  add("Keywords", Listed(photo.metadata.keywords, std::identity()));
  for (const auto& [state, name] :
       {std::pair{KeywordState::kNotFound, "Not found"}, {KeywordState::kInvisible, "Not visible"}}) {
    std::vector<KeywordOutcome> keywords = shown.scene.keywords;
    std::erase_if(keywords, [&](const KeywordOutcome& keyword) { return keyword.state != state; });
    add(name, Listed(keywords, std::mem_fn(&KeywordOutcome::word)));
  }
  PrintTable(rows);
}

void PrintObjects(const ShownPhoto& shown) {
  std::vector<std::vector<Cell>> rows{{"Object", "Source", "Sure", "Box", "Attributes"}};
  std::vector<std::vector<Cell>> reasons{{"Object", "Evidence", "For", ""}};
  for (std::size_t i = 0; i < shown.scene.objects.size(); ++i) {
    const Object& object = shown.scene.objects[i];
    const Box box = ToPixels(object.extent.box, shown.photo.size);
    const std::string name = Format("{} {}", i + 1, object.word);
    std::vector<std::string> attributes = LikelyAttributes(object);
    std::erase_if(attributes, IsPart);
    rows.push_back({name, std::string(Name(object.source)), Format("{:.0f}%", 100 * object.confidence),
                    Format("{:.0f},{:.0f},{:.0f},{:.0f}", box.x0, box.y0, box.x1, box.y1),
                    Listed(attributes, std::identity())});
    if (i >= shown.evidence.size()) continue;
    for (const Evidence& evidence : shown.evidence[i]) {
      reasons.push_back({&evidence == shown.evidence[i].data() ? name : "", evidence.source,
                         Format("{:.0f}%", 100 * evidence.support), evidence.detail});
    }
  }
  for (const auto& table : {rows, reasons}) {
    if (table.size() == 1) continue;
    PrintLine("");
    PrintTable(table);
  }
}

void AddShowCommand(CLI::App& program, Session& session) {
  struct Arguments {
    std::string photo;
    Path out;
    ShowOptions options;
  };
  auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      session.AddCommand(program, "show", "Show one photo's keywords, objects and evidence", [&session, arguments] {
        Library& library = session.library();
        const ShownPhoto shown = Show(library, GetPhoto(library, arguments->photo).id, arguments->options);
        if (!arguments->out.empty()) SavePicture(library, DrawPhoto(library, shown), arguments->out);
        if (session.json()) return PrintJson(ToJson(shown));
        PrintFacts(shown);
        PrintObjects(shown);
      });
  command.add_option("PHOTO", arguments->photo, "Its path, or the end of it")->required();
  command.add_option("--out", arguments->out, "Draw its objects in this .png or .jpg")->type_name("PICTURE");
  command.add_flag("--outlines", arguments->options.outlines, "With --json, give each object's outline too");
}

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

std::string ShellQuoted(std::string_view text) {
  if (text.find_first_of(" '\"\\$`&|;<>()*?[]#~!{}\n") == std::string_view::npos) return std::string(text);
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

void PrintDemo(const DemoReport& report) {
  PrintLine(
      Printable(Format("Indexed {} in {}. Try:", Counted(report.photos, "photo"), report.photos_folder.string())));
  PrintLine("");
  PrintLine(Printable("  export WHEREIN_LIBRARY=" + ShellQuoted(report.library.native())));
  for (const DemoSearch& search : report.searches) PrintLine(Format("  wherein search \"{}\"", search.text));
  PrintLine("  wherein show astronaut.png --out astronaut-objects.png");
}

void AddDemoCommand(CLI::App& program, Session& session) {
  CLI::App& command =
      session.AddCommand(program, "demo", "Index a few sample photos, and show searches to try", [&session] {
        if (session.library_options().folder.empty()) session.library_options().folder = DemoLibraryFolder();
        const DemoReport report = Demo(session.CreateLibrary(), session.monitor());
        session.json() ? PrintJson(ToJson(report)) : PrintDemo(report);
      });
  (void)command;
}

}  // namespace

void AddExchangeCommands(CLI::App& program, Session& session) {
  AddShowCommand(program, session);
  AddExportCommand(program, session);
  AddImportCommand(program, session);
  AddDemoCommand(program, session);
}

}  // namespace wherein
