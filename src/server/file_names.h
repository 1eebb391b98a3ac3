#pragma once

#include <set>
#include <string>
#include <string_view>

namespace wherein::server {

// A file name that any system can save, and that names no folder.
std::string PortableName(std::string_view name);

// Gives out portable names that differ even where letter case does not count: "a.jpg", "a (2).jpg".
class DistinctNames {
 public:
  std::string Take(std::string_view name);

 private:
  std::set<std::string> taken_;
};

}  // namespace wherein::server
