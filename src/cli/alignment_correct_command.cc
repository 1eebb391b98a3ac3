#include <CLI/CLI.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/alignment_commands.h"
#include "wherein/library/correct.h"
#include "wherein/library/photos.h"

namespace wherein {
namespace {

struct CorrectArguments {
  std::string photo;
  std::uint32_t object = 0;  // From one, as `show` counts.
  std::optional<std::string> box;
  CorrectOptions options;
  bool list = false;
  std::string undo;
};

void PrintCorrections(const Session& session, std::span<const Correction> corrections) {
  std::vector<std::vector<Cell>> table{{"id", "is", "is not", "box", "photo"}};
  for (const Correction& correction : corrections) {
    if (session.json()) PrintJson(ToJson(correction));
    const Box box = ToPixels(correction.box, correction.photo_size);
    table.push_back({correction.id,
                     correction.word,
                     correction.rejected_word,
                     Format("{:.0f},{:.0f},{:.0f},{:.0f}", box.x0, box.y0, box.x1, box.y1),
                     {correction.path, correction.path}});
  }
  if (!session.json() && !corrections.empty()) PrintTable(table);
}

std::vector<Correction> RunCorrect(Session& session, CorrectArguments arguments) {
  Library& library = session.library();
  if (!arguments.undo.empty()) {
    const Correction undone = UndoCorrection(library, arguments.undo, session.monitor());
    Remark("Taken back:");
    return {undone};
  }
  if (arguments.photo.empty() && arguments.list) return ListCorrections(library);
  if (arguments.photo.empty()) Fail<UsageError>("name a photo to correct, or give --list or --undo");
  const Photo photo = GetPhoto(library, arguments.photo);
  if (arguments.list) return ListCorrections(library, photo.id);

  CorrectOptions& options = arguments.options;
  options.photo = photo.id;
  if (arguments.object > 0) options.object = arguments.object - 1;
  if (arguments.box) options.box = ToFractions(ParseBox(*arguments.box), photo.size);
  if (!options.reject && !options.object && !options.box) {
    Fail<UsageError>("say where: --object N, as `wherein show` numbers them, or --box X0,Y0,X1,Y1");
  }
  if (options.word.empty() && !(options.reject && options.object)) Fail<UsageError>("say which word, with --word");
  return {Correct(library, options, session.monitor())};
}

}  // namespace

void AddCorrectCommand(CLI::App& program, Session& session) {
  auto arguments = std::make_shared<CorrectArguments>();
  CLI::App& command =
      session.AddCommand(program, "correct", "Fix or reject a label, for good; the other photos learn from it",
                         [&session, arguments] { PrintCorrections(session, RunCorrect(session, *arguments)); });
  command.add_option("PHOTO", arguments->photo, "Its path, or the end of it")->type_name("");
  command.add_option("--object", arguments->object, "The object with this number in `wherein show`")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000).description(""));
  command.add_option("--box", arguments->box, "The part of the photo within these pixels")
      ->type_name("X0,Y0,X1,Y1")
      ->excludes("--object");
  command.add_option("--word", arguments->options.word, "What it is; with --reject, what it is not")->type_name("WORD");
  command.add_flag("--reject", arguments->options.reject, "The word is wrong there; with no place given, anywhere");
  command.add_flag("--list", arguments->list, "List the corrections, of one photo or of all")
      ->excludes("--object", "--box", "--word", "--reject");
  command.add_option("--undo", arguments->undo, "Take back a correction")
      ->type_name("ID")
      ->excludes("PHOTO", "--object", "--box", "--word", "--reject", "--list");
}

}  // namespace wherein
