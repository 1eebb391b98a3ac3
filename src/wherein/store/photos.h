#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/model/photo.h"
#include "wherein/store/store.h"

namespace wherein {

// Every change here marks the photo stale, so that the next Refresh makes its scene again.

// Unset for a photo that is gone, or that no file or name leads to any more.
std::optional<Photo> LoadPhoto(Store& store, PhotoId id);

// The same with its entered labels alone: no files, and no paths unless it has a name. Orphans load too.
std::optional<Photo> LoadBarePhoto(Store& store, PhotoId id);

// In order of id.
std::vector<PhotoId> ListPhotos(Store& store);

struct PerceivedPhoto {
  PhotoId id;
  Hash hash;
  bool has_labels;  // Corrections or imported labels.
};

// In order of id. Sort by hash for an order that does not depend on the library's history.
std::vector<PerceivedPhoto> ListPerceivedPhotos(Store& store);

// Every file's path and every imported name, with its photo.
struct PhotoPath {
  std::string path;
  PhotoId photo;
  bool is_file;
};
std::vector<PhotoPath> ListPhotoPaths(Store& store, bool with_names = true);
std::vector<PhotoPath> ListPhotoNames(Store& store);
std::vector<PhotoPath> PathsEndingIn(Store& store, std::string_view ending);

std::optional<PhotoId> PhotoWithHash(Store& store, Hash hash);
std::optional<PhotoId> PhotoWithPath(Store& store, std::string_view absolute_path);
std::optional<PhotoId> PhotoWithName(Store& store, std::string_view name);

// A photo for a file that has not been read in full.
PhotoId AddPhoto(Store& store, Size size);

// A photo known only from imported labels. `name` must be new.
PhotoId AddNamedPhoto(Store& store, std::string_view name, Size size, bool size_known, std::span<const Label> labels);

void SetPhotoSize(Store& store, PhotoId id, Size size, bool size_known = true);
void SetPhotoHash(Store& store, PhotoId id, Hash hash);

// Removes the photo's labels from `origin` and adds `labels`, which are given that origin. Returns how many went.
int ReplaceLabels(Store& store, PhotoId id, std::string_view origin, std::span<const Label> labels);

// Reads every photo that has labels.
std::vector<PhotoId> PhotosWithLabelsFrom(Store& store, std::string_view origin);

// Corrections and imported labels, without those that the photo's files hold.
std::vector<Label> LoadEnteredLabels(Store& store, PhotoId id);
void SetEnteredLabels(Store& store, PhotoId id, std::span<const Label> labels);

// Adds those that the photo does not have already.
void AddEnteredLabels(Store& store, PhotoId id, std::span<const Label> labels);

// Gives `kept` the files and labels of `duplicate`, which is removed.
void JoinPhotos(Store& store, PhotoId kept, PhotoId duplicate);

// Makes a photo known only by name the one that a newly found file holds.
void ClearPhotoName(Store& store, PhotoId id);

// Photos that no file or name leads to, such as a picture as it was before an edit.
std::vector<PhotoId> ListOrphans(Store& store);

// Removes the photo if nothing leads to it and nothing would be lost.
void RemovePhotoIfEmpty(Store& store, PhotoId id);

// With its files, labels, perception and scene.
void RemovePhoto(Store& store, PhotoId id);

}  // namespace wherein
