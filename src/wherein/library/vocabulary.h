#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/matrix.h"
#include "wherein/base/monitor.h"
#include "wherein/lexicon/lexicon.h"

namespace wherein {

class Library;

// The lexicon with this library's word settings, and the translations of the words embedded so far. Loads no network.
Lexicon LibraryLexicon(Library& library);

// A unit row for each word or phrase, as spelt; the user's description of a word stands in for it. The text network is
// loaded only for those that are neither shipped nor stored, and they are then stored: call it outside any Snapshot.
Matrix WordEmbeddings(Library& library, std::span<const std::string> words, const Monitor& monitor = {});

// A word's embedding if it can be had without the network.
std::optional<std::vector<float>> KnownEmbedding(Library& library, std::string_view word);

// A unit row for each text, exactly as given and not stored: for whole queries such as "birthday party".
Matrix TextEmbeddings(Library& library, std::span<const std::string> texts, const Monitor& monitor = {});

}  // namespace wherein
