#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "wherein/model/scene.h"
#include "wherein/store/store.h"

namespace wherein {

// Only perceived photos have a stored scene. Unset for the others, and for one that is damaged.
std::optional<Scene> LoadStoredScene(Store& store, PhotoId id);

// The stored scene, else SceneWithoutPixels.
Scene LoadScene(Store& store, const Photo& photo);

void SaveScene(Store& store, PhotoId id, const Scene& scene);
void RemoveScene(Store& store, PhotoId id);

// A photo whose scene and search entry are out of date. Each change gives it a new ticket, so that work begun
// before the change is known to be too old.
struct StalePhoto {
  PhotoId id;
  std::int64_t ticket;
};

void MarkStale(Store& store, PhotoId id);
void MarkPerceivedPhotosStale(Store& store);

// In order of id.
std::vector<StalePhoto> ListStale(Store& store);
std::vector<PhotoId> ListStalePerceivedPhotos(Store& store);
std::optional<StalePhoto> FindStale(Store& store, PhotoId id);

// False if the photo has changed, or been refreshed by someone else, since the ticket was read.
bool ClearStale(Store& store, const StalePhoto& photo);

}  // namespace wherein
