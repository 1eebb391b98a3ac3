#include <cmath>
#include <nlohmann/json.hpp>

#include "server/fields.h"
#include "server/originals.h"
#include "server/routes.h"
#include "wherein/library/correct.h"
#include "wherein/library/photos.h"
#include "wherein/library/show.h"
#include "wherein/library/thumbnails.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/text.h"

namespace wherein::server {
namespace {

constexpr std::size_t kPictureSide = 1600;

Reply AnswerPhoto(Library& library, const Request& request) {
  const PhotoId id = request.PhotoInPath();
  Json json = ToJson(Show(library, id, {.evidence = request.Number("evidence", 1, 0, 1) == 1, .outlines = true}));
  json["corrections"] = ToJsonArray(ListCorrections(library, id));
  return JsonReply(json);
}

Reply AnswerThumbnail(Library& library, const Request& request) {
  std::string jpeg = Thumbnail(library, GetPhoto(library, request.PhotoInPath()));
  return VersionedReply(request, HashBytes(jpeg), "image/jpeg", [&] { return std::move(jpeg); });
}

Box RequestedPart(const Request& request, Size frame) {
  if (!request.parameters.contains("box")) return kWholeFrame;
  std::vector<double> pixels;
  for (const std::string& text : SplitTidy(request.Word("box"), ",")) {
    const std::optional<double> number = ParseNumber(text);
    if (!number) Fail<UsageError>("`box` must hold numbers");
    pixels.push_back(*number);
  }
  return BoxInFrame(pixels, frame);
}

// Decodes no more pixels than the part needs.
std::string PictureOf(Library& library, const Photo& photo, const Box& part, int side) {
  const Box pixels = ToPixels(part, photo.size);
  const double enlargement = std::max(photo.size.width, photo.size.height) / std::max(pixels.Width(), pixels.Height());
  const auto whole_side = static_cast<int>(std::min<double>(std::round(side * enlargement), kMostPictureSide));
  return EncodeJpeg(Crop(PhotoPixels(library, photo, whole_side), part));
}

Reply AnswerPicture(Library& library, const Request& request) {
  const Photo photo = GetPhoto(library, request.PhotoInPath());
  const auto side = static_cast<int>(request.Number("side", kPictureSide, 16, kMostPictureSide));
  const Box part = RequestedPart(request, photo.size);
  const auto make = [&] { return PictureOf(library, photo, part, side); };
  if (!photo.hash || !ReachableFile(photo)) return {.type = "image/jpeg", .body = make()};
  return VersionedReply(request, *photo.hash, "image/jpeg", make);
}

Reply AnswerOriginal(Library& library, const Request& request) {
  const Path file = OriginalOf(GetPhoto(library, request.PhotoInPath()));
  return {.type = "application/octet-stream",
          .headers = {{"Content-Disposition", Attachment(file.filename().native())}},
          .file = file};
}

Reply AddCorrection(Library& library, const Request& request) {
  const Json body = ParseBody(request.body);
  const Fields fields(body, {"photo", "object", "seen_word", "box", "word", "reject"});
  fields.Require("photo");
  const Photo photo = GetPhoto(library, static_cast<PhotoId>(*fields.Index("photo")));
  const CorrectOptions options{.photo = photo.id,
                               .object = fields.Index("object"),
                               .seen_word = fields.Text("seen_word").value_or(""),
                               .box = fields.BoxIn("box", photo.size),
                               .word = fields.Text("word").value_or(""),
                               .reject = fields.Flag("reject")};
  return JsonReply(ToJson(Correct(library, options, request.monitor)));
}

Reply RemoveCorrection(Library& library, const Request& request) {
  return JsonReply(ToJson(UndoCorrection(library, request.Word("id"), request.monitor)));
}

}  // namespace

std::vector<Route> PhotoRoutes(Library& library) {
  return {{"GET", "/api/photos/{id}", With(library, AnswerPhoto)},
          {"GET", "/api/photos/{id}/thumbnail", With(library, AnswerThumbnail), Lane::kPictures},
          {"GET", "/api/photos/{id}/picture", With(library, AnswerPicture), Lane::kPictures},
          {"GET", "/api/photos/{id}/original", With(library, AnswerOriginal), Lane::kPictures},
          {"POST", "/api/corrections", With(library, AddCorrection), Lane::kSlow},
          {"DELETE", "/api/corrections/{id}", With(library, RemoveCorrection), Lane::kSlow}};
}

}  // namespace wherein::server
