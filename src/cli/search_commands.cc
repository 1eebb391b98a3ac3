#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>
#include <ranges>

#include "cli/commands.h"
#include "cli/hits.h"
#include "wherein/library/example.h"
#include "wherein/library/search.h"
#include "wherein/search/query_text.h"

namespace wherein {
namespace {

struct SearchArguments {
  std::vector<std::string> words;
  SearchOptions options;
  Path sheet;
  std::string like;
  std::vector<std::string> boxes;
  std::optional<Layout> layout;
  bool describe = true;
};

// The query, with a line of carets under the word at fault.
std::string PointAt(std::string_view text, const QueryError& error) {
  const std::string_view before = text.substr(0, error.position);
  const std::string_view word = text.substr(before.size(), error.length);
  std::string lines = Format("{}\n  {}\n  {}{}", error.what(), Printable(text), std::string(Columns(before), ' '),
                             std::string(std::max<std::size_t>(Columns(word), 1), '^'));
  return error.suggestion.empty() ? lines : Format("{}\nTry: {}", lines, error.suggestion);
}

SearchResult SearchOrPoint(Session& session, const SearchOptions& options) {
  try {
    return Search(session.library(), options, session.monitor());
  } catch (const QueryError& error) {
    constexpr std::size_t kLongestEchoed = 500;
    if (options.text.size() > kLongestEchoed) throw;
    throw UsageError(PointAt(options.text, error));
  }
}

void PrintHits(const Session& session, const SearchResult& result) {
  if (session.json() || !OutputIsTerminal()) {
    for (const Hit& hit : result.hits) session.json() ? PrintJson(ToJson(hit)) : PrintLine(hit.path);
    const auto partial = std::ranges::count(result.hits, true, &Hit::partial);
    if (partial > 0) Remark(Format("The last {} of these match only in part.", partial));
    return;
  }
  std::vector<std::vector<Cell>> rows{{"score", "photo", "matched"}};
  for (const Hit& hit : result.hits) rows.push_back({Format("{:.2f}", hit.score), PathCell(hit), DescribeMatches(hit)});
  if (!result.hits.empty()) PrintTable(rows);
  if (result.more) Remark("There are more: raise --limit.");
}

// "X0,Y0,X1,Y1", then perhaps "=WORD", then perhaps ":ATTRIBUTE,ATTRIBUTE".
Mark ParseMark(const std::string& text, Size frame, bool describe) {
  const std::size_t numbers_end = std::min(text.find_first_of("=:"), text.size());
  const std::size_t word_end = std::min(text.find(':', numbers_end), text.size());
  Mark mark{.box = ToFractions(ParseBox(text.substr(0, numbers_end)), frame)};
  if (word_end > numbers_end) mark.word = text.substr(numbers_end + 1, word_end - numbers_end - 1);
  if (word_end < text.size() || !describe) mark.attributes.emplace();
  for (const auto name : text | std::views::drop(word_end + 1) | std::views::split(',')) {
    if (!name.empty()) mark.attributes->emplace_back(std::string_view(name));
  }
  return mark;
}

// With no example, boxes are fractions of a blank canvas.
std::string TextOfExample(Session& session, const SearchArguments& arguments) {
  Library& library = session.library();
  const bool sketch = arguments.like.empty();
  const Example example = sketch ? Example{.size = {1, 1}} : LoadExample(library, arguments.like, session.monitor());
  const Layout layout = arguments.layout.value_or(sketch ? Layout::kAbsolute : Layout::kRelative);
  std::vector<Mark> marks;
  marks.reserve(arguments.boxes.size());
  for (const std::string& box : arguments.boxes) marks.push_back(ParseMark(box, example.size, arguments.describe));
  if (marks.empty() && !arguments.describe) {
    marks = QueryFromExample(library, example, {}, layout).marks;
    for (Mark& mark : marks) mark.attributes->clear();
  }
  return QueryFromExample(library, example, marks, layout).text;
}

void RunSearch(Session& session, SearchArguments arguments) {
  SearchOptions& options = arguments.options;
  options.text = arguments.words | std::views::join_with(' ') | std::ranges::to<std::string>();
  if (!arguments.like.empty() || !arguments.boxes.empty()) {
    options.text = TextOfExample(session, arguments) + (options.text.empty() ? "" : ", ") + options.text;
    Remark(Format("Searching for: {}", options.text));
  }
  if (options.text.empty()) Fail<UsageError>("say what to search for, such as: wherein search \"dog on a sofa\"");
  const SearchResult result = SearchOrPoint(session, options);
  PrintHits(session, result);
  for (const std::string& note : result.notes) Remark(note);
  if (result.hits.empty()) Remark(Format("No photo matches: {}", ToText(result.query)));
  WriteSheet(session, result.hits, ToText(result.query), arguments.sheet);
}

}  // namespace

void AddSearchCommands(CLI::App& program, CLI::App& /*evaluate*/, Session& session) {
  auto arguments = std::make_shared<SearchArguments>();
  CLI::App& command = session.AddCommand(program, "search", "Find photos by what is where",
                                         [&session, arguments] { RunSearch(session, *arguments); });
  command.add_option("TEXT", arguments->words, "Such as \"red car left of a tree, no people\"")->type_name("");
  command.add_option("--like", arguments->like, "Search by the layout of this photo, in the library or not")
      ->type_name("PHOTO");
  command
      .add_option("--box", arguments->boxes,
                  "Mark these pixels of it. Add =WORD to name them and :red,old to describe them")
      ->type_name("X0,Y0,X1,Y1")
      ->allow_extra_args(false);
  const auto set_layout = [arguments](const std::string& name) { arguments->layout = LayoutNamed(name); };
  command
      .add_option_function<std::string>("--layout", set_layout,
                                        "relative: how the boxes lie to each other; absolute: in the frame")
      ->type_name("KIND");
  command.add_flag("--no-attributes{false}", arguments->describe, "Do not describe the boxes by colour and material");
  AddListOptions(command, arguments->options.limit, arguments->sheet);
  command.add_flag("--no-partial{false}", arguments->options.partial, "Leave out partial matches");
  const auto set_ranking = [arguments](const std::string& name) { arguments->options.ranking = RankingNamed(name); };
  command.add_option_function<std::string>("--ranking", set_ranking, "layout, or paper for the paper's triangles")
      ->type_name("NAME")
      ->group(kAdvanced);
}

}  // namespace wherein
