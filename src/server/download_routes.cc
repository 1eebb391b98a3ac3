#include <nlohmann/json.hpp>
#include <set>

#include "server/download.h"
#include "server/fields.h"
#include "server/recent.h"
#include "server/routes.h"

namespace wherein::server {
namespace {

// One that is never fetched holds its temporary files until this many newer ones are made.
constexpr std::size_t kDownloadsKept = 8;

using Downloads = Recent<Download>;

Reply AddDownload(Library& library, Downloads& downloads, const Request& request) {
  const Json body = ParseBody(request.body);
  const Fields fields(body, {"photos", "format"});
  fields.Require("format");
  std::vector<PhotoId> photos;
  std::set<std::uint32_t> seen;
  for (const std::uint32_t id : fields.Indices("photos", kMostShortlisted)) {
    if (seen.insert(id).second) photos.push_back(static_cast<PhotoId>(id));
  }
  const auto download =
      std::make_shared<const Download>(PrepareDownload(library, photos, *fields.Text("format"), request.monitor));
  Json left_out = Json::array();
  for (const LeftOutPhoto& photo : download->left_out) {
    left_out.push_back({{"id", photo.photo}, {"path", photo.path}, {"reason", photo.reason}});
  }
  return JsonReply({{"url", "/api/downloads/" + downloads.Add(download)},
                    {"name", download->name},
                    {"photos", download->photos},
                    {"left_out", left_out}});
}

Reply AnswerDownload(Downloads& downloads, const Request& request) {
  const std::string key = request.Text("key");
  const std::shared_ptr<const Download> download = downloads.Find(key);
  if (!download) Fail<NotFoundError>("this download has been fetched already, or has expired; ask for it again");
  const bool zipped = !download->entries.empty();
  return {.type = zipped ? "application/zip" : "text/csv; charset=utf-8",
          .headers = {{"Content-Disposition", Attachment(download->name)}},
          .stream = [&downloads, key, download, zipped](const Sink& sink) {
            zipped ? WriteZip(download->entries, sink) : sink(download->table);
            downloads.Remove(key);
          }};
}

}  // namespace

std::vector<Route> DownloadRoutes(Library& library) {
  const auto downloads = std::make_shared<Downloads>(kDownloadsKept);
  return {{"POST", "/api/downloads",
           [&library, downloads](const Request& request) { return AddDownload(library, *downloads, request); },
           Lane::kSlow},
          {"GET", "/api/downloads/{key}",
           [downloads](const Request& request) { return AnswerDownload(*downloads, request); }}};
}

}  // namespace wherein::server
