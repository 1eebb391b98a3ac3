#include "wherein/drawing/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "wherein/base/error.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

constexpr int kPlotsInRow = 3;
constexpr int kPanelWidth = 420;
constexpr int kPanelHeight = 330;
constexpr int kLegendRowHeight = 22;
// The axes, within a panel.
constexpr double kLeft = 62;
constexpr double kRight = 402;
constexpr double kTop = 36;
constexpr double kBottom = 280;

// Okabe and Ito's, which people with any colour vision can tell apart.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"};

std::string Escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : TidyText(text))
    escaped += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  return escaped;
}

std::string Text(double x, double y, std::string_view text, std::string_view attributes) {
  return Format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, Escaped(text));
}

std::string Line(std::string_view points, std::string_view colour, double width, bool dashed = false) {
  return Format(
      "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-linejoin=\"round\"{}/>\n", points,
      colour, width, dashed ? " stroke-dasharray=\"6 4\"" : "");
}

// An axis with about five round steps.
struct Axis {
  Axis(const Plot& plot, bool is_x) {
    for (const PlotLine& line : plot.lines) {
      for (const auto& [x, y] : line.points) {
        if (!std::isfinite(x + y)) continue;
        low = std::min(low, is_x ? x : y);
        high = std::max(high, is_x ? x : y);
      }
    }
    const auto& given = is_x ? plot.x_range : plot.y_range;
    if (given) std::tie(low, high) = *given;
    if (!(low < high)) std::tie(low, high) = std::isfinite(low) ? std::pair(low - 1, low + 1) : std::pair(0.0, 1.0);
    const double unit = std::pow(10, std::floor(std::log10((high - low) / 5)));
    const double rough = (high - low) / 5 / unit;
    step = unit * (rough < 1.5 ? 1 : rough < 3.5 ? 2 : rough < 7.5 ? 5 : 10);
    if (!given) std::tie(low, high) = std::pair(std::floor(low / step) * step, std::ceil(high / step) * step);
  }

  std::vector<double> Ticks() const {
    std::vector<double> ticks;
    for (long i = std::ceil(low / step - 1e-6); i * step <= high + step * 1e-6; ++i) ticks.push_back(i * step);
    return ticks;
  }
  double Place(double value, double from, double to) const {
    return std::lerp(from, to, std::clamp((value - low) / (high - low), 0.0, 1.0));
  }

  double low = INFINITY;
  double high = -INFINITY;
  double step = 1;
};

const char* ColourOf(const PlotLine& line, const std::vector<const PlotLine*>& legend) {
  return kColours[(std::ranges::find(legend, line.name, &PlotLine::name) - legend.begin()) % kColours.size()];
}

std::string Panel(const Plot& plot, const std::vector<const PlotLine*>& legend) {
  constexpr double kMiddle = (kLeft + kRight) / 2;
  const Axis across(plot, true);
  const Axis up(plot, false);
  std::string svg = Text(kMiddle, 22, plot.title, R"(text-anchor="middle" font-size="14" font-weight="600")");
  for (const double tick : across.Ticks()) {
    const double x = across.Place(tick, kLeft, kRight);
    svg += Line(Format("{0:.1f},{1} {0:.1f},{2}", x, kTop, kBottom), "#e6e6e6", 1);
    svg += Text(x, kBottom + 17, Format("{:g}", tick), R"(text-anchor="middle")");
  }
  for (const double tick : up.Ticks()) {
    const double y = up.Place(tick, kBottom, kTop);
    svg += Line(Format("{1},{0:.1f} {2},{0:.1f}", y, kLeft, kRight), "#e6e6e6", 1);
    svg += Text(kLeft - 7, y + 4, Format("{:g}", tick), R"(text-anchor="end")");
  }
  svg += Line(Format("{0},{1} {0},{2} {3},{2}", kLeft, kTop, kBottom, kRight), "#555555", 1);
  svg += Text(kMiddle, kBottom + 37, plot.x_label, R"(text-anchor="middle")");
  svg += Text(-(kTop + kBottom) / 2, 18, plot.y_label, R"svg(text-anchor="middle" transform="rotate(-90)")svg");
  for (const PlotLine& line : plot.lines) {
    std::string points;
    for (const auto& [x, y] : line.points) {
      if (std::isfinite(x + y))
        points += Format("{:.1f},{:.1f} ", across.Place(x, kLeft, kRight), up.Place(y, kBottom, kTop));
    }
    svg += Line(points, ColourOf(line, legend), 2, line.dashed);
  }
  return svg;
}

}  // namespace

std::string DrawSvg(std::span<const Plot> plots) {
  std::vector<const PlotLine*> legend;
  for (const Plot& plot : plots) {
    for (const PlotLine& line : plot.lines) {
      if (!std::ranges::contains(legend, line.name, &PlotLine::name)) legend.push_back(&line);
    }
  }
  const int count = plots.size();
  const int width = std::clamp(count, 1, kPlotsInRow) * kPanelWidth;
  std::string body;
  for (int i = 0; i < count; ++i) {
    body += Format("<g transform=\"translate({},{})\">\n{}</g>\n", i % kPlotsInRow * kPanelWidth,
                   i / kPlotsInRow * kPanelHeight, Panel(plots[i], legend));
  }
  int x = kLeft;
  int y = (count + kPlotsInRow - 1) / kPlotsInRow * kPanelHeight + kLegendRowHeight / 2;
  for (const PlotLine* line : legend) {
    const int length = 50 + 7 * line->name.size();
    if (x > kLeft && x + length > width) std::tie(x, y) = std::pair<int, int>(kLeft, y + kLegendRowHeight);
    body += Line(Format("{0},{2} {1},{2}", x, x + 24, y), ColourOf(*line, legend), 2, line->dashed) +
            Text(x + 30, y + 4, line->name, "");
    x += length;
  }
  return Format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "font-family=\"sans-serif\" font-size=\"12\" fill=\"#222222\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{2}</svg>\n",
      width, y + kLegendRowHeight, body);
}

}  // namespace wherein
