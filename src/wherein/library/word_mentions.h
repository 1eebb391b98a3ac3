#pragma once

#include <functional>
#include <string>
#include <vector>

#include "wherein/lexicon/lexicon.h"
#include "wherein/library/library.h"
#include "wherein/search/mentions.h"

namespace wherein {

// The library's mentions that pass `keep`: of a word in any spelling or synonym, or of every word if it is empty.
std::vector<Mention> ListMentions(Library& library, const Lexicon& lexicon, const std::string& word,
                                  const std::function<bool(const Mention&)>& keep);

// Each once, in order of id.
std::vector<PhotoId> PhotosOf(const std::vector<Mention>& mentions);

}  // namespace wherein
