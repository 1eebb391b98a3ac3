#include "server/fields.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "server/request_limits.h"
#include "wherein/base/error.h"

namespace wherein::server {
namespace {

constexpr int kMostDepth = 8;

std::string AsText(const Json& value, std::string_view name) {
  if (!value.is_string()) Fail<UsageError>("`{}` must be text", name);
  std::string text = value.get<std::string>();
  if (text.size() > kMostTextBytes) Fail<UsageError>("`{}` is longer than {} bytes", name, kMostTextBytes);
  return text;
}

std::uint32_t AsIndex(const Json& value, std::string_view name) {
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > std::numeric_limits<std::uint32_t>::max()) {
    Fail<UsageError>("`{}` takes whole numbers from 0 to {}", name, std::numeric_limits<std::uint32_t>::max());
  }
  return value.get<std::uint32_t>();
}

}  // namespace

Json ParseBody(std::string_view body) {
  try {
    return Json::parse(body, [](int depth, Json::parse_event_t, const Json&) {
      if (depth > kMostDepth) Fail<UsageError>("the body is nested more than {} deep", kMostDepth);
      return true;
    });
  } catch (const Json::exception& error) {
    Fail<UsageError>("the body is not JSON: {}", error.what());
  }
}

Fields::Fields(const Json& object, std::initializer_list<std::string_view> known) : object_(object) {
  if (!object.is_object()) Fail<UsageError>("expected a JSON object, with fields such as `{}`", *known.begin());
  for (const auto& field : object.items()) {
    if (!std::ranges::contains(known, field.key())) Fail<UsageError>("there is no field `{}`", field.key());
  }
}

bool Fields::Has(std::string_view name) const { return object_.contains(name) && !object_.at(name).is_null(); }

void Fields::Require(std::string_view name) const {
  if (!Has(name)) Fail<UsageError>("the field `{}` is missing", name);
}

std::optional<std::string> Fields::Text(std::string_view name) const {
  return Has(name) ? std::optional(AsText(object_.at(name), name)) : std::nullopt;
}

std::optional<std::vector<std::string>> Fields::Texts(std::string_view name, std::size_t most) const {
  if (!Has(name)) return std::nullopt;
  std::vector<std::string> texts;
  for (const Json& value : List(name, most)) texts.push_back(AsText(value, name));
  return texts;
}

bool Fields::Flag(std::string_view name) const {
  if (!Has(name)) return false;
  if (!object_.at(name).is_boolean()) Fail<UsageError>("`{}` must be true or false", name);
  return object_.at(name).get<bool>();
}

std::optional<std::uint32_t> Fields::Index(std::string_view name) const {
  return Has(name) ? std::optional(AsIndex(object_.at(name), name)) : std::nullopt;
}

std::vector<std::uint32_t> Fields::Indices(std::string_view name, std::size_t most) const {
  std::vector<std::uint32_t> indices;
  for (const Json& value : List(name, most)) indices.push_back(AsIndex(value, name));
  return indices;
}

std::optional<Box> Fields::BoxIn(std::string_view name, Size frame) const {
  if (!Has(name)) return std::nullopt;
  std::vector<double> pixels;
  for (const Json& value : List(name, 4)) {
    if (!value.is_number()) Fail<UsageError>("`{}` must hold numbers", name);
    pixels.push_back(value.get<double>());
  }
  return BoxInFrame(pixels, frame);
}

std::span<const Json> Fields::List(std::string_view name, std::size_t most) const {
  if (!Has(name)) return {};
  const Json& list = object_.at(name);
  if (!list.is_array() || list.size() > most) Fail<UsageError>("`{}` must be a list of at most {}", name, most);
  return list.get_ref<const Json::array_t&>();
}

Box BoxInFrame(std::span<const double> pixels, Size frame) {
  if (pixels.size() != 4) Fail<UsageError>("a box is four numbers: x0, y0, x1, y1");
  const auto fraction = [](double value, int side) { return static_cast<float>(std::clamp(value / side, 0.0, 1.0)); };
  const Box box{fraction(pixels[0], frame.width), fraction(pixels[1], frame.height), fraction(pixels[2], frame.width),
                fraction(pixels[3], frame.height)};
  if (box.empty()) {
    Fail<UsageError>("the box holds no part of the {} by {} picture; give x0, y0, x1, y1 in its pixels", frame.width,
                     frame.height);
  }
  return box;
}

}  // namespace wherein::server
