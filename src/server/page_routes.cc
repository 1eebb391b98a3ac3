#include <nlohmann/json.hpp>

#include "server/routes.h"
#include "wherein/library/status.h"
#include "wherein/scene/attribute_names.h"
#include "wherein/search/query.h"

namespace wherein::embedded {

std::string_view OpenApi();
std::string_view PageIcon();
std::string_view PageLicences();
std::string_view PageMarkup();
std::string_view PageScript();
std::string_view PageStyle();

}  // namespace wherein::embedded

namespace wherein::server {
namespace {

Route FileRoute(std::string_view path, std::string_view type, std::string_view bytes) {
  return {"GET", path, [type, bytes, version = HashBytes(bytes)](const Request& request) {
            return VersionedReply(request, version, Format("{}; charset=utf-8", type),
                                  [&] { return std::string(bytes); });
          }};
}

Json About(const Library& library, const std::vector<std::string>& suggestions) {
  return {{"version", WHEREIN_VERSION},
          {"library", library.folder().native()},
          {"suggestions", suggestions},
          {"attributes", std::vector(AttributeNames().begin(), AttributeNames().end())},
          {"limits",
           {{"upload_bytes", kMostUploadBytes},
            {"results", kMostResults},
            {"offset", kMostOffset},
            {"shortlist", kMostShortlisted},
            {"marks", kMostThings}}}};
}

Reply AnswerStatus(Library& library, const Request&) { return JsonReply(ToJson(GetStatus(library))); }

}  // namespace

std::vector<Route> PageRoutes(Library& library, const std::vector<std::string>& suggestions) {
  std::vector<Route> routes = {
      {"GET", "/api/about", [about = JsonReply(About(library, suggestions))](const Request&) { return about; }},
      {"GET", "/api/status", With(library, AnswerStatus), Lane::kSlow},
      FileRoute("/api/openapi.yaml", "application/yaml", embedded::OpenApi()),
      FileRoute("/page.js", "text/javascript", embedded::PageScript()),
      FileRoute("/page.css", "text/css", embedded::PageStyle()),
      FileRoute("/icon.svg", "image/svg+xml", embedded::PageIcon()),
      FileRoute("/licences.txt", "text/plain", embedded::PageLicences())};
  for (const std::string_view view : {"/", "/example", "/sketch", "/words", "/rare", "/shortlist", "/status"}) {
    routes.push_back(FileRoute(view, "text/html", embedded::PageMarkup()));
  }
  return routes;
}

}  // namespace wherein::server
