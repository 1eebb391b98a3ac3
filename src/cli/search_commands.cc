#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>
#include <ranges>

#include "cli/commands.h"
#include "wherein/library/example.h"
#include "wherein/library/rare.h"
#include "wherein/library/search.h"
#include "wherein/library/sheet.h"
#include "wherein/library/show.h"
#include "wherein/search/tokens.h"

namespace wherein {
namespace {

struct SearchArguments {
  std::vector<std::string> words;
  std::string like;
  std::vector<std::string> boxes;
  std::string layout = "relative";
  std::string ranking = "layout";
  bool full_only = false;
  Path sheet;
  SearchOptions options;
};

std::string Joined(std::span<const std::string> parts, std::string_view separator) {
  return parts | std::views::join_with(separator) | std::ranges::to<std::string>();
}

std::vector<std::string> Split(std::string_view text, char separator) {
  return text | std::views::split(separator) | std::ranges::to<std::vector<std::string>>();
}

// X0,Y0,X1,Y1[=WORD[:ATTRIBUTE,...]]
Mark ParseMark(const std::string& text, Size frame) {
  const std::size_t equals = text.find('=');
  std::vector<float> corners;
  for (std::string part : Split(text.substr(0, equals), ',')) {
    std::erase(part, ' ');
    corners.push_back(ParseNumber(part).value_or(-1));
  }
  if (corners.size() != 4 || std::ranges::min(corners) < 0) {
    Fail<UsageError>("cannot read --box {}. Give X0,Y0,X1,Y1 in pixels, such as 40,80,300,260 or 40,80,300,260=car:red", text);
  }
  Mark mark{ToFractions({corners[0], corners[1], corners[2], corners[3]}, frame)};
  if (equals == std::string::npos) return mark;
  const std::size_t colon = text.find(':', equals);
  mark.word = text.substr(equals + 1, colon - equals - 1);
  if (colon != std::string::npos) mark.attributes = Split(text.substr(colon + 1), ',');
  return mark;
}

std::string QueryText(Session& session, const SearchArguments& arguments) {
  const std::string typed = Joined(arguments.words, " ");
  if (arguments.like.empty() && arguments.boxes.empty()) {
    if (typed.empty()) Fail<UsageError>("say what to look for, such as \"cow left of a tree\", or give --like PHOTO");
    return typed;
  }
  const Example example =
      arguments.like.empty() ? Example{.size = {1, 1}} : LoadExample(session.library(), arguments.like, session.monitor());
  std::vector<Mark> marks;
  marks.reserve(arguments.boxes.size());
  for (const std::string& box : arguments.boxes) marks.push_back(ParseMark(box, example.size));
  const std::string text = QueryFromExample(session.library(), example, marks, LayoutNamed(arguments.layout)).text;
  return typed.empty() ? text : text + ", " + typed;
}

// The message, then the query with marks under the word at fault.
std::string Pointed(const QueryError& error, std::string_view text) {
  constexpr std::size_t kLongestShown = 300;
  if (text.size() > kLongestShown) return error.what();
  const auto width = [](std::string_view part) {
    return std::ranges::count_if(part, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
  };
  return Format("{}\n  {}\n  {}{}", error.what(), Printable(text), std::string(width(text.substr(0, error.position)), ' '),
                std::string(std::max<std::size_t>(width(text.substr(error.position, error.length)), 1), '^'));
}

Cell PathCell(const Hit& hit) {
  std::error_code error;
  const Path near = Path(hit.path).lexically_relative(std::filesystem::current_path(error));
  const bool below = hit.has_file && !near.empty() && *near.begin() != "..";
  return {below ? near.string() : hit.path, hit.has_file ? hit.path : ""};
}

std::string MatchedWords(const Hit& hit) {
  std::vector<std::string> words;
  for (const auto run : hit.matches | std::views::chunk_by([](const Match& a, const Match& b) { return a.word == b.word; })) {
    const Match& first = run.front();
    words.push_back(first.word + (run.size() > 1 ? Format(" ×{}", run.size()) : "") +
                    (first.source == Source::kGuessed ? " (guessed)" : ""));
  }
  return Joined(words, ", ");
}

void PrintHits(const Session& session, std::span<const Hit> hits) {
  if (session.json() || !OutputIsTerminal()) {
    for (const Hit& hit : hits) session.json() ? PrintJson(ToJson(hit)) : PrintLine(hit.path);
    const auto partial = std::ranges::count_if(hits, &Hit::partial);
    if (partial > 0 && !session.json()) {
      Remark(Format("The last {} of these {} only in part; --full leaves such out.", partial, partial == 1 ? "matches" : "match"));
    }
    return;
  }
  std::vector<std::vector<Cell>> rows{{"score", "photo", "matches", ""}};
  for (const Hit& hit : hits) {
    const std::string unmet = hit.unmet.empty() ? "partial" : "partial: not " + Joined(hit.unmet, "; not ");
    rows.push_back({Format("{:.2f}", hit.score), PathCell(hit), MatchedWords(hit), hit.partial ? unmet : ""});
  }
  if (!hits.empty()) PrintTable(rows);
}

void SaveSheet(Session& session, std::span<const Hit> hits, const std::string& title, const Path& out) {
  if (!out.empty()) SavePicture(session.library(), DrawSheet(session.library(), hits, title), out);
}

void RunSearch(Session& session, const SearchArguments& arguments) {
  SearchOptions options = arguments.options;
  options.ranking = RankingNamed(arguments.ranking);
  options.partial = !arguments.full_only;
  options.text = QueryText(session, arguments);
  SearchResult result;
  try {
    result = Search(session.library(), options, session.monitor());
  } catch (const QueryError& error) {
    throw UsageError(Pointed(error, options.text));
  }
  const std::string understood = ToText(result.query);
  if (OutputIsTerminal() || understood != Joined(arguments.words, " ")) Remark("Query: " + understood);
  PrintHits(session, result.hits);
  if (result.hits.empty()) Remark("No photo matches.");
  if (result.more && OutputIsTerminal()) Remark("There are more; raise --limit to see them.");
  for (const std::string& note : result.notes) Remark(note);
  SaveSheet(session, result.hits, understood, arguments.sheet);
}

void AddLimit(CLI::App& command, std::size_t& limit) {
  command.add_option("--limit", limit, "Show at most this many photos")
      ->check(CLI::Range(std::int64_t{1}, INT64_MAX).description(""))
      ->type_name("N")
      ->capture_default_str();
}

void AddSheet(CLI::App& command, Path& sheet) {
  command.add_option("--sheet", sheet, "Draw the photos, with the matches outlined, in this JPEG or PNG")->type_name("FILE");
}

void AddSearchCommand(CLI::App& program, Session& session) {
  const auto arguments = std::make_shared<SearchArguments>();
  CLI::App& command =
      session.AddCommand(program, "search", "Find photos by what is where", [&session, arguments] { RunSearch(session, *arguments); });
  command.add_option("text", arguments->words, "Such as \"red car left of a tree, no people\"");
  AddLimit(command, arguments->options.limit);
  command.add_option("--offset", arguments->options.offset, "Skip this many photos first")
      ->check(CLI::Range(std::int64_t{0}, INT64_MAX).description(""))
      ->type_name("N");
  command.add_flag("--full", arguments->full_only, "Leave out partial matches");
  command.add_option("--like", arguments->like, "Search by this example, which need not be in the library")->type_name("PHOTO");
  command
      .add_option("--box", arguments->boxes,
                  "Mark a region of the example, in pixels; without --like, of a blank canvas, in fractions. Add =WORD to "
                  "name it, and :red,shiny to describe it")
      ->allow_extra_args(false)
      ->type_name("X0,Y0,X1,Y1");
  command.add_option("--layout", arguments->layout, "Whether boxes keep their order or their place in the frame")
      ->check(CLI::IsMember({"relative", "absolute"}))
      ->capture_default_str();
  AddSheet(command, arguments->sheet);
  command.add_option("--ranking", arguments->ranking, "paper ranks by the triangles of Wei et al.")
      ->check(CLI::IsMember({"layout", "paper"}))
      ->capture_default_str();
}

void RunRare(Session& session, const RareOptions& options, const Path& sheet) {
  const std::vector<RareLayout> layouts = FindRareLayouts(session.library(), options, session.monitor());
  std::vector<std::vector<Cell>> rows{{"surprise", "layout", "photo"}};
  std::vector<Hit> hits;
  for (const RareLayout& rare : layouts) {
    if (session.json()) PrintJson(ToJson(rare));
    rows.push_back({Format("{:.1f}", rare.hit.score), Format("{}: {} of {}", rare.layout, rare.count, rare.of),
                    OutputIsTerminal() ? PathCell(rare.hit) : Cell(rare.hit.path)});
    hits.push_back(rare.hit);
  }
  if (layouts.empty()) {
    Remark("No layout breaks a prior. A prior needs two words that occur together in several photos.");
  } else if (!session.json()) {
    PrintTable(rows);
  }
  SaveSheet(session, hits, "Rare layouts", sheet);
}

void AddRareCommand(CLI::App& program, Session& session) {
  const auto options = std::make_shared<RareOptions>();
  const auto sheet = std::make_shared<Path>();
  CLI::App& command = session.AddCommand(program, "rare", "List the photos whose layout breaks the collection's habits",
                                         [&session, options, sheet] { RunRare(session, *options, *sheet); });
  command.add_option("word", options->word, "Only layouts with this word");
  AddLimit(command, options->limit);
  AddSheet(command, *sheet);
}

}  // namespace

void AddSearchCommands(CLI::App& program, CLI::App& /*evaluate*/, Session& session) {
  AddSearchCommand(program, session);
  AddRareCommand(program, session);
}

}  // namespace wherein
