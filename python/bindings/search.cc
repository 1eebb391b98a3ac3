#include "wherein/library/search.h"

#include <nlohmann/json.hpp>

#include "bindings.h"
#include "watcher.h"
#include "wherein/library/example.h"
#include "wherein/library/rare.h"
#include "wherein/library/sheet.h"

namespace wherein::python {
namespace {

struct PlacedMatch {
  Match match;
  Size frame;
};

// Hits stay C++ values, whose fields become Python's when they are read: going through JSON would double the time of
// a quick search.
void BindHits(nb::module_& module) {
  nb::class_<PlacedMatch>(module, "Match")
      .def_prop_ro("word", [](const PlacedMatch& placed) { return ToPython(std::string_view(placed.match.word)); })
      .def_prop_ro("box",
                   [](const PlacedMatch& placed) {
                     const Box box = ToPixels(placed.match.box, placed.frame);
                     return nb::make_tuple(Rounded(box.x0, 2), Rounded(box.y0, 2), Rounded(box.x1, 2),
                                           Rounded(box.y1, 2));
                   })
      .def_prop_ro("source", [](const PlacedMatch& placed) { return ToPython(Name(placed.match.source)); })
      .def_prop_ro("confidence", [](const PlacedMatch& placed) { return Rounded(placed.match.confidence); })
      .def_prop_ro("object", [](const PlacedMatch& placed) { return placed.match.object; })
      .def("__repr__", [](nb::handle self) { return nb::str("Match({0.word!r}, box={0.box})").format(self); });

  nb::class_<Hit>(module, "Hit")
      .def_prop_ro("id", [](const Hit& hit) { return hit.photo; })
      .def_prop_ro("path", [](const Hit& hit) { return ToPython(std::string_view(hit.path)); })
      .def_prop_ro("score", [](const Hit& hit) { return Rounded(hit.score); })
      .def_prop_ro("width", [](const Hit& hit) { return hit.size.width; })
      .def_prop_ro("height", [](const Hit& hit) { return hit.size.height; })
      .def_ro("partial", &Hit::partial)
      .def_ro("unmet", &Hit::unmet)
      .def_prop_ro("matches",
                   [](const Hit& hit) {
                     nb::list matches;
                     for (const Match& match : hit.matches) matches.append(PlacedMatch{match, hit.size});
                     return matches;
                   })
      .def("to_dict", [](const Hit& hit) { return ToPython(ToJson(hit)); })
      .def("__repr__", [](nb::handle self) { return nb::str("Hit({0.path!r}, score={0.score})").format(self); });
}

std::string QueryLike(Library& library, const Path& photo, const std::vector<PixelBox>& boxes,
                      const std::vector<std::string>& words, const std::string& layout, nb::handle listener) {
  return Watched(listener, [&](const Monitor& monitor) {
    const Layout how = LayoutNamed(layout);
    if (!words.empty() && words.size() != boxes.size()) Fail<UsageError>("give one word for each box, or none");
    const Example example = LoadExample(library, photo.native(), monitor);
    std::vector<Mark> marks;
    marks.reserve(boxes.size());
    for (const PixelBox& box : boxes) {
      marks.push_back({ToFractions(ToBox(box), example.size), words.empty() ? "" : words[marks.size()]});
    }
    return QueryFromExample(library, example, marks, how).text;
  });
}

}  // namespace

void BindSearch(nb::module_& module) {
  BindHits(module);
  nb::class_<SearchResult>(module, "SearchResult")
      .def_ro("hits", &SearchResult::hits)
      .def_ro("more", &SearchResult::more)
      .def_ro("waiting", &SearchResult::waiting)
      .def_ro("notes", &SearchResult::notes)
      .def_prop_ro("query", [](const SearchResult& result) { return ToText(result.query); });

  module.def("search", [](Library& library, std::string text, std::optional<std::size_t> limit, std::size_t offset,
                          const std::string& ranking, bool partial, nb::handle listener) {
    const SearchOptions options{std::move(text), limit.value_or(kEveryHit), offset, RankingNamed(ranking), partial};
    return Watched(listener, [&](const Monitor& monitor) { return Search(library, options, monitor); });
  });
  module.def("query_like", QueryLike);
  module.def("draw_sheet", [](Library& library, const SearchResult& result, std::size_t limit) {
    const std::span<const Hit> hits(result.hits.data(), std::min(limit, result.hits.size()));
    return ToArray(Unlocked([&] { return DrawSheet(library, hits, ToText(result.query)); }));
  });
  module.def("rare", [](Library& library, std::size_t limit, const std::string& word, nb::handle listener) {
    const auto find = [&](const Monitor& monitor) { return FindRareLayouts(library, {limit, word}, monitor); };
    return ToPython(ToJsonArray(Watched(listener, find)));
  });
}

}  // namespace wherein::python
