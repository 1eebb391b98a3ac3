#include "wherein/library/show.h"

#include <nlohmann/json.hpp>

#include "wherein/base/error.h"
#include "wherein/drawing/overlay.h"
#include "wherein/library/photos.h"
#include "wherein/library/thumbnails.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/text.h"
#include "wherein/store/photos.h"

namespace wherein {
namespace {

// Outlines are traced on a grid of about this side, whatever the mask's own, so that all are smooth and none is long.
constexpr int kOutlineSide = 800;
constexpr float kOutlineTolerance = 1.2F;

// A drawn photo is large enough for its labels, and small enough to open at once.
constexpr int kSmallestDrawing = 900;
constexpr int kLargestDrawing = 1600;
// Objects less sure than this are drawn faintly.
constexpr float kLeastSure = 0.3F;

std::string CaptionOf(const Object& object) {
  if (object.source == Source::kCorrected || (object.source == Source::kImported && object.confidence == 1))
    return object.word;
  return Format("{}{} {:.0f}%", object.word, object.source == Source::kGuessed ? "?" : "", 100 * object.confidence);
}

Json OutlineJson(const std::vector<Polygon>& polygons, Size frame) {
  Json outline = Json::array();
  for (const Polygon& polygon : polygons) {
    Json& corners = outline.emplace_back(Json::array());
    for (const Point corner : polygon) {
      corners.push_back(Rounded(corner.x * frame.width, 1));
      corners.push_back(Rounded(corner.y * frame.height, 1));
    }
  }
  return outline;
}

Json ObjectJson(const ShownPhoto& shown, std::size_t i) {
  const Object& object = shown.scene.objects[i];
  Json json{{"word", object.word},
            {"box", ToJson(object.extent.box, shown.photo.size)},
            {"source", Name(object.source)},
            {"confidence", Rounded(object.confidence)},
            {"attributes", LikelyAttributes(object)},
            {"aliases", object.aliases},
            {"area", Rounded(object.extent.area, 6)},
            {"evidence", Json::array()}};
  if (i < shown.evidence.size()) {
    for (const Evidence& evidence : shown.evidence[i]) json["evidence"].push_back(ToJson(evidence));
  }
  if (i < shown.outlines.size()) json["outline"] = OutlineJson(shown.outlines[i], shown.photo.size);
  return json;
}

}  // namespace

std::vector<std::string> LikelyAttributes(const Object& object) {
  std::vector<std::string> names;
  for (const Attribute& attribute : object.attributes) {
    if (attribute.confidence >= 0.5F) names.push_back(attribute.name);
  }
  return names;
}

std::vector<Polygon> OutlineOf(const Mask& mask, Size photo) {
  if (mask.empty()) return {};
  return TraceBorders(ToMask(ToCells(mask, ScaledTo(photo, kOutlineSide))), kOutlineTolerance);
}

ShownPhoto Show(Photo photo, Scene scene, const Grid<RegionIndex>& region_map, bool outlines) {
  ShownPhoto shown{.photo = std::move(photo), .scene = std::move(scene), .perceived = !region_map.empty()};
  for (const Object& object : shown.scene.objects) {
    shown.masks.push_back(MaskOf(object, shown.photo, region_map));
    if (outlines) shown.outlines.push_back(OutlineOf(shown.masks.back(), shown.photo.size));
  }
  return shown;
}

ShownPhoto Show(Library& library, PhotoId id, const ShowOptions& options) {
  const Photo photo = GetPhoto(library, id);
  ShownPhoto shown = Show(photo, GetScene(library, photo), GetRegionMap(library, photo), options.outlines);
  shown.offline = photo.has_file && !ReachableFile(photo);
  if (options.evidence && shown.perceived) shown.evidence = ExplainObjects(library, id);
  return shown;
}

Image DrawPhoto(const Image& pixels, const ShownPhoto& shown) {
  const Size size = shown.photo.size;
  std::vector<Marking> markings;
  for (std::size_t i = 0; i < shown.masks.size(); ++i) {
    const Object& object = shown.scene.objects[i];
    markings.push_back({.word = object.word,
                        .caption = CaptionOf(object),
                        .outline = OutlineOf(shown.masks[i], size),
                        .tentative = object.source == Source::kGuessed || object.confidence < kLeastSure});
  }
  const int side = std::clamp(std::max(size.width, size.height), kSmallestDrawing, kLargestDrawing);
  return DrawOverlay(pixels, ScaledTo(size, side), markings);
}

Image DrawPhoto(Library& library, const ShownPhoto& shown) {
  const bool has_pixels = shown.photo.has_file && (shown.perceived || !shown.offline);
  return DrawPhoto(has_pixels ? PhotoPixels(library, shown.photo, kLargestDrawing) : Image(), shown);
}

void SavePicture(Library& library, const Image& picture, const Path& out) {
  const std::string extension = LowerAscii(out.extension().native());
  if (extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
    Fail<UsageError>("cannot write {}: a picture's name must end in .png or .jpg", out.string());
  }
  std::error_code missing;
  if (const Path target = std::filesystem::canonical(out, missing);
      !missing && (PhotoWithPath(*library.Connect(), target.native()) || FindPhoto(library, out.native()))) {
    Fail("{} is a photo of the library, and will not be replaced; choose another name", out.string());
  }
  WriteFile(out, extension == ".png" ? EncodePng(picture) : EncodeJpeg(picture, 90));
}

Json ToJson(const ShownPhoto& shown) {
  const Photo& photo = shown.photo;
  Json json{{"id", std::to_underlying(photo.id)},
            {"path", photo.paths.empty() ? "" : photo.path()},
            {"paths", photo.paths},
            {"width", photo.size.width},
            {"height", photo.size.height},
            {"size_known", photo.size_known},
            {"has_file", photo.has_file},
            {"offline", shown.offline},
            {"perceived", shown.perceived},
            {"caption", photo.metadata.caption},
            {"credit", photo.metadata.credit},
            {"taken", photo.metadata.taken},
            {"rating", photo.metadata.rating ? Json(*photo.metadata.rating) : Json()},
            {"keywords", photo.metadata.keywords},
            {"keyword_states", Json::array()},
            {"objects", Json::array()}};
  for (const KeywordOutcome& keyword : shown.scene.keywords) {
    json["keyword_states"].push_back(
        {{"word", keyword.word}, {"state", Name(keyword.state)}, {"presence", Rounded(keyword.presence)}});
  }
  for (std::size_t i = 0; i < shown.scene.objects.size(); ++i) json["objects"].push_back(ObjectJson(shown, i));
  return json;
}

}  // namespace wherein
