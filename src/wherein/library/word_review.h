#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/ids.h"
#include "wherein/library/json.h"
#include "wherein/model/scene.h"

namespace wherein {

class Library;

struct WordObject {
  PhotoId photo{};
  std::string path;
  Size photo_size;
  std::uint32_t index = 0;  // Its place in Scene::objects, for CorrectOptions::object.
  Object object;
};

struct ReviewOptions {
  std::string word;
  std::size_t offset = 0;
  std::size_t limit = 100;
};

struct WordReview {
  std::size_t total = 0;
  std::vector<WordObject> objects;
};

// The objects that have a word, least sure first.
WordReview ReviewWord(Library& library, const ReviewOptions& options);

// A keyword that names something visible which its photo does not seem to show.
struct TaggingMistake {
  PhotoId photo{};
  std::string path;
  std::string word;
  float presence = 0;
};

// Surest first; of one word, or of all if `word` is empty.
std::vector<TaggingMistake> ListTaggingMistakes(Library& library, const std::string& word = {},
                                                std::size_t limit = 100);

Json ToJson(const WordObject& object);
Json ToJson(const WordReview& review);
Json ToJson(const TaggingMistake& mistake);

}  // namespace wherein
