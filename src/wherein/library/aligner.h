#pragma once

#include <memory>
#include <span>

#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"
#include "wherein/model/perception.h"
#include "wherein/model/photo.h"
#include "wherein/model/scene.h"

namespace wherein {

class Library;

// A library's fitted model with its words: all that is needed to label one photo. Cheap to copy, and safe to share
// between threads. It must not outlive the library.
class Aligner {
 public:
  struct Parts;
  explicit Aligner(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

  // Also for a photo outside the library.
  Scene Apply(const Photo& photo, const Perception& perception) const;

  const Parts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const Parts> parts_;
};

// Brings the stored model up to date with the `changed` photos, and marks stale the other photos that this affects.
// A few changes refit only their words. Many, or `realign`, fit everything afresh, which gives the same model
// whatever order the photos came in.
Aligner PrepareAligner(Library& library, std::span<const PhotoId> changed, bool realign, const Monitor& monitor = {});

// The model as it was last fitted; an empty one if it never was.
Aligner StoredAligner(Library& library);

// Labels one picture as a library of one, with this library's words and options. Only text embeddings are stored.
Scene AlignAlone(Library& library, const Photo& photo, const Perception& perception, const Monitor& monitor = {});

}  // namespace wherein
