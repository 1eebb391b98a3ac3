#include "wherein/library/evaluate_relations.h"

#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "wherein/base/error.h"
#include "wherein/exchange/labelled_set.h"
#include "wherein/exchange/table.h"
#include "wherein/lexicon/lexicon.h"
#include "wherein/lexicon/spelling.h"

namespace wherein {
namespace {

enum JudgementColumn : std::uint8_t { kFile, kSubject, kRelation, kObject, kTrue };

bool IsHeldOut(std::string_view file) { return std::accumulate(file.begin(), file.end(), 0) % 2 != 0; }

bool ReadTruth(const Table& table) {
  const std::string text = Fold(table.Text(kTrue));
  if (text == "1" || text == "true" || text == "yes") return true;
  if (text != "0" && text != "false" && text != "no") table.Reject("a judgement is 1 or 0");
  return false;
}

std::vector<Extent> ExtentsOf(std::span<const Label> labels, std::string_view word) {
  const Lexicon lexicon;
  std::vector<Extent> extents;
  for (const Label& label : labels) {
    if (lexicon.Canonical(label.word) == lexicon.Canonical(word)) extents.push_back(Extent::Of(label.box));
  }
  return extents;
}

}  // namespace

AgreementReport EvaluateRelations(const EvaluateRelationsOptions& options) {
  const auto column = [](std::string_view name) { return TableColumn{.names = {name}, .required = true}; };
  Table table(options.judgements,
              {FileColumn(), column("subject"), column("relation"), column("object"), column("true")});
  const LabelledSet boxes = ReadLabelledSet({.format = ImportFormat::kCsv, .path = options.boxes});
  const std::vector<Size> sizes = boxes.LikelySizes();
  std::map<std::string_view, std::size_t> place_of_name;
  for (std::size_t i = 0; i < boxes.size(); ++i) place_of_name[boxes.name(i)] = i;

  std::vector<LayoutJudgement> judgements;
  table.ForEachRow([&] {
    if (options.held_out && !IsHeldOut(table.Text(kFile))) return;
    const auto place = place_of_name.find(table.Text(kFile));
    std::vector<Label> labels;
    if (place != place_of_name.end()) labels = boxes.Labels(place->second, sizes[place->second]);
    judgements.push_back({ExtentsOf(labels, table.Text(kSubject)), std::string(table.Text(kRelation)),
                          ExtentsOf(labels, table.Text(kObject)), ReadTruth(table)});
  });
  AgreementReport report = MeasureAgreement(judgements);
  if (report.all.judgements == 0) {
    Fail("no statement of {} has a known relation and boxes in {}", options.judgements.string(),
         options.boxes.string());
  }
  return report;
}

Json ToJson(const RelationAgreement& agreement) {
  return {{"relation", agreement.relation},
          {"judgements", agreement.judgements},
          {"said_true", agreement.said_true},
          {"agreed", agreement.agreed}};
}

}  // namespace wherein
