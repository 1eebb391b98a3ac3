#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "cli/exchange_commands.h"
#include "wherein/library/photos.h"
#include "wherein/library/show.h"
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

}  // namespace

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

}  // namespace wherein
