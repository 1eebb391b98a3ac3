#include <CLI/CLI.hpp>
#include <limits>
#include <nlohmann/json.hpp>
#include <ranges>

#include "cli/alignment_commands.h"
#include "wherein/library/word_review.h"
#include "wherein/library/words.h"

namespace wherein {
namespace {

struct WordsArguments {
  WordChange change;
  bool mistakes = false;
  bool review = false;
  std::size_t limit = std::numeric_limits<std::ptrdiff_t>::max();
};

std::string Percent(float share) { return Format("{:.0f}%", 100 * share); }

// As JSON Lines, or as a table of what `cells` makes of each.
template <typename Row, typename Cells>
void PrintRows(const Session& session, const std::vector<Row>& rows, std::vector<Cell> heading, Cells cells) {
  std::vector<std::vector<Cell>> table{std::move(heading)};
  for (const Row& row : rows) session.json() ? PrintJson(ToJson(row)) : table.push_back(cells(row));
  if (table.size() > 1) PrintTable(table);
}

std::string Describe(const WordSetting& setting) {
  std::string text = setting.kind ? "kind set. " : "";
  if (!setting.same_as.empty()) text += Format("same as {}. ", setting.same_as);
  return text + setting.description;
}

void PrintWords(const Session& session, const std::vector<WordSummary>& words) {
  PrintRows(session, words, {"word", "kind", "photos", "located", "not found", "guessed", "sure", "yours"},
            [](const WordSummary& word) -> std::vector<Cell> {
              return {word.word,
                      std::string(Name(word.kind)),
                      std::to_string(word.photos),
                      std::to_string(word.located),
                      std::to_string(word.not_found),
                      std::to_string(word.guessed),
                      word.confidence > 0 ? Percent(word.confidence) : "",
                      Describe(word.setting)};
            });
}

void RunWords(Session& session, const WordsArguments& arguments) {
  Library& library = session.library();
  const WordChange& change = arguments.change;
  if (change.kind || change.same_as || change.description) ChangeWord(library, change, session.monitor());
  if (arguments.mistakes) {
    PrintRows(session, ListTaggingMistakes(library, change.word, arguments.limit), {"keyword", "there", "photo"},
              [](const TaggingMistake& mistake) -> std::vector<Cell> {
                return {mistake.word, Percent(mistake.presence), {mistake.path, mistake.path}};
              });
  } else if (arguments.review) {
    PrintRows(session, ReviewWord(library, {change.word, 0, arguments.limit}).objects,
              {"sure", "source", "object", "photo"}, [](const WordObject& found) -> std::vector<Cell> {
                return {Percent(found.object.confidence),
                        std::string(Name(found.object.source)),
                        std::to_string(found.index + 1),
                        {found.path, found.path}};
              });
  } else {
    std::vector<WordSummary> words = ListWords(library, change.word);
    if (words.empty() && !change.word.empty()) Remark(Printable(Format("No photo has \"{}\".", change.word)));
    words.resize(std::min(words.size(), arguments.limit));
    PrintWords(session, words);
  }
}

}  // namespace

void AddWordsCommand(CLI::App& program, Session& session) {
  auto arguments = std::make_shared<WordsArguments>();
  WordChange& change = arguments->change;
  CLI::App& command =
      session.AddCommand(program, "words", "List the words and how well each is located; say what one means",
                         [&session, arguments] { RunWords(session, *arguments); });
  command.add_option("WORD", change.word, "Only this word")->type_name("");
  command
      .add_option_function<std::string>(
          "--kind", [&change](const std::string& name) { change.kind.emplace(WordKindNamed(name)); },
          "Set it: thing, stuff, invisible, or auto")
      ->type_name("KIND")
      ->needs("WORD");
  command
      .add_option_function<std::string>(
          "--same-as", [&change](const std::string& word) { change.same_as = word; },
          "Make it a synonym; '' undoes that")
      ->type_name("OTHER")
      ->needs("WORD");
  command
      .add_option_function<std::string>(
          "--description", [&change](const std::string& text) { change.description = text; },
          "Say what it looks like, in everyday words")
      ->type_name("TEXT")
      ->needs("WORD");
  command.add_flag("--mistakes", arguments->mistakes, "List keywords that their photos do not seem to show");
  command.add_flag("--review", arguments->review, "List the word's objects, least sure first")
      ->needs("WORD")
      ->excludes("--mistakes");
  command.add_option("--limit", arguments->limit, "At most this many lines")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
}

}  // namespace wherein
