#include "server/http.h"

#include <openssl/rand.h>

#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>
#include <ranges>

#include "server/file_names.h"
#include "wherein/base/error.h"
#include "wherein/search/query.h"

namespace wherein::server {
namespace {

std::string ValueOrEmpty(const TextByName& values, std::string_view name) {
  const auto found = values.find(name);
  return found == values.end() ? std::string() : found->second;
}

Reply WithStatus(int status, Reply reply) {
  reply.status = status;
  return reply;
}

bool IsUnreserved(unsigned char byte) {
  return (byte >= '0' && byte <= '9') || (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z') || byte == '.' ||
         byte == '-' || byte == '_';
}

}  // namespace

std::string Request::Header(std::string_view name) const { return ValueOrEmpty(headers, name); }

std::string Request::Text(std::string_view name) const { return ValueOrEmpty(parameters, name); }

std::string Request::Word(std::string_view name) const {
  std::string word = Text(name);
  if (word.size() > kMostTextBytes) Fail<UsageError>("`{}` is longer than {} bytes", name, kMostTextBytes);
  return word;
}

std::string Request::RequiredText(std::string_view name) const {
  if (!parameters.contains(name)) Fail<UsageError>("the parameter `{}` is missing", name);
  return Text(name);
}

std::size_t Request::Number(std::string_view name, std::size_t fallback, std::size_t least, std::size_t most) const {
  if (!parameters.contains(name)) return fallback;
  const std::string text = Text(name);
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
    Fail<UsageError>("`{}` must be a whole number from {} to {}", name, least, most);
  }
  return value;
}

PhotoId Request::PhotoInPath() const {
  return static_cast<PhotoId>(Number("id", 0, 0, std::numeric_limits<std::uint32_t>::max()));
}

Reply JsonReply(const Json& json) { return {.type = "application/json", .body = ToText(json)}; }

Reply ErrorReply(int status, std::string_view message) { return WithStatus(status, JsonReply({{"error", message}})); }

Reply ErrorReply(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const QueryError& wrong) {
    return WithStatus(400, JsonReply({{"error", wrong.what()},
                                      {"position", wrong.position},
                                      {"length", wrong.length},
                                      {"suggestion", wrong.suggestion}}));
  } catch (const UsageError& wrong) {
    return ErrorReply(400, wrong.what());
  } catch (const NotFoundError& missing) {
    return ErrorReply(404, missing.what());
  } catch (const Cancelled&) {
    return ErrorReply(503, "the server is stopping");
  } catch (const std::exception& failure) {
    return ErrorReply(500, failure.what());
  }
}

Reply VersionedReply(const Request& request, Hash version, std::string type, const std::function<std::string()>& make) {
  const std::string tag = Format("\"{}\"", ToHex(version));
  // The client asks every time, since tomorrow this address may serve another library.
  TextByName headers = {{"ETag", tag}, {"Cache-Control", "private, no-cache"}};
  if (request.Header("if-none-match") == tag) return {.status = 304, .headers = std::move(headers)};
  return {.type = std::move(type), .body = make(), .headers = std::move(headers)};
}

// RFC 6266: a plain name for old clients, then the true one.
std::string Attachment(std::string_view file_name) {
  std::string plain;
  std::string encoded;
  for (const unsigned char byte : PortableName(file_name)) {
    plain += IsUnreserved(byte) ? static_cast<char>(byte) : '_';
    encoded += IsUnreserved(byte) ? std::string(1, static_cast<char>(byte)) : Format("%{:02X}", byte);
  }
  return Format("attachment; filename=\"{}\"; filename*=UTF-8''{}", plain, encoded);
}

std::optional<TextByName> MatchPath(std::string_view pattern, std::string_view path) {
  if (std::ranges::count(pattern, '/') != std::ranges::count(path, '/') || path.empty()) return std::nullopt;
  TextByName values;
  for (const auto [expected_part, part] :
       std::views::zip(std::views::split(pattern, '/'), std::views::split(path, '/'))) {
    const std::string_view expected(expected_part);
    if (expected.starts_with('{') && !part.empty()) {
      values.emplace(expected.substr(1, expected.size() - 2), std::string_view(part));
    } else if (expected != std::string_view(part)) {
      return std::nullopt;
    }
  }
  return values;
}

std::string RandomKey() {
  Hash key;
  if (RAND_bytes(reinterpret_cast<unsigned char*>(&key), sizeof(key)) != 1) Fail("the system gave no random numbers");
  return ToHex(key);
}

}  // namespace wherein::server
