#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <set>
#include <span>

#include "wherein/library/index.h"

namespace wherein {

class Picture;

// The second pass of `index`: reads each file once, and perceives the pictures that the library does not know.
class PictureReader {
 public:
  using Clock = std::chrono::steady_clock;

  // `roots` are the folders that have just been searched.
  PictureReader(Library& library, std::span<const std::string> paths, std::span<const Path> roots,
                const IndexOptions& options, const Monitor& monitor, IndexReport& report);

  // Works through the paths, on every allowed thread, until `end` of them are done, it is `deadline`, or the monitor
  // says to stop. What it has done is then in the store.
  void Run(std::size_t end, Clock::time_point deadline);

  std::size_t done() const { return done_; }

 private:
  struct Result {
    std::string path;
    Hash picture;
    Size size;
    std::string perception;  // Encoded. Empty if the picture was known.
    std::string problem;
  };

  void Work(std::size_t end, Clock::time_point deadline);
  bool IsKnown(Hash picture);
  void Perceive(const Picture& picture, Result& result);
  void Keep(Result result);
  std::vector<Result> TakeUnsaved();
  void Save();

  Library& library_;
  std::span<const std::string> paths_;
  std::span<const Path> roots_;
  const IndexOptions& options_;
  const Monitor& monitor_;
  IndexReport& report_;
  std::mutex save_mutex_;  // Also guards the report.
  std::string version_;

  std::atomic<bool> failed_ = false;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::size_t done_ = 0;
  std::vector<Result> unsaved_;
  std::set<Hash> unsaved_pictures_;
  Clock::time_point last_saved_ = Clock::now();
};

// Whether a picture perceived as `stored` is to be perceived again.
bool WantsAnotherPerception(const IndexOptions& options, std::string_view stored);

}  // namespace wherein
