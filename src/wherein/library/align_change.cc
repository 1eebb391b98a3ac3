#include "wherein/library/align_change.h"

#include "wherein/library/index_lock.h"
#include "wherein/library/refresh.h"

namespace wherein {

std::string CheckedWord(std::string_view word) {
  const std::size_t start = word.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) Fail<UsageError>("A word is needed");
  word = word.substr(start, word.find_last_not_of(" \t\r\n") - start + 1);
  if (word.size() > kLongestWord) Fail<UsageError>("A word may be at most {} bytes long", kLongestWord);
  if (word.find_first_of("|\r\n") != std::string_view::npos) {
    Fail<UsageError>("\"{}\" is more than one word; give the narrowest alone", word);
  }
  return std::string(word);
}

void RefreshAfterChange(Library& library, std::span<const PhotoId> photos, const Monitor& monitor) {
  if (IsIndexing(library)) {
    RefreshPhotos(library, photos, monitor);
  } else {
    Refresh(library, monitor);
  }
}

}  // namespace wherein
