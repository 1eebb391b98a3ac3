#include <nlohmann/json.hpp>

#include "server/fields.h"
#include "server/routes.h"
#include "wherein/library/word_review.h"
#include "wherein/library/words.h"

namespace wherein::server {
namespace {

Reply AnswerWords(Library& library, const Request&) { return JsonReply({{"words", ToJsonArray(ListWords(library))}}); }

Reply SetWord(Library& library, const Request& request) {
  const Json body = ParseBody(request.body);
  const Fields fields(body, {"word", "kind", "same_as", "description"});
  fields.Require("word");
  WordChange change{
      .word = *fields.Text("word"), .same_as = fields.Text("same_as"), .description = fields.Text("description")};
  if (const std::optional<std::string> kind = fields.Text("kind")) change.kind.emplace(WordKindNamed(*kind));
  return JsonReply(ToJson(ChangeWord(library, change, request.monitor)));
}

Reply AnswerReview(Library& library, const Request& request) {
  ReviewOptions options{.word = request.Word("word"), .offset = request.Offset()};
  if (options.word.empty()) Fail<UsageError>("the parameter `word` is missing");
  options.limit = request.Limit(options.limit);
  return JsonReply(ToJson(ReviewWord(library, options)));
}

Reply AnswerMistakes(Library& library, const Request& request) {
  return JsonReply({{"mistakes", ToJsonArray(ListTaggingMistakes(library, request.Word("word"), request.Limit(100)))}});
}

}  // namespace

std::vector<Route> WordRoutes(Library& library) {
  return {{"GET", "/api/words", With(library, AnswerWords), Lane::kSlow},
          {"POST", "/api/words", With(library, SetWord), Lane::kSlow},
          {"GET", "/api/review", With(library, AnswerReview), Lane::kSlow},
          {"GET", "/api/mistakes", With(library, AnswerMistakes), Lane::kSlow}};
}

}  // namespace wherein::server
