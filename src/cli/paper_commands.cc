#include <CLI/CLI.hpp>
#include <memory>
#include <nlohmann/json.hpp>
#include <ranges>

#include "cli/commands.h"
#include "cli/hits.h"
#include "wherein/library/evaluate_relations.h"
#include "wherein/library/evaluate_search.h"
#include "wherein/library/rare.h"

namespace wherein {
namespace {

struct RareArguments {
  RareOptions options;
  Path sheet;
};

void RunRare(Session& session, const RareArguments& arguments) {
  const std::vector<RareLayout> layouts = FindRareLayouts(session.library(), arguments.options, session.monitor());
  std::vector<std::vector<Cell>> rows{{"bits", "photo", "layout"}};
  std::vector<Hit> hits;
  for (const RareLayout& rare : layouts) {
    if (session.json()) PrintJson(ToJson(rare));
    rows.push_back({Format("{:.1f}", rare.hit.score), PathCell(rare.hit),
                    Format("{}: {} of {}", rare.layout, rare.count, rare.of)});
    hits.push_back(rare.hit);
  }
  if (layouts.empty()) {
    const std::string& word = arguments.options.word;
    Remark(Format("No photo reverses a usual layout{}.", word.empty() ? "" : Format(" of \"{}\"", word)));
  } else if (!session.json()) {
    PrintTable(rows);
  }
  WriteSheet(session, hits, "rare layouts", arguments.sheet);
}

void AddRareCommand(CLI::App& program, Session& session) {
  auto arguments = std::make_shared<RareArguments>();
  CLI::App& command = session.AddCommand(program, "rare", "List the photos whose layout is unusual in this library",
                                         [&session, arguments] { RunRare(session, *arguments); });
  command.add_option("WORD", arguments->options.word, "Only layouts with this word, or a kind of it")->type_name("");
  AddListOptions(command, arguments->options.limit, arguments->sheet);
}

// A table for each set: a method a row, and an order a column.
void PrintPanels(std::span<const SearchPanel> panels) {
  const auto same_set = [](const SearchPanel& a, const SearchPanel& b) { return a.set == b.set; };
  for (const auto set : panels | std::views::chunk_by(same_set)) {
    PrintLine(Format("{}: DCG at {} among {}", set.front().set, kTrialDepth, Counted(set.front().photos, "photo")));
    std::vector<std::vector<Cell>> rows{{"method"}};
    for (const MethodCurve& curve : set.front().curves) rows.push_back({curve.method});
    rows.push_back({"queries"});
    for (const SearchPanel& panel : set) {
      rows.front().emplace_back(OrderName(panel));
      for (std::size_t i = 0; i < panel.curves.size(); ++i) {
        rows[i + 1].emplace_back(Format("{:.2f}", panel.curves[i].gains.back()));
      }
      rows.back().emplace_back(std::to_string(panel.queries));
    }
    PrintTable(rows);
    PrintLine("");
  }
}

void AddEvaluateSearchCommand(CLI::App& evaluate, Session& session) {
  auto options = std::make_shared<EvaluateSearchOptions>();
  auto plot = std::make_shared<Path>();
  const auto run = [&session, options, plot] {
    const std::vector<SearchPanel> panels = EvaluateSearch(session.CreateLibrary(), *options, session.monitor());
    if (session.json()) {
      for (const SearchPanel& panel : panels) PrintJson(ToJson(panel));
    } else {
      PrintPanels(panels);
    }
    if (!plot->empty()) WriteFile(*plot, DrawSearchPanels(panels));
  };
  CLI::App& command = session.AddCommand(evaluate, "search", "Compare rankings by DCG on aPascal and aYahoo", run);
  command.add_option("ANNOTATIONS", options->annotations, "Files such as apascal_train.txt, or their folder")
      ->required();
  command.add_option("--queries", options->queries, "At most this many of each order")
      ->capture_default_str()
      ->type_name("N")
      ->check(CLI::Range(5, 1'000'000).description(""));
  command.add_option("--plot", *plot, "Draw the curves in this .svg")->type_name("FILE");
}

void PrintAgreement(const Session& session, AgreementReport report) {
  report.relations.push_back(report.all);
  std::vector<std::vector<Cell>> rows{{"relation", "statements", "true", "agreement"}};
  for (const RelationAgreement& one : report.relations) {
    if (session.json()) PrintJson(ToJson(one));
    rows.push_back({one.relation, std::to_string(one.judgements), std::to_string(one.said_true),
                    Format("{:.1f}%", 100.0 * one.agreed / one.judgements)});
  }
  if (!session.json()) PrintTable(rows);
  if (report.left_out > 0) {
    Remark(
        Format("Left out {} with no box or with a relation that search lacks.", Counted(report.left_out, "statement")));
  }
}

void AddEvaluateRelationsCommand(CLI::App& evaluate, Session& session) {
  auto options = std::make_shared<EvaluateRelationsOptions>();
  CLI::App& command = session.AddCommand(evaluate, "relations", "Compare the relations with people's judgements",
                                         [&session, options] { PrintAgreement(session, EvaluateRelations(*options)); });
  command.add_option("JUDGEMENTS", options->judgements, "CSV: file,subject,relation,object,true")->required();
  command.add_option("BOXES", options->boxes, "CSV: file,label,xmin,ymin,xmax,ymax")->required();
  command.add_flag("--held-out", options->held_out, "Only the half of the photos that the rules were not tuned on");
}

}  // namespace

void AddPaperCommands(CLI::App& program, CLI::App& evaluate, Session& session) {
  AddRareCommand(program, session);
  AddEvaluateSearchCommand(evaluate, session);
  AddEvaluateRelationsCommand(evaluate, session);
}

}  // namespace wherein
