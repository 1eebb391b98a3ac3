#include "wherein/exchange/table.h"

#include <algorithm>
#include <utility>

#include "wherein/base/error.h"
#include "wherein/exchange/json_file.h"
#include "wherein/exchange/text_file.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

constexpr int kMostLinesAboveHeader = 50;
constexpr std::string_view kFormulaStarts = "=+-@\t\r";

// Splits CSV into records (RFC 4180, but any line end, and spaces around quotes).
class Records {
 public:
  Records(std::string_view text, char separator, std::size_t lines_before)
      : rest_(text), separator_(separator), next_line_(lines_before + 1) {}

  bool Next() {
    fields.clear();
    unquoted_.clear();
    line = next_line_;
    if (rest_.empty()) return false;
    for (bool more = true; more;) {
      while (rest_.starts_with(' ')) rest_.remove_prefix(1);
      fields.push_back(rest_.starts_with('"') ? TakeQuoted() : TakePlain());
      more = rest_.starts_with(separator_);
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
    }
    ++next_line_;
    return true;
  }

  std::string_view rest() const { return rest_; }

  std::vector<std::string_view> fields;
  std::size_t line = 0;
  bool stray_quote = false;

 private:
  std::string_view TakePlain() {
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n' && rest_[end] != '\r') ++end;
    const std::string_view field = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return field;
  }

  std::string_view TakeQuoted() {
    std::string& field = unquoted_.emplace_back();
    std::size_t at = 1;
    for (; at < rest_.size() && (rest_[at] != '"' || rest_.substr(at).starts_with("\"\"")); ++at) {
      field += rest_[at];
      at += rest_[at] == '"' ? 1 : 0;
    }
    const std::size_t breaks = LineAt(field, field.size()) - 1;
    const std::string_view start = rest_;
    stray_quote |= at == rest_.size();
    rest_.remove_prefix(std::min(at + 1, rest_.size()));
    if (Trimmed(TakePlain()).empty()) {
      next_line_ += breaks;
      return field;
    }
    // The quotes were part of the text, as in: "Big" Ben.
    stray_quote |= breaks > 0;
    rest_ = start;
    return TakePlain();
  }

  std::string_view rest_;
  char separator_;
  std::size_t next_line_;
  std::deque<std::string> unquoted_;
};

bool IsDigit(char letter) { return letter >= '0' && letter <= '9'; }

std::string HeadingKey(std::string_view heading) {
  std::string key = FoldedText(heading);
  key.resize(std::min(key.find_first_of("([", 1), key.size()));
  std::erase_if(key, [](char letter) { return !IsDigit(letter) && (letter < 'a' || letter > 'z'); });
  return key;
}

// As in 1,234 or 1.234: either a thousand or a little over one.
bool MayGroupThousands(std::string_view number, char mark) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const std::size_t at = number.find(mark);
  return at >= 1 && at <= 3 && number.size() == at + 4 && number.front() != '0' &&
         std::ranges::count_if(number, IsDigit) == number.size() - 1;
}

std::string_view WithoutFence(std::string_view text) {
  const std::string_view trimmed = Trimmed(text);
  if (!trimmed.starts_with("```") || !trimmed.ends_with("```")) return text;
  return trimmed.substr(0, trimmed.size() - 3).substr(std::min(trimmed.find_first_of("\r\n"), trimmed.size() - 3));
}

}  // namespace

TableColumn FileColumn() {
  return {.names = {"file", "path", "filepath", "sourcefile", "imagepath", "filename", "imagefile", "imagename",
                    "image", "photo", "picture", "imageid", "name"},
          .required = true};
}

Table::Table(Path path, std::vector<TableColumn> columns)
    : path_(std::move(path)),
      columns_(std::move(columns)),
      text_(ReadText(path_)),
      body_(WithoutFence(text_)),
      cells_(columns_.size()),
      is_array_(columns_.size()) {
  const std::string_view start = Trimmed(body_);
  is_json_ = start.starts_with('{') || (start.starts_with('[') && start.ends_with(']')) ||
             LowerAscii(path_.extension().native()).contains("json");
  if (start.empty()) Fail("{} is empty", path_.string());
  if (!is_json_) FindHeader();
}

// Each column in turn takes the heading that is highest among its names and not yet taken.
bool Table::MapHeadings(std::span<const std::string_view> headings) {
  column_of_field_.assign(headings.size(), -1);
  std::vector<std::string> keys;
  for (const std::string_view heading : headings) keys.push_back(HeadingKey(heading));
  missing_ = repeated_ = {};
  for (int column = 0; column < columns_.size(); ++column) {
    const bool is_list = columns_[column].kind == ColumnKind::kList;
    for (const std::string_view name : columns_[column].names) {
      if (Has(column) && !is_list) break;
      for (std::size_t field = 0; field < keys.size(); ++field) {
        const std::string_view key = keys[field];
        if (column_of_field_[field] >= 0 ||
            name != (is_list ? key.substr(0, key.find_last_not_of("0123456789") + 1) : key))
          continue;
        if (Has(column) && !is_list) repeated_ = name;
        column_of_field_[field] = column;
      }
    }
    if (columns_[column].required && !Has(column) && missing_.empty()) missing_ = columns_[column].names.front();
  }
  return missing_.empty();
}

// The header is the line, under any separator, that names the most columns.
void Table::FindHeader() {
  const std::string_view text = body_;
  std::vector<std::string> best;
  std::ptrdiff_t most_known = -1;
  for (const char separator : std::string_view(",;\t|")) {
    Records records(text, separator, 0);
    while (records.Next() && records.line <= kMostLinesAboveHeader) {
      while (!records.fields.empty() && Trimmed(records.fields.back()).empty()) records.fields.pop_back();
      const bool suffices = MapHeadings(records.fields);
      std::ptrdiff_t known = suffices ? columns_.size() : 0;
      for (int column = 0; column < columns_.size(); ++column) known += Has(column) ? 1 : 0;
      if (known <= most_known) continue;
      most_known = known;
      best.assign(records.fields.begin(), records.fields.end());
      separator_ = separator;
      header_line_ = line_ = records.line;
      body_ = records.rest();
    }
  }
  RequireHeadings(std::vector<std::string_view>(best.begin(), best.end()));
}

void Table::RequireHeadings(std::span<const std::string_view> headings) {
  const bool suffices = MapHeadings(headings);
  if (!repeated_.empty()) Reject(Format("there are two columns called \"{}\"", repeated_));
  if (suffices) return;
  std::string wanted;
  for (const TableColumn& column : columns_) {
    if (column.required) wanted += Format("{}{}", wanted.empty() ? "" : ",", column.names.front());
  }
  if (is_json_) Reject(Format("there is no key \"{}\"; each object needs {}", missing_, wanted));
  Fail("{} has no column \"{}\"; it needs a header line with {}", path_.string(), missing_, wanted);
}

bool Table::Has(int column) const { return std::ranges::contains(column_of_field_, column); }

void Table::ForEachRow(const std::function<void()>& visit) { is_json_ ? ReadJsonRows(visit) : ReadCsvRows(visit); }

void Table::ReadCsvRows(const std::function<void()>& visit) {
  const int last = column_of_field_.back();
  const bool runs_on = last >= 0 && columns_[last].kind == ColumnKind::kList;
  for (Records records(body_, separator_, header_line_); records.Next();) {
    line_ = records.line;
    if (records.stray_quote) Reject("a quotation mark is opened and not closed");
    if (records.fields.size() == 1 && records.fields.front().starts_with("# ")) continue;
    for (auto& cell : cells_) cell.clear();
    bool is_blank = true;
    for (std::size_t field = 0; field < records.fields.size(); ++field) {
      std::string_view text = Trimmed(records.fields[field]);
      if (text.empty()) continue;
      if (field >= column_of_field_.size() && !runs_on) {
        Reject(
            Format("there are more cells than the header has; put quotes around text that holds \"{}\"", separator_));
      }
      const int column = field < column_of_field_.size() ? column_of_field_[field] : last;
      if (column < 0) continue;
      if (text.size() > 1 && text.front() == '\'' && kFormulaStarts.contains(text[1])) text.remove_prefix(1);
      cells_[column].push_back(text);
      is_blank = false;
    }
    // Files that were joined end to end repeat their header.
    const auto is_heading = [&](int column) { return Text(column) == columns_[column].names.front(); };
    if (!is_blank && !(is_heading(0) && is_heading(1))) visit();
  }
}

void Table::ReadJsonRows(const std::function<void()>& visit) {
  std::vector<std::string_view> keys;
  std::vector<std::string> mapped_keys;
  ForEachJsonRecord(body_, path_, [&](const JsonValue& record, std::size_t line) {
    line_ = line;
    if (!record.IsObject()) Reject("each record must be an object");
    const auto members = record.Members();
    keys.clear();
    for (const auto& member : members) keys.push_back(member.first);
    if (mapped_keys.empty() || !std::ranges::equal(keys, mapped_keys)) {
      mapped_keys.assign(keys.begin(), keys.end());
      RequireHeadings(keys);
    }
    made_.clear();
    for (auto& cell : cells_) cell.clear();
    for (std::size_t field = 0; field < members.size(); ++field) {
      const int column = column_of_field_[field];
      const JsonValue& value = members[field].second;
      if (column < 0) continue;
      is_array_[column] = value.IsArray() && columns_[column].kind == ColumnKind::kList;
      for (const JsonValue& item : is_array_[column] ? value.Items() : std::vector{value}) {
        if (item.IsArray() || item.IsObject())
          Reject(Format("\"{}\" holds something other than text or a number", keys[field]));
        if (const auto text = Trimmed(made_.emplace_back(item.Text())); !text.empty()) cells_[column].push_back(text);
      }
    }
    visit();
  });
}

// What the numbers that cannot be mistaken say about the decimal mark.
const Table::Decimals& Table::DecimalMarks() const {
  if (decimals_) return *decimals_;
  decimals_ = Decimals{};
  for (Records records(is_json_ ? "" : body_, separator_, 0); records.Next();) {
    for (std::size_t field = 0; field < std::min(records.fields.size(), column_of_field_.size()); ++field) {
      if (column_of_field_[field] < 0 || columns_[column_of_field_[field]].kind != ColumnKind::kNumber) continue;
      const std::string_view text = Trimmed(records.fields[field]);
      const std::size_t at = text.find_last_of(".,");
      if (at == std::string_view::npos || MayGroupThousands(text, text[at])) continue;
      (text[at] == '.' ? decimals_->point : decimals_->comma) = true;
    }
  }
  return *decimals_;
}

std::optional<double> Table::Number(int column) const {
  const std::string_view text = Text(column);
  if (text.empty()) return std::nullopt;
  const bool point_groups =
      separator_ != ',' && MayGroupThousands(text, '.') && DecimalMarks().comma && !DecimalMarks().point;
  if (const auto plain = ParseNumber(text); plain && !point_groups) return plain;

  std::string number = FoldedText(text);
  if (number.starts_with("\u2212")) number.replace(0, 3, "-");
  if (number.ends_with("px")) number.resize(number.size() - 2);
  if (const std::size_t space = number.find(' ');
      MayGroupThousands(number.substr(0, number.find_first_of(".,")), ' ')) {
    number.erase(space, 1);
  }
  const std::size_t last_mark = number.find_last_of(".,");
  bool comma_is_decimal = point_groups || (last_mark != std::string::npos && number[last_mark] == ',');
  if (MayGroupThousands(number, ',')) {
    if (DecimalMarks().comma == DecimalMarks().point) {
      Reject(Format("the comma in {} may part thousands or decimals; write the number without it", text));
    }
    comma_is_decimal = DecimalMarks().comma;
  }
  std::erase(number, comma_is_decimal ? '.' : ',');
  std::ranges::replace(number, ',', '.');
  if (const auto value = ParseNumber(number)) return value;
  Reject(Format("{} is \"{}\", which is not a number", columns_[column].names.front(), text));
}

void Table::Reject(std::string_view problem) const { Fail("{}, line {}: {}", path_.string(), line_, problem); }

std::string CsvRow(std::span<const std::string> cells) {
  std::string row;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) row += ',';
    const bool is_formula = !cell.empty() && kFormulaStarts.contains(cell.front());
    const bool needs_quotes = cell.find_first_of(",;\"\t\r\n") != std::string::npos;
    row += needs_quotes ? "\"" : "";
    row += is_formula ? "'" : "";
    for (const char letter : cell) row.append(letter == '"' ? 2 : 1, letter);
    row += needs_quotes ? "\"" : "";
  }
  return row + '\n';
}

}  // namespace wherein
