#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/library/json.h"

namespace wherein::server {

// Throws UsageError.
Json ParseBody(std::string_view body);

// Reads a JSON object that a client sent. A field that is misspelt or of the wrong type is a UsageError that names it.
class Fields {
 public:
  Fields(const Json& object, std::initializer_list<std::string_view> known);

  // Null counts as absent.
  bool Has(std::string_view name) const;
  void Require(std::string_view name) const;

  std::optional<std::string> Text(std::string_view name) const;
  std::optional<std::vector<std::string>> Texts(std::string_view name, std::size_t most) const;
  bool Flag(std::string_view name) const;
  std::optional<std::uint32_t> Index(std::string_view name) const;
  std::vector<std::uint32_t> Indices(std::string_view name, std::size_t most) const;
  // [x0, y0, x1, y1] in pixels of `frame`, as fractions.
  std::optional<Box> BoxIn(std::string_view name, Size frame) const;
  std::span<const Json> List(std::string_view name, std::size_t most) const;

 private:
  const Json& object_;
};

// The part of a box of pixels that lies in `frame`, as fractions. Throws UsageError if there is none.
Box BoxInFrame(std::span<const double> pixels, Size frame);

}  // namespace wherein::server
