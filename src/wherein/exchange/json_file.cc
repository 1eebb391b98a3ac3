#include "wherein/exchange/json_file.h"

#include <simdjson.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "wherein/base/error.h"
#include "wherein/exchange/text_file.h"
#include "wherein/photo/text.h"

namespace wherein {

using simdjson::dom::element;

struct JsonAccess {
  static JsonValue Wrap(element value) {
    JsonValue wrapped;
    if (!value.is_null()) wrapped.element_ = std::bit_cast<std::array<std::size_t, 2>>(value);
    return wrapped;
  }
  static element Unwrap(const JsonValue& value) { return std::bit_cast<element>(*value.element_); }
};

namespace {

// simdjson does not say where a mistake is, so a slower parser is asked.
[[noreturn]] void Reject(std::string_view text, const Path& path, std::size_t first_line, simdjson::error_code code) {
  std::string cause = simdjson::error_message(code);
  std::size_t offset = 0;
  try {
    const auto keep_nothing = [](int, nlohmann::json::parse_event_t, nlohmann::json&) { return false; };
    std::ignore = nlohmann::json::parse(text, keep_nothing);
  } catch (const nlohmann::json::parse_error& error) {
    const std::string_view what = error.what();
    cause = what.substr(what.find(": ") + 2, 160);
    offset = error.byte - 1;
  } catch (const nlohmann::json::exception& error) {
    cause = error.what();
  }
  Fail("{}, line {}: this is not valid JSON ({})", path.string(), first_line - 1 + LineAt(text, offset), cause);
}

JsonValue Parse(simdjson::dom::parser& parser, std::string_view text, const Path& path, std::size_t first_line) {
  element root;
  if (const auto code = parser.parse(text.data(), text.size()).get(root)) Reject(text, path, first_line, code);
  return JsonAccess::Wrap(root);
}

}  // namespace

bool JsonValue::IsNull() const { return !element_; }

bool JsonValue::IsObject() const { return element_ && JsonAccess::Unwrap(*this).is_object(); }

bool JsonValue::IsArray() const { return element_ && JsonAccess::Unwrap(*this).is_array(); }

JsonValue JsonValue::operator[](std::string_view key) const {
  element member;
  if (!element_ || JsonAccess::Unwrap(*this)[key].get(member) != simdjson::SUCCESS) return {};
  return JsonAccess::Wrap(member);
}

std::vector<JsonValue> JsonValue::Items() const {
  std::vector<JsonValue> items;
  if (!IsArray()) return items;
  for (const element item : simdjson::dom::array(JsonAccess::Unwrap(*this))) items.push_back(JsonAccess::Wrap(item));
  return items;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::Members() const {
  std::vector<std::pair<std::string_view, JsonValue>> members;
  if (!IsObject()) return members;
  for (const auto [key, value] : simdjson::dom::object(JsonAccess::Unwrap(*this))) {
    members.emplace_back(key, JsonAccess::Wrap(value));
  }
  return members;
}

std::string JsonValue::Text() const {
  if (!element_) return {};
  const element value = JsonAccess::Unwrap(*this);
  if (value.is_string()) return std::string(std::string_view(value));
  if (value.is_int64()) return std::to_string(static_cast<std::int64_t>(value));
  return value.is_double() ? Format("{}", static_cast<double>(value)) : simdjson::minify(value);
}

std::optional<double> JsonValue::Number() const {
  if (!element_) return std::nullopt;
  const element value = JsonAccess::Unwrap(*this);
  if (value.is_number()) return static_cast<double>(value);
  return value.is_string() ? ParseNumber(std::string_view(value)) : std::nullopt;
}

void ReadJson(const Path& path, const std::function<void(const JsonValue&)>& visit) {
  simdjson::dom::parser parser;
  const JsonValue root = Parse(parser, ReadText(path), path, 1);
  visit(root);
}

void ForEachJsonRecord(std::string_view text, const Path& path,
                       const std::function<void(const JsonValue&, std::size_t)>& visit) {
  simdjson::dom::parser parser;
  std::size_t line = 0;
  if (Trimmed(text).starts_with('[')) {
    for (const JsonValue& record : Parse(parser, text, path, 1).Items()) visit(record, ++line);
    return;
  }
  for (const std::string_view record : Lines(text)) {
    ++line;
    if (!record.empty()) visit(Parse(parser, record, path, line), line);
  }
}

std::string JsonString(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace wherein
