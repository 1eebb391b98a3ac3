#include "wherein/library/index_pictures.h"

#include <future>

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
  Save(std::exchange(unsaved_, {}));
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
    if (result.problem.empty()) Perceive(*picture, result);
    Keep(std::move(result));
  }
}

void PictureReader::Perceive(const Picture& picture, Result& result) {
  const std::optional<std::string> stored = StoredPerceptionVersion(*library_.Connect(), result.picture);
  if (stored && !WantsAnotherPerception(options_, *stored)) return;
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
  std::vector<Result> due;
  {
    const std::scoped_lock lock(mutex_);
    unsaved_.push_back(std::move(result));
    monitor_.Report("Perceiving", ++done_, paths_.size());
    if (Clock::now() - last_saved_ < kSaveInterval) return;
    last_saved_ = Clock::now();
    due = std::exchange(unsaved_, {});
  }
  Save(due);
}

void PictureReader::Save(std::span<const Result> results) {
  if (results.empty()) return;
  const auto store = library_.Connect();
  Transaction transaction(*store);
  const std::scoped_lock lock(report_mutex_);
  for (const Result& result : results) {
    std::optional<FileRecord> file = LoadFile(*store, result.path);
    if (!file) continue;
    if (result.problem.empty()) {
      if (!result.perception.empty()) SavePerception(*store, result.picture, version_, result.perception);
      ++(result.perception.empty() ? report_.recognised : report_.perceived);
      const PhotoId photo = PlaceFile(*store, std::move(*file), result.picture, result.size);
      report_.missing -= std::min<std::size_t>(report_.missing, SettleMove(*store, photo, result.path, roots_));
    } else if (IsGone(result.path)) {
      // Its drive was unplugged during the run.
      SetFilePresent(*store, result.path, false);
      ++report_.missing;
    } else {
      SkipFile(*store, std::move(*file), result.problem);
      report_.skipped.push_back({result.path, result.problem});
    }
  }
  transaction.Commit();
}

}  // namespace wherein
