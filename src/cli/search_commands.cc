#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>
#include <ranges>

#include "cli/commands.h"
#include "cli/hits.h"
#include "wherein/library/search.h"
#include "wherein/search/query_text.h"

namespace wherein {
namespace {

struct SearchArguments {
  std::vector<std::string> words;
  SearchOptions options;
  Path sheet;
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

void RunSearch(Session& session, SearchArguments arguments) {
  SearchOptions& options = arguments.options;
  options.text = arguments.words | std::views::join_with(' ') | std::ranges::to<std::string>();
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
  AddListOptions(command, arguments->options.limit, arguments->sheet);
  command.add_flag("--no-partial{false}", arguments->options.partial, "Leave out partial matches");
  const auto set_ranking = [arguments](const std::string& name) { arguments->options.ranking = RankingNamed(name); };
  command.add_option_function<std::string>("--ranking", set_ranking, "layout, or paper for the paper's triangles")
      ->type_name("NAME")
      ->group(kAdvanced);
}

}  // namespace wherein
