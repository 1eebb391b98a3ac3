#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wherein/search/query.h"
#include "wherein/search/region_codes.h"
#include "wherein/search/word_list.h"

namespace wherein {

// An attribute that a query asks for.
struct WantedQuality {
  enum class Kind : std::uint8_t {
    kStored,  // Colours, materials and parts, which objects are described with when they are indexed.
    kLarge,
    kSmall,
    kPlain,      // "empty"
    kAdjective,  // Any other, which needs the text network unless a label came with it.
  };

  Kind kind = Kind::kStored;
  std::string name;
  // Of an adjective, once embedded: the embeddings of "rusty boat" and "boat".
  std::vector<float> phrase;
  std::vector<float> noun;
};

// How to find one thing of a query in one library.
struct Wanted {
  std::vector<Answer> answers;
  std::vector<WantedQuality> qualities;
  bool tagged = false;    // Somebody's keyword or label answers it.
  bool scenery = false;   // Guesses cover only some of it, so regions add to them.
  bool anywhere = false;  // "empty space"
  // Its words that the library's labels cannot be trusted to cover; and, once embedded, the probes for them.
  std::vector<std::string> open_words;
  std::vector<Probe> probes;
  std::vector<std::string> probe_words;
  std::vector<float> head_starts;  // Added to each probe's leads.

  bool NeedsPixels() const;
};

// A query, with its words looked up. It refers to the WordList that it was made with.
struct Plan {
  Query query;
  std::vector<Wanted> wanted;                        // For each thing.
  std::vector<std::vector<Answer>> filter_keywords;  // For each filter.
};

Plan MakePlan(Query query, const WordList& words);

struct Embedder {
  // Unset if it would need the text network.
  std::function<std::optional<std::vector<float>>(const std::string&)> known;
  std::function<std::vector<float>(const std::string&)> word;
  std::function<std::vector<float>(const std::string&)> text;  // As it is, with no prompt around it.
};

// Embeds the open words and the adjectives. The network is asked only about words that the library lacks.
void AddProbes(Plan& plan, const WordList& words, const Embedder& embedder);

}  // namespace wherein
