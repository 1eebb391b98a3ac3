#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace wherein {

struct PlotLine {
  std::string name;
  std::vector<std::pair<double, double>> points;  // x, y.
  bool dashed = false;
};

struct Plot {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<PlotLine> lines;
  // Fitted to the points when unset.
  std::optional<std::pair<double, double>> x_range;
  std::optional<std::pair<double, double>> y_range;
};

// Line plots side by side, three to a row. Lines of one name have one colour in all of them.
std::string DrawSvg(std::span<const Plot> plots);

inline std::string DrawSvg(const Plot& plot) { return DrawSvg(std::span(&plot, 1)); }

}  // namespace wherein
