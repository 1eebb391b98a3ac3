#include "server/download.h"

#include <algorithm>
#include <array>
#include <utility>

#include "server/file_names.h"
#include "server/originals.h"
#include "wherein/exchange/table.h"
#include "wherein/library/photos.h"

namespace wherein::server {
namespace {

std::string TableHeading() {
  // Without the byte order mark, Excel does not read UTF-8.
  return "\xEF\xBB\xBF" + CsvRow(std::to_array<std::string>(
                              {"file", "keywords", "caption", "credit", "taken", "rating", "width", "height"}));
}

std::string TableRow(const std::string& file, const Photo& photo) {
  const Metadata& metadata = photo.metadata;
  std::string keywords;
  for (const std::string& keyword : metadata.keywords) keywords += (keywords.empty() ? "" : ";") + keyword;
  const auto side = [&](int pixels) { return photo.size_known ? std::to_string(pixels) : ""; };
  return CsvRow(std::array{file, keywords, metadata.caption, metadata.credit, metadata.taken,
                           metadata.rating ? std::to_string(*metadata.rating) : "", side(photo.size.width),
                           side(photo.size.height)});
}

// Counts each photo that `add` takes, and lists each that is gone or that it cannot find.
void AddEach(Library& library, std::span<const PhotoId> ids, Download& download,
             const std::function<void(const Photo&)>& add) {
  for (const PhotoId id : ids) {
    std::string path;
    try {
      const Photo photo = GetPhoto(library, id);
      path = photo.path();
      add(photo);
      ++download.photos;
    } catch (const NotFoundError& missing) {
      download.left_out.push_back({id, path, missing.what()});
    }
  }
}

Download PrepareList(Library& library, std::span<const PhotoId> ids) {
  Download download{.name = "shortlist.csv", .table = TableHeading()};
  AddEach(library, ids, download, [&](const Photo& photo) { download.table += TableRow(photo.path(), photo); });
  return download;
}

Download PrepareOriginals(Library& library, std::span<const PhotoId> ids) {
  Download download{.name = "shortlist.zip", .folder = std::make_unique<TemporaryFolder>()};
  DistinctNames names;
  const ZipEntry captions{names.Take("captions.csv"), download.folder->path() / "captions.csv"};
  std::string table = TableHeading();
  AddEach(library, ids, download, [&](const Photo& photo) {
    const Path file = OriginalOf(photo);
    download.entries.push_back({names.Take(file.filename().native()), file});
    table += TableRow(download.entries.back().name, photo);
  });
  WriteFile(captions.file, table);
  download.entries.push_back(captions);
  return download;
}

Download PrepareDataSet(Library& library, std::span<const PhotoId> ids, std::string_view format,
                        const Monitor& monitor) {
  Download download{.name = Format("shortlist-{}.zip", format), .folder = std::make_unique<TemporaryFolder>()};
  ExportOptions options{.format = ExportFormatNamed(format), .out = download.folder->path() / "set"};
  options.photos.emplace();
  AddEach(library, ids, download, [&](const Photo& photo) { options.photos->push_back(photo.id); });
  if (options.photos->empty()) return download;

  const ExportReport report = Export(library, options, monitor);
  download.photos = report.photos;
  download.left_out.insert(download.left_out.end(), report.left_out.begin(), report.left_out.end());
  for (const auto& entry : std::filesystem::recursive_directory_iterator(options.out)) {
    if (entry.is_regular_file())
      download.entries.push_back({entry.path().lexically_relative(options.out), entry.path()});
  }
  std::ranges::sort(download.entries, {}, &ZipEntry::name);
  return download;
}

}  // namespace

Download PrepareDownload(Library& library, std::span<const PhotoId> photos, std::string_view format,
                         const Monitor& monitor) {
  Download download = format == "list"        ? PrepareList(library, photos)
                      : format == "originals" ? PrepareOriginals(library, photos)
                                              : PrepareDataSet(library, photos, format, monitor);
  if (download.photos == 0) {
    Fail<UsageError>("there is nothing to download: {}",
                     download.left_out.empty() ? "no photos were given" : download.left_out.front().reason);
  }
  return download;
}

}  // namespace wherein::server
