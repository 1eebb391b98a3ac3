#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/request_limits.h"
#include "wherein/base/file.h"
#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"
#include "wherein/library/json.h"

// Requests and replies as plain values, so that only server.cc knows about sockets.
namespace wherein::server {

using TextByName = std::map<std::string, std::string, std::less<>>;

// Its accessors throw UsageError, naming the parameter.
struct Request {
  std::string method;
  std::string path;
  TextByName parameters;  // Of the query and of the path.
  TextByName headers;     // Names in lower case.
  std::string body;
  Monitor monitor;

  // Empty when absent.
  std::string Header(std::string_view name) const;
  std::string Text(std::string_view name) const;
  std::string Word(std::string_view name) const;  // At most kMostTextBytes.

  std::string RequiredText(std::string_view name) const;
  std::size_t Number(std::string_view name, std::size_t fallback, std::size_t least, std::size_t most) const;
  std::size_t Limit(std::size_t fallback) const { return Number("limit", fallback, 1, kMostResults); }
  std::size_t Offset() const { return Number("offset", 0, 0, kMostOffset); }
  PhotoId PhotoInPath() const;
};

// Takes the next bytes of a reply. Throws Cancelled once the client has gone.
using Sink = std::function<void(std::string_view)>;

// Its content is `body`, unless `file` or `stream` is set.
struct Reply {
  int status = 200;
  std::string type;
  std::string body;
  TextByName headers;
  std::optional<Path> file;
  std::function<void(const Sink&)> stream;
};

Reply JsonReply(const Json& json);
Reply ErrorReply(int status, std::string_view message);
Reply ErrorReply(const std::exception_ptr& error);

// Lets the client keep the content that `version` stands for. `make` is called only if the client's is another.
Reply VersionedReply(const Request& request, Hash version, std::string type, const std::function<std::string()>& make);

// A Content-Disposition that saves the reply under this name.
std::string Attachment(std::string_view file_name);

// Requests wait only for others in their lane, so that a search never waits for a decoder or a network.
enum class Lane : std::uint8_t { kQuick, kPictures, kSlow };

struct Route {
  std::string_view method;
  std::string_view path;  // As in openapi.yaml: "/api/photos/{id}".
  std::function<Reply(Request&)> answer;
  Lane lane = Lane::kQuick;
  std::size_t most_body_bytes = kMostJsonBytes;
};

// The values of the pattern's {names}, if `path` fits it.
std::optional<TextByName> MatchPath(std::string_view pattern, std::string_view path);

// 128 bits that nobody can guess, in hexadecimal.
std::string RandomKey();

}  // namespace wherein::server
