#include "wherein/library/search_view.h"

#include <algorithm>
#include <mutex>

#include "wherein/library/refresh.h"
#include "wherein/library/vocabulary.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"
#include "wherein/store/state.h"
#include "wherein/store/words.h"

namespace wherein {
namespace {

// Each merge by another process can cost a reader one try.
constexpr int kMostTries = 50;
constexpr int kMostRebuilds = 2;

class ViewCache {
 public:
  std::shared_ptr<const SearchView> Get(Library& library, Store& store, const std::optional<std::string>& manifest) {
    std::vector<WordSetting> settings = LoadWordSettings(store);
    const std::scoped_lock lock(mutex_);
    const auto untouched = [](const IndexPart& part) { return part.segment->Untouched(); };
    if (view_ && manifest == manifest_ && settings == settings_ && std::ranges::all_of(view_->index.parts, untouched)) {
      return view_;
    }
    SearchIndex index;
    if (manifest) index = OpenIndex(SearchFolder(library), *manifest, view_ ? view_->index : SearchIndex{});
    if (manifest ? !index.complete : ListPhotos(store).size() > ListStale(store).size()) {
      throw DamagedError("the search index is incomplete");
    }
    const WordList::Uses uses = WordUsesOf(index);
    view_ = std::make_shared<const SearchView>(std::move(index), uses, LibraryLexicon(library));
    manifest_ = manifest;
    settings_ = std::move(settings);
    return view_;
  }

 private:
  std::mutex mutex_;
  std::optional<std::string> manifest_;
  std::vector<WordSetting> settings_;
  std::shared_ptr<const SearchView> view_;
};

// The index is marked incomplete throughout, so a rebuild that is killed starts again. False if someone else has
// changed the index meanwhile.
bool Rebuild(Library& library, Store& store, const std::optional<std::string>& damaged, const Monitor& monitor) {
  const FileLock lock = FileLock::Wait(library.folder() / "search.lock");
  {
    Transaction transaction(store);
    if (LoadState(store, kManifestKey) != damaged) return false;
    SaveState(store, kManifestKey, ManifestOf({.complete = false}));
    transaction.Commit();
  }
  monitor.Remark("The search index is damaged or out of date, so it is being made again.");
  RebuildSearchIndex(library, monitor);
  Transaction transaction(store);
  SearchIndex index = OpenIndex(SearchFolder(library), LoadState(store, kManifestKey).value_or(""));
  index.complete = true;
  SaveState(store, kManifestKey, ManifestOf(index));
  SweepIndexFolder(SearchFolder(library), index);
  transaction.Commit();
  return true;
}

}  // namespace

void ReadSearchView(Library& library, const Monitor& monitor, const std::function<void(const SearchView&)>& read) {
  const auto store = library.Connect();
  for (int tries = 1, rebuilds = 0;; ++tries) {
    const std::optional<std::string> manifest = LoadState(*store, kManifestKey);
    try {
      read(*library.Cache<ViewCache>().Get(library, *store, manifest));
      return;
    } catch (const DamagedError&) {
      if (tries == kMostTries || rebuilds == kMostRebuilds) throw;
    }
    if (LoadState(*store, kManifestKey) == manifest && Rebuild(library, *store, manifest, monitor)) ++rebuilds;
  }
}

std::optional<Hit> HitOf(Store& store, FoundPhoto found) {
  std::optional<Photo> photo = LoadPhoto(store, found.photo);
  if (!photo) return std::nullopt;
  return Hit{.photo = found.photo,
             .path = photo->path(),
             .has_file = photo->has_file,
             .size = photo->size,
             .caption = std::move(photo->metadata.caption),
             .credit = std::move(photo->metadata.credit),
             .score = found.score,
             .partial = found.partial,
             .unmet = std::move(found.unmet),
             .matches = std::move(found.matches)};
}

}  // namespace wherein
