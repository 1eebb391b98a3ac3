#include "wherein/library/search.h"

#include <algorithm>

#include "wherein/library/search_view.h"
#include "wherein/library/vocabulary.h"
#include "wherein/model/perception_codec.h"
#include "wherein/search/completion.h"
#include "wherein/search/parser.h"
#include "wherein/search/retrieval.h"
#include "wherein/search/triangle_search.h"
#include "wherein/store/perceptions.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"

namespace wherein {
namespace {

std::vector<float> OnlyRow(const Matrix& matrix) { return {matrix.Row(0).begin(), matrix.Row(0).end()}; }

std::optional<Pixels> LoadPixels(Library& library, PhotoId id) {
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  const std::optional<Photo> photo = LoadPhoto(*store, id);
  const auto encoded = photo && photo->hash ? LoadEncodedPerception(*store, *photo->hash) : std::nullopt;
  if (!encoded) return std::nullopt;
  try {
    return Pixels{DecodePerception(*encoded), LoadScene(*store, *photo)};
  } catch (const DamagedError&) {
    return std::nullopt;  // Rebuilding the index would not mend it; `index` does.
  }
}

PixelSources SourcesOf(Library& library, const Monitor& monitor) {
  return {.embedder = {
              .known = [&](const std::string& word) { return KnownEmbedding(library, word); },
              .word = [&](const std::string& word) { return OnlyRow(WordEmbeddings(library, {&word, 1}, monitor)); },
              .text = [&](const std::string& text) { return OnlyRow(TextEmbeddings(library, {&text, 1}, monitor)); }},
          .load = [&](PhotoId id) { return LoadPixels(library, id); }};
}

std::vector<std::string> NotesOn(const Query& query, const Retrieval& retrieval, const SearchView& view,
                                 Ranking ranking) {
  std::vector<std::string> notes;
  const bool perceived = ranking == Ranking::kLayout && HasPerceivedPhotos(view.index);
  for (const Thing& thing : query.things) {
    const std::string& word = thing.words.front();
    const bool unlabelled =
        std::ranges::all_of(thing.words, [&](const auto& one) { return view.words.AnswersTo(one)->empty(); });
    if (thing.whole_photo && perceived) {
      notes.push_back(Format("\"{}\" names no object, so it is matched by similarity to the whole photo.", word));
    } else if (unlabelled && word != kAnywhere) {
      notes.push_back(Format("No photo is labelled \"{}\"{}.", word, perceived ? ", so it is sought by its look" : ""));
    }
  }
  if (retrieval.waiting > 0) {
    notes.push_back(Format("{} that may match {} to be perceived, by `wherein index`.",
                           retrieval.waiting == 1 ? "1 photo" : Format("{} photos", retrieval.waiting),
                           retrieval.waiting == 1 ? "still waits" : "still wait"));
  }
  if (retrieval.cut_short) notes.emplace_back("Some photos have too many objects to try every way of matching them.");
  return notes;
}

}  // namespace

Ranking RankingNamed(std::string_view name) {
  if (name == "layout") return Ranking::kLayout;
  if (name == "paper") return Ranking::kPaper;
  Fail<UsageError>("\"{}\" is not a ranking; use layout or paper", name);
}

SearchResult Search(Library& library, const SearchOptions& options, const Monitor& monitor) {
  RefuseLongQuery(options.text);
  const auto store = library.Connect();
  const RetrievalOptions page{.offset = options.offset, .limit = options.limit, .partial = options.partial};
  SearchResult result;
  Retrieval retrieval;
  ReadSearchView(library, monitor, [&](const SearchView& view) {
    if (!options.text.empty()) result.query = ParseQuery(options.text, view.words);
    retrieval = options.ranking == Ranking::kPaper
                    ? RetrieveByTriangles(view.index, view.words, result.query, page, monitor)
                    : Retrieve(view.index, view.words, result.query, page, SourcesOf(library, monitor), monitor);
    result.notes = NotesOn(result.query, retrieval, view, options.ranking);
  });
  result.more = retrieval.more;
  result.waiting = retrieval.waiting;
  const Snapshot snapshot(*store);
  for (FoundPhoto& found : retrieval.photos) {
    if (auto hit = HitOf(*store, std::move(found))) result.hits.push_back(std::move(*hit));
  }
  return result;
}

std::vector<Completion> CompleteQuery(Library& library, std::string_view typed, std::size_t limit) {
  RefuseLongQuery(typed);
  std::vector<Completion> completions;
  ReadSearchView(library, {}, [&](const SearchView& view) { completions = Complete(typed, view.words, limit); });
  return completions;
}

}  // namespace wherein
