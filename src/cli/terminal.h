#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/library/json.h"

namespace wherein {

bool OutputIsTerminal();

// One line of results, on standard output, exactly as given.
void PrintLine(std::string_view line);
void PrintJson(const Json& json);

// Users' text with its control characters made harmless, for lines that people read.
std::string Printable(std::string_view text);

// How wide text is on a terminal, taking each character for one column.
std::size_t Columns(std::string_view text);

struct Cell {
  Cell(std::string text, std::string file = {}) : text(std::move(text)), file(std::move(file)) {}
  Cell(const char* text) : text(text) {}

  std::string text;
  std::string file;  // On a terminal, the cell is a link to this absolute path.
};

// Aligned columns under the first row, which is the heading. Cells are made Printable.
void PrintTable(const std::vector<std::vector<Cell>>& rows);

// These go to standard error. Progress is a bar on a terminal, and an occasional line elsewhere.
void Remark(std::string_view text);
void ShowProgress(const Progress& progress);
void EndProgress();

// Asks, if there is a terminal to answer from. Anything but yes is no.
bool Confirm(std::string_view question);

// "1 photo", "12,345 photos".
std::string Counted(std::uint64_t count, std::string_view noun);

}  // namespace wherein
