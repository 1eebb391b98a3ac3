#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/file.h"

namespace wherein {

enum class ColumnKind : std::uint8_t {
  kText,
  kNumber,
  kList,  // May be several columns ("tag 1", "tag 2"), run on past the last one, or be an array in JSON.
};

struct TableColumn {
  // Ours first, then what other tools call it, best first. Case, spaces, punctuation and a unit in brackets aside.
  std::vector<std::string_view> names;
  ColumnKind kind = ColumnKind::kText;
  bool required = false;
};

// The column that names a photo.
TableColumn FileColumn();

// Reads CSV as spreadsheets save it (any separator, lines above the header, empty rows, decimal commas), JSON Lines
// or a JSON array. Columns are known by their places in the list given.
class Table {
 public:
  Table(Path path, std::vector<TableColumn> columns);

  // Calls `visit` for each row with anything in it. The accessors below then speak of that row.
  void ForEachRow(const std::function<void()>& visit);

  bool Has(int column) const;
  // Trimmed. Empty when the table has no such column.
  std::string_view Text(int column) const { return cells_[column].empty() ? "" : cells_[column].front(); }
  std::span<const std::string_view> List(int column) const { return cells_[column]; }
  // Whether each of List(column) is one item, as in a JSON array, and not text that may hold several.
  bool IsArray(int column) const { return is_array_[column]; }
  // Nothing for an empty cell. Throws for anything else that is not plainly one number.
  std::optional<double> Number(int column) const;

  std::size_t line() const { return line_; }
  // Throws an Error that names the file and the line.
  [[noreturn]] void Reject(std::string_view problem) const;

 private:
  struct Decimals {
    bool point = false;
    bool comma = false;
  };

  bool MapHeadings(std::span<const std::string_view> headings);
  void RequireHeadings(std::span<const std::string_view> headings);
  void FindHeader();
  void ReadCsvRows(const std::function<void()>& visit);
  void ReadJsonRows(const std::function<void()>& visit);
  const Decimals& DecimalMarks() const;

  Path path_;
  std::vector<TableColumn> columns_;
  std::string text_;
  bool is_json_ = false;
  char separator_ = ',';
  std::string_view body_;  // What follows the header.
  std::size_t header_line_ = 0;
  std::vector<int> column_of_field_;  // Negative for a field that is not ours.
  // Of the headings last mapped: a required column that they lack, and one that they have twice.
  std::string_view missing_;
  std::string_view repeated_;
  mutable std::optional<Decimals> decimals_;

  std::size_t line_ = 0;
  std::vector<std::vector<std::string_view>> cells_;
  std::vector<bool> is_array_;
  std::deque<std::string> made_;  // Text of this row that is not in the file as it stands.
};

// One line of CSV, with its end. A spreadsheet takes none of the cells for a formula.
std::string CsvRow(std::span<const std::string> cells);

}  // namespace wherein
