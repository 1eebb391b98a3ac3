#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"
#include "wherein/library/json.h"
#include "wherein/search/completion.h"
#include "wherein/search/match.h"
#include "wherein/search/query.h"
#include "wherein/search/query_text.h"

namespace wherein {

class Library;

enum class Ranking : std::uint8_t {
  kLayout,  // The default.
  kPaper,   // The triangles of Wei et al.: slower, and related categories count as partial matches.
};

// "layout" or "paper". Throws UsageError.
Ranking RankingNamed(std::string_view name);

inline constexpr std::size_t kEveryHit = SIZE_MAX;

struct SearchOptions {
  std::string text;  // Empty lists every photo, oldest entry first.
  std::size_t limit = 20;
  std::size_t offset = 0;
  Ranking ranking = Ranking::kLayout;
  bool partial = true;  // Whether partial matches follow the full ones.
};

struct Hit {
  PhotoId photo{};
  std::string path;
  bool has_file = false;
  Size size;
  std::string caption;
  std::string credit;
  float score = 0;  // Above a half for full matches, and never rising down the list.
  bool partial = false;
  std::vector<std::string> unmet;  // The parts of the query that a partial match fails, as text.
  std::vector<Match> matches;
};

struct SearchResult {
  Query query;  // As understood. ToText(query) and PartsOf(query) show it.
  std::vector<Hit> hits;
  bool more = false;               // Whether a further page has hits.
  std::size_t waiting = 0;         // Photos that may match but are not perceived yet.
  std::vector<std::string> notes;  // Sentences for the user, such as how many photos wait.
};

// Throws QueryError for text that it cannot understand or that is past the limits in search/query.h.
SearchResult Search(Library& library, const SearchOptions& options, const Monitor& monitor = {});

// Ways to finish the last word of `typed`: the library's words, commonest first, then the query language's.
std::vector<Completion> CompleteQuery(Library& library, std::string_view typed, std::size_t limit = 10);

// {word, box, source, confidence, thing, object}
Json ToJson(const Match& match, Size frame);
// {id, path, score, partial, unmet, matches, width, height, caption, credit, has_file}
Json ToJson(const Hit& hit);
// {text, parts: [{kind, text, things}], things: [{words, attributes, places, box, least, most, absent, whole_photo}],
//  relations: [{subject, relation, objects, negated}], filters: [text]}. A thing's box is in fractions.
Json ToJson(const Query& query);
// {query, hits, more, waiting, notes}
Json ToJson(const SearchResult& result);
// {text, word, photos}
Json ToJson(const Completion& completion);

}  // namespace wherein
