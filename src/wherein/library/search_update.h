#pragma once

#include <memory>

#include "wherein/model/perception.h"
#include "wherein/model/photo.h"
#include "wherein/model/scene.h"

namespace wherein {

class Library;
class Store;

// Changes to the search index that become visible together, when the store's transaction commits.
class SearchUpdate {
 public:
  explicit SearchUpdate(Library& library);
  ~SearchUpdate();

  // Any thread may call these two, and the last call for a photo stands. `perception` is null if there is none.
  void Put(const Photo& photo, const Scene& scene, const Perception* perception);
  void Remove(PhotoId photo);

  // Forgets what Put or Remove said of a photo, as when it has changed again meanwhile.
  void Withdraw(PhotoId photo);

  // Call inside a write transaction. It leaves this update empty.
  void Publish(Store& store);

 private:
  struct Pending;
  std::unique_ptr<Pending> pending_;
};

}  // namespace wherein
