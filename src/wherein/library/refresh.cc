#include "wherein/library/refresh.h"

#include <algorithm>
#include <ranges>

#include "wherein/base/parallel.h"
#include "wherein/library/aligner.h"
#include "wherein/library/search_update.h"
#include "wherein/model/perception_codec.h"
#include "wherein/store/perceptions.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"

namespace wherein {
namespace {

// Photos loaded at once, and then worked on in parallel.
constexpr std::size_t kChunk = 256;

// One transaction publishes this many. Larger batches make fewer search segments, but hold the write lock longer
// and lose more to an interruption.
constexpr std::size_t kBatch = 50'000;
constexpr std::size_t kPerceivedInBatch = 4'000;

struct Entry {
  PhotoId id;
  std::optional<Photo> photo;
  std::optional<std::string> encoded_perception;
  std::optional<Scene> scene;  // Only of a perceived photo.
  bool damaged = false;
};

Entry LoadEntry(Store& store, PhotoId id) {
  Entry entry{.id = id, .photo = LoadPhoto(store, id)};
  if (entry.photo && entry.photo->hash) entry.encoded_perception = LoadEncodedPerception(store, *entry.photo->hash);
  return entry;
}

std::optional<Perception> TakePerception(Entry& entry) {
  try {
    return std::exchange(entry.encoded_perception, std::nullopt).transform(DecodePerception);
  } catch (const DamagedError&) {
    entry.damaged = true;
    return std::nullopt;
  }
}

// Without an aligner, the entry's scene is used as it is.
void Enter(Entry& entry, const Aligner* aligner, SearchUpdate& update) {
  if (!entry.photo) {
    update.Remove(entry.id);
    return;
  }
  const std::optional<Perception> perception = TakePerception(entry);
  if (perception && aligner != nullptr) entry.scene = aligner->Apply(*entry.photo, *perception);
  if (perception && entry.scene) {
    update.Put(*entry.photo, *entry.scene, &*perception);
  } else {
    update.Put(*entry.photo, SceneWithoutPixels(*entry.photo), nullptr);
  }
}

// What is left to write once a photo has been entered.
struct Outcome {
  StalePhoto photo;
  std::optional<Scene> scene;
  std::optional<Hash> damaged;
};

class Refresher {
 public:
  Refresher(Library& library, std::optional<Aligner> aligner, const Monitor& monitor)
      : library_(library),
        store_(library.Connect()),
        aligner_(std::move(aligner)),
        monitor_(monitor),
        update_(library) {}

  std::size_t Run(std::span<const StalePhoto> stale) {
    for (std::size_t start = 0; start < stale.size(); start += kChunk) {
      monitor_.ThrowIfStopping();
      Prepare(stale.subspan(start, std::min(kChunk, stale.size() - start)));
      monitor_.Report(aligner_ ? "Labelling" : "Making searchable", start, stale.size());
      if (outcomes_.size() >= kBatch || perceived_ >= kPerceivedInBatch) Publish();
    }
    if (!outcomes_.empty()) Publish();
    return published_;
  }

 private:
  void Prepare(std::span<const StalePhoto> chunk) {
    std::vector<Entry> entries;
    {
      const Snapshot snapshot(*store_);
      for (const StalePhoto& photo : chunk) entries.push_back(LoadEntry(*store_, photo.id));
    }
    if (!aligner_ && std::ranges::any_of(entries, [](const Entry& entry) { return !!entry.encoded_perception; })) {
      aligner_ = StoredAligner(library_);
    }
    ParallelFor(entries.size(), [&](std::size_t i) { Enter(entries[i], aligner_ ? &*aligner_ : nullptr, update_); });
    for (auto [photo, entry] : std::views::zip(chunk, entries)) {
      perceived_ += entry.scene ? 1 : 0;
      outcomes_.push_back({photo, std::move(entry.scene), entry.damaged ? entry.photo->hash : std::nullopt});
      if (entry.damaged) {
        monitor_.Remark(
            Format("The stored perception of {} is damaged; `wherein index` will make it again.", entry.photo->path()));
      }
    }
  }

  void Publish() {
    Transaction transaction(*store_);
    for (const Outcome& outcome : outcomes_) {
      if (!ClearStale(*store_, outcome.photo)) {
        update_.Withdraw(outcome.photo.id);
        continue;
      }
      outcome.scene ? SaveScene(*store_, outcome.photo.id, *outcome.scene) : RemoveScene(*store_, outcome.photo.id);
      if (outcome.damaged) DiscardPerception(*store_, *outcome.damaged);
      ++published_;
    }
    update_.Publish(*store_);
    transaction.Commit();
    outcomes_.clear();
    perceived_ = 0;
  }

  Library& library_;
  std::shared_ptr<Store> store_;
  std::optional<Aligner> aligner_;
  const Monitor& monitor_;
  SearchUpdate update_;
  std::vector<Outcome> outcomes_;
  std::size_t perceived_ = 0;
  std::size_t published_ = 0;
};

}  // namespace

std::size_t Refresh(Library& library, const Monitor& monitor, bool realign) {
  const auto store = library.Connect();
  if (realign) MarkPerceivedPhotosStale(*store);
  const std::vector<PhotoId> changed = ListStalePerceivedPhotos(*store);
  std::optional<Aligner> aligner;
  if (!changed.empty()) aligner = PrepareAligner(library, changed, realign, monitor);
  return Refresher(library, std::move(aligner), monitor).Run(ListStale(*store));
}

void RefreshPhotos(Library& library, std::span<const PhotoId> photos, const Monitor& monitor) {
  const auto store = library.Connect();
  std::vector<StalePhoto> stale;
  for (const PhotoId id : photos) {
    if (const auto photo = FindStale(*store, id)) stale.push_back(*photo);
  }
  Refresher(library, std::nullopt, monitor).Run(stale);
}

void RefreshUnperceived(Library& library, const Monitor& monitor) {
  const auto store = library.Connect();
  std::vector<StalePhoto> stale = ListStale(*store);
  const std::vector<PhotoId> perceived = ListStalePerceivedPhotos(*store);
  std::erase_if(stale, [&](const StalePhoto& photo) { return std::ranges::binary_search(perceived, photo.id); });
  Refresher(library, std::nullopt, monitor).Run(stale);
}

void RebuildSearchIndex(Library& library, const Monitor& monitor) {
  const auto store = library.Connect();
  const std::vector<PhotoId> ids = ListPhotos(*store);
  SearchUpdate update(library);
  for (std::size_t next = 0; next < ids.size();) {
    monitor.ThrowIfStopping();
    // Read under the write lock, so that no newer scene is published between reading one and publishing it.
    Transaction transaction(*store);
    const std::size_t end = std::min(next + kBatch, ids.size());
    for (std::size_t perceived = 0; next < end && perceived < kPerceivedInBatch;) {
      std::vector<Entry> entries;
      for (; next < end && entries.size() < kChunk; ++next) {
        Entry& entry = entries.emplace_back(LoadEntry(*store, ids[next]));
        if (!entry.encoded_perception) continue;
        entry.scene = LoadStoredScene(*store, entry.id);
        if (!entry.scene) MarkStale(*store, entry.id);
        ++perceived;
      }
      ParallelFor(entries.size(), [&](std::size_t i) { Enter(entries[i], nullptr, update); });
      monitor.Report("Rebuilding the search index", next, ids.size());
    }
    update.Publish(*store);
    transaction.Commit();
  }
}

}  // namespace wherein
