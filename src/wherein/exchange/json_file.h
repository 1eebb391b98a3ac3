#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wherein/base/file.h"

namespace wherein {

// A view of parsed JSON, valid during the call that it is passed to. What is missing reads as null. It keeps
// simdjson's very large header to one source file.
class JsonValue {
 public:
  bool IsNull() const;
  bool IsObject() const;
  bool IsArray() const;

  JsonValue operator[](std::string_view key) const;
  std::vector<JsonValue> Items() const;
  std::vector<std::pair<std::string_view, JsonValue>> Members() const;

  // A string as it is, a whole number without a point, nothing for null, and anything else as JSON.
  std::string Text() const;
  // Also of a string that holds one.
  std::optional<double> Number() const;

 private:
  friend struct JsonAccess;

  std::optional<std::array<std::size_t, 2>> element_;
};

// Calls visit(document).
void ReadJson(const Path& path, const std::function<void(const JsonValue&)>& visit);

// Calls visit(record, line) for each line of JSON Lines, or each item of one array with its place for a line.
void ForEachJsonRecord(std::string_view text, const Path& path,
                       const std::function<void(const JsonValue&, std::size_t)>& visit);

// With its quotes. Also a valid YAML string.
std::string JsonString(std::string_view text);

}  // namespace wherein
