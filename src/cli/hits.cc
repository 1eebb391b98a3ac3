#include "cli/hits.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <ranges>

#include "wherein/library/sheet.h"
#include "wherein/library/show.h"

namespace wherein {

void AddListOptions(CLI::App& command, std::size_t& limit, Path& sheet) {
  command.add_option("--limit", limit, Format("At most this many photos (default: {})", limit))
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  command.add_option("--sheet", sheet, "Draw them, with the matches outlined, in this .jpg or .png")
      ->type_name("PICTURE");
}

Cell PathCell(const Hit& hit) {
  if (!hit.has_file) return hit.path;
  const Path here = std::filesystem::current_path();
  return {IsWithin(hit.path, here.native()) ? Path(hit.path).lexically_relative(here).string() : hit.path, hit.path};
}

std::string DescribeMatches(const Hit& hit) {
  std::vector<std::pair<std::string, int>> counts;
  for (const Match& match : hit.matches) {
    const std::string name = match.source == Source::kGuessed ? match.word + " (guessed)" : match.word;
    const auto seen = std::ranges::find(counts, name, &std::pair<std::string, int>::first);
    seen == counts.end() ? void(counts.emplace_back(name, 1)) : void(++seen->second);
  }
  std::string text;
  for (const auto& [name, count] : counts) {
    text += Format("{}{}{}", text.empty() ? "" : ", ", name, count > 1 ? Format(" ×{}", count) : "");
  }
  if (!hit.partial) return text;
  const auto unmet = hit.unmet | std::views::join_with(std::string_view("; ")) | std::ranges::to<std::string>();
  return Format("{}  [partial{}{}]", text, unmet.empty() ? "" : ", not: ", unmet);
}

void WriteSheet(Session& session, std::span<const Hit> hits, std::string_view title, const Path& sheet) {
  if (sheet.empty()) return;
  SavePicture(session.library(), DrawSheet(session.library(), hits, title), sheet);
  Remark(Format("Drew {} in {}", Counted(std::min(hits.size(), kMostHitsOnSheet), "photo"), sheet.string()));
}

}  // namespace wherein
