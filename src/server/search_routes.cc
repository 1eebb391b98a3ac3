#include <nlohmann/json.hpp>

#include "server/routes.h"
#include "wherein/library/rare.h"
#include "wherein/library/search.h"

namespace wherein::server {
namespace {

Reply AnswerSearch(Library& library, const Request& request) {
  SearchOptions options{.text = request.RequiredText("q"), .offset = request.Offset()};
  options.limit = request.Limit(options.limit);
  if (request.parameters.contains("ranking")) options.ranking = RankingNamed(request.Text("ranking"));
  return JsonReply(ToJson(Search(library, options, request.monitor)));
}

Reply AnswerCompletions(Library& library, const Request& request) {
  return JsonReply({{"completions", ToJsonArray(CompleteQuery(library, request.Text("q"), request.Limit(10)))}});
}

Reply AnswerRare(Library& library, const Request& request) {
  RareOptions options{.word = request.Word("word")};
  options.limit = request.Limit(options.limit);
  return JsonReply({{"layouts", ToJsonArray(FindRareLayouts(library, options, request.monitor))}});
}

}  // namespace

std::vector<Route> SearchRoutes(Library& library) {
  return {{"GET", "/api/search", With(library, AnswerSearch)},
          {"GET", "/api/completions", With(library, AnswerCompletions)},
          {"GET", "/api/rare", With(library, AnswerRare), Lane::kSlow}};
}

}  // namespace wherein::server
