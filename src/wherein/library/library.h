#pragma once

#include <memory>
#include <typeindex>

#include "wherein/base/file.h"

namespace wherein {

class Store;

// $WHEREIN_LIBRARY, else a folder in the user's data folder.
Path DefaultLibraryFolder();

struct LibraryOptions {
  Path folder;          // Empty for DefaultLibraryFolder().
  Path weights_folder;  // Serves the networks' weights offline. Empty for $WHEREIN_WEIGHTS, else they are downloaded.
  bool create = true;   // Otherwise a missing library is an error.
};

// An open library. What can be done with it is in the headers beside this one, as functions that take it, and any
// number of threads and processes may do those at once.
class Library {
 public:
  explicit Library(const LibraryOptions& options = {});
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  const Path& folder() const { return options_.folder; }
  const Path& weights_folder() const { return options_.weights_folder; }

  // The rest is for the library's own functions.

  // The calling thread's connection. It is the same one for as long as the thread holds any copy of the pointer.
  std::shared_ptr<Store> Connect();

  // The library's one T, made on first use by T(): a feature's cache, such as a loaded network. T does its own locking.
  template <typename T>
  T& Cache() {
    return *static_cast<T*>(FindCache(typeid(T), [] -> std::shared_ptr<void> { return std::make_shared<T>(); }));
  }

 private:
  void* FindCache(std::type_index type, std::shared_ptr<void> (*make)());

  struct Shared;
  LibraryOptions options_;
  std::unique_ptr<Shared> shared_;
};

// The SQLite file in a library's folder.
Path DatabaseFile(const Path& folder);

}  // namespace wherein
