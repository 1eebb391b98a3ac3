#include "wherein/exchange/keyword_table.h"

#include <array>
#include <cmath>

#include "wherein/base/error.h"
#include "wherein/exchange/names.h"
#include "wherein/exchange/table.h"
#include "wherein/photo/find.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

enum KeywordColumn : std::uint8_t { kFile, kKeywords, kCaption, kCredit, kDate, kRating };

std::vector<TableColumn> KeywordColumns() {
  return {FileColumn(),
          {{"keywords", "keyword", "tags", "tag", "subject", "subjects", "hierarchicalsubject", "labels", "words"},
           ColumnKind::kList},
          {{"caption", "description", "captionabstract", "title"}},
          {{"credit", "creator", "photographer", "author", "artist"}},
          {{"date", "taken", "datetaken", "datetimeoriginal"}},
          {{"rating", "stars"}, ColumnKind::kNumber}};
}

// As pandas writes a list: ['hot dog', 'mustard'].
bool IsPrintedList(std::string_view cell) {
  return cell == "[]" || ((cell.starts_with("['") || cell.starts_with("[\"")) && cell.ends_with(']'));
}

void AddPrintedList(std::string_view cell, std::vector<std::string>& keywords) {
  for (std::size_t open = cell.find_first_of("'\""); open != std::string_view::npos;) {
    const std::size_t close = std::min(cell.find(cell[open], open + 1), cell.size());
    AddKeyword(keywords, cell.substr(open + 1, close - open - 1));
    open = cell.find_first_of("'\"", close + 1);
  }
}

int MonthNamed(std::string_view word) {
  constexpr std::string_view kMonths = "jan feb mar apr may jun jul aug sep oct nov dec";
  const std::size_t at = word.size() < 3 ? std::string_view::npos : kMonths.find(LowerAscii(word.substr(0, 3)));
  return at % 4 == 0 ? at / 4 + 1 : 0;
}

// Dates that end in their year. Whether the day or the month leads is settled by the whole column.
class DateReader {
 public:
  void Observe(std::string_view text) {
    const auto parts = Parts(text);
    if (!parts || MonthNamed((*parts)[0]) + MonthNamed((*parts)[1]) > 0) return;
    day_leads_ |= ParseNumber((*parts)[0]) > 12 || text.substr(0, 3).contains('.');
    month_leads_ |= ParseNumber((*parts)[1]) > 12;
  }

  std::string Read(const Table& table) const {
    std::string text(table.Text(kDate));
    if (text.empty()) return {};
    if (auto parts = Parts(text)) {
      auto& [day, month, year, time] = *parts;
      const bool is_named = MonthNamed(day) + MonthNamed(month) > 0;
      if (!is_named && day_leads_ == month_leads_ && day != month) {
        table.Reject(Format("the date {} may begin with its day or its month; write it as 1987-06-21", text));
      }
      if (is_named ? MonthNamed(day) > 0 : month_leads_) std::swap(day, month);
      text = Format("{}-{}-{} {}", year, is_named ? std::to_string(MonthNamed(month)) : month, day, time);
    }
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::string date = digits == 4 || digits == 8 ? IsoDate(text) : "";
    if (date.empty() || (date.size() < 10 && text.size() > date.size())) {
      table.Reject(
          Format("\"{}\" is not a date; write it as 1987-06-21 or 1987, or leave it empty", table.Text(kDate)));
    }
    return date;
  }

 private:
  // Two parts, the year, and any time on a 24-hour clock.
  static std::optional<std::array<std::string, 4>> Parts(std::string_view text) {
    const std::vector<std::string> parts = SplitTidy(text, " /.-,");
    if (parts.size() < 3 || parts[2].size() != 4 || (parts[0].size() == 4 && ParseNumber(parts[0])))
      return std::nullopt;
    return std::array{parts[0], parts[1], parts[2], parts.size() == 4 ? parts[3] : ""};
  }

  bool day_leads_ = false;
  bool month_leads_ = false;
};

std::optional<int> RatingOf(const Table& table) {
  if (table.Text(kRating).empty()) return std::nullopt;
  const double rating = *table.Number(kRating);
  if (rating < -1 || rating > 5) table.Reject(Format("the rating {} is not from 0 to 5", table.Text(kRating)));
  return std::lround(rating);
}

}  // namespace

KeywordTable ReadKeywordTable(const Path& path) {
  Table table(path, KeywordColumns());
  // Commas part words only in a table that never uses a semicolon, as catalogues export them.
  bool has_semicolons = false;
  bool has_words = false;
  DateReader dates;
  table.ForEachRow([&] {
    for (const std::string_view cell : table.List(kKeywords)) has_semicolons |= cell.contains(';');
    has_words |= table.Has(kKeywords) || table.Has(kCaption);
    dates.Observe(table.Text(kDate));
  });

  KeywordTable result{.folder = CanonicalPath(path).parent_path()};
  table.ForEachRow([&] {
    if (!has_words) Fail("{} has no column \"keywords\"; it needs a header line with file,keywords", path.string());
    // A row of units or of totals.
    if (table.List(kKeywords).empty() && (table.Text(kFile).empty() || LowerAscii(table.Text(kFile)) == "total"))
      return;
    Metadata metadata{.caption = TidyText(table.Text(kCaption)),
                      .credit = TidyText(table.Text(kCredit)),
                      .taken = dates.Read(table),
                      .rating = RatingOf(table)};
    for (const std::string_view cell : table.List(kKeywords)) {
      if (table.IsArray(kKeywords)) {
        AddKeyword(metadata.keywords, cell);
      } else if (IsPrintedList(cell)) {
        AddPrintedList(cell, metadata.keywords);
      } else {
        for (const std::string& word : SplitTidy(cell, has_semicolons ? ";\n" : ",\n"))
          AddKeyword(metadata.keywords, word);
      }
    }
    result.rows.push_back({table.line(), std::string(table.Text(kFile)), std::move(metadata)});
  });
  return result;
}

MatchedKeywords MatchKeywords(const KeywordTable& table, std::span<const std::string> paths) {
  std::vector<std::string> names;
  names.reserve(table.rows.size());
  for (const KeywordRow& row : table.rows) names.push_back(row.file);
  const std::vector<NameMatch> matches = MatchNames(names, table.folder, paths);
  MatchedKeywords matched{std::vector<Metadata>(paths.size()), std::vector<bool>(paths.size())};
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const KeywordRow& row = table.rows[i];
    if (const auto path = matches[i].path) {
      Absorb(matched.metadata[*path], row.metadata);
      matched.listed[*path] = true;
    } else {
      matched.unmatched.push_back({row.line, row.file,
                                   row.file.empty()         ? "names no file"
                                   : matches[i].rivals == 0 ? "matches no photo"
                                                            : "matches several photos; give its folder and extension"});
    }
  }
  return matched;
}

}  // namespace wherein
