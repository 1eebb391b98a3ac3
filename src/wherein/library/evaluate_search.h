#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/monitor.h"
#include "wherein/evaluation/search_trial.h"
#include "wherein/library/json.h"

namespace wherein {

class Library;

struct EvaluateSearchOptions {
  // Files as aPascal's, or folders of them. Those whose names are the same up to "_" are one set.
  std::vector<Path> annotations;
  std::size_t queries = 100;  // At most, of each order.
};

struct MethodCurve {
  std::string method;
  GainCurve gains{};  // The mean over the queries.
};

// One plot of the paper's Figure 2.
struct SearchPanel {
  std::string set;
  std::size_t photos = 0;
  int order = 0;  // How many objects a query marks. Zero for the average of the orders.
  std::size_t queries = 0;
  std::vector<MethodCurve> curves;  // The last is the best possible.
};

// Each set is searched by its true labels, in a temporary library. Those of its photos that `library` has perceived,
// by file name, are searched again on their own: also by the library's labels and by their pixels.
std::vector<SearchPanel> EvaluateSearch(Library& library, const EvaluateSearchOptions& options,
                                        const Monitor& monitor = {});

// "second order", "average".
std::string OrderName(const SearchPanel& panel);

// As SVG.
std::string DrawSearchPanels(std::span<const SearchPanel> panels);

// {set, photos, order (null for the average), queries, dcg: {method: [at each depth]}}
Json ToJson(const SearchPanel& panel);

}  // namespace wherein
