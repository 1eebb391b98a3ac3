#include "wherein/library/word_mentions.h"

#include <algorithm>
#include <ranges>

#include "wherein/library/search_view.h"

namespace wherein {

std::vector<Mention> ListMentions(Library& library, const Lexicon& lexicon, const std::string& word,
                                  const std::function<bool(const Mention&)>& keep) {
  const std::string key = lexicon.Canonical(word);
  const auto number_of = [&](std::string_view spelling) {
    return word.empty() || lexicon.Canonical(spelling) == key ? std::optional(0U) : std::nullopt;
  };
  std::vector<Mention> mentions;
  ReadSearchView(library, {}, [&](const SearchView& view) {
    mentions.clear();
    ForEachMention(view.index, number_of, [&](const Mention& mention) {
      if (keep(mention)) mentions.push_back(mention);
    });
  });
  return mentions;
}

std::vector<PhotoId> PhotosOf(const std::vector<Mention>& mentions) {
  std::vector photos(std::from_range, mentions | std::views::transform(&Mention::photo));
  std::ranges::sort(photos);
  photos.erase(std::ranges::unique(photos).begin(), photos.end());
  return photos;
}

}  // namespace wherein
