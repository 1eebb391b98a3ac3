#pragma once

#include <algorithm>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "server/http.h"

namespace wherein::server {

// The few values used last, under random keys, for a client to come back to.
template <typename Value>
class Recent {
 public:
  explicit Recent(std::size_t capacity) : capacity_(capacity) {}

  std::string Add(std::shared_ptr<const Value> value) {
    std::string key = RandomKey();
    const std::scoped_lock lock(mutex_);
    entries_.emplace_front(key, std::move(value));
    if (entries_.size() > capacity_) entries_.pop_back();
    return key;
  }

  // Null once it has made room for newer ones.
  std::shared_ptr<const Value> Find(std::string_view key) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(entries_, key, &Entry::first);
    if (found == entries_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return found->second;
  }

  void Remove(std::string_view key) {
    const std::scoped_lock lock(mutex_);
    entries_.remove_if([&](const Entry& entry) { return entry.first == key; });
  }

 private:
  using Entry = std::pair<std::string, std::shared_ptr<const Value>>;

  std::size_t capacity_;
  std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace wherein::server
