#include "wherein/library/index_pictures.h"

#include <future>
#include <map>

#include "wherein/base/parallel.h"
#include "wherein/library/index_identity.h"
#include "wherein/library/perceiving.h"
#include "wherein/library/thumbnails.h"
#include "wherein/model/perception_codec.h"
#include "wherein/photo/picture.h"
#include "wherein/store/perceptions.h"

namespace wherein {
namespace {

// The most work that a crash can lose. Each save waits for the disk.
constexpr std::chrono::seconds kSaveInterval{1};

// A file being read on a thread of its own, so that no core waits for a slow share.
struct Reading {
  const std::string* path;
  std::future<Picture> picture;
};

}  // namespace

bool WantsAnotherPerception(const IndexOptions& options, std::string_view stored) {
  const bool asked = options.perceive_again || options.perception != PerceptionOptions();
  return asked && stored != PerceptionVersion(options.perception);
}

PictureReader::PictureReader(Library& library, std::span<const std::string> paths, std::span<const Path> roots,
                             const IndexOptions& options, const Monitor& monitor, IndexReport& report)
    : library_(library),
      paths_(paths),
      roots_(roots),
      options_(options),
      monitor_(monitor),
      report_(report),
      version_(PerceptionVersion(options.perception)) {}

void PictureReader::Run(std::size_t end, Clock::time_point deadline) {
  monitor_.Report("Perceiving", done_, paths_.size());
  ParallelFor(AllowedThreads(), [&](std::size_t) {
    try {
      Work(end, deadline);
    } catch (...) {
      failed_ = true;
      throw;
    }
  });
  Save();
}

void PictureReader::Work(std::size_t end, Clock::time_point deadline) {
  const auto start_reading = [&] -> std::optional<Reading> {
    const std::scoped_lock lock(mutex_);
    if (next_ >= end || Clock::now() >= deadline) return std::nullopt;
    const std::string& path = paths_[next_++];
    return Reading{&path, std::async(std::launch::async, [&path] { return Picture::Read(path); })};
  };
  for (std::optional<Reading> ahead = start_reading(); ahead && !failed_ && !monitor_.Stopping();) {
    Reading reading = *std::exchange(ahead, start_reading());
    Result result{.path = *reading.path};
    std::optional<Picture> picture;
    try {
      picture = reading.picture.get();
      result.picture = picture->hash();
      result.size = picture->size();
    } catch (const std::exception& error) {
      result.problem = error.what();
    }
    if (result.problem.empty() && !IsKnown(result.picture)) Perceive(*picture, result);
    Keep(std::move(result));
  }
}

bool PictureReader::IsKnown(Hash picture) {
  if (const std::scoped_lock lock(mutex_); unsaved_pictures_.contains(picture)) return true;
  const std::optional<std::string> stored = StoredPerceptionVersion(*library_.Connect(), picture);
  return stored && !WantsAnotherPerception(options_, *stored);
}

void PictureReader::Perceive(const Picture& picture, Result& result) {
  // A failure to load the networks is not this photo's, and ends the run.
  const auto perceiver = LibraryPerceiver(library_, options_.perception, monitor_);
  try {
    const Image image = picture.Decode(perceiver->LongestSide());
    result.perception = EncodePerception(perceiver->Perceive(image));
    if (!options_.shard) CacheThumbnail(library_, result.picture, image);
  } catch (const std::exception& error) {
    result.problem = error.what();
  }
}

void PictureReader::Keep(Result result) {
  {
    const std::scoped_lock lock(mutex_);
    if (!result.perception.empty()) unsaved_pictures_.insert(result.picture);
    unsaved_.push_back(std::move(result));
    monitor_.Report("Perceiving", ++done_, paths_.size());
    if (Clock::now() - last_saved_ < kSaveInterval) return;
    last_saved_ = Clock::now();
  }
  Save();
}

std::vector<PictureReader::Result> PictureReader::TakeUnsaved() {
  const std::scoped_lock lock(mutex_);
  unsaved_pictures_.clear();
  return std::exchange(unsaved_, {});
}

void PictureReader::Save() {
  // One at a time and in order, so that a copy is never saved before the perception that it relies on.
  const std::scoped_lock saving(save_mutex_);
  const std::vector<Result> results = TakeUnsaved();
  if (results.empty()) return;
  const auto store = library_.Connect();
  Transaction transaction(*store);
  std::map<PhotoId, std::vector<std::string>> arrivals;
  for (const Result& result : results) {
    std::optional<FileRecord> file = LoadFile(*store, result.path);
    if (!file) continue;
    if (result.problem.empty()) {
      if (!result.perception.empty()) SavePerception(*store, result.picture, version_, result.perception);
      ++(result.perception.empty() ? report_.recognised : report_.perceived);
      arrivals[PlaceFile(*store, std::move(*file), result.picture, result.size)].push_back(result.path);
    } else if (IsGone(result.path)) {
      // Its drive was unplugged during the run.
      SetFilePresent(*store, result.path, false);
      ++report_.missing;
    } else {
      SkipFile(*store, std::move(*file), result.problem);
      report_.skipped.push_back({result.path, result.problem});
    }
  }
  // Once a photo, since one picture may have thousands of copies.
  for (const auto& [photo, paths] : arrivals) {
    report_.missing -= std::min<std::size_t>(report_.missing, SettleMoves(*store, photo, paths, roots_));
  }
  transaction.Commit();
}

}  // namespace wherein
