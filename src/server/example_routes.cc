#include <nlohmann/json.hpp>

#include "server/fields.h"
#include "server/recent.h"
#include "server/routes.h"
#include "wherein/library/example.h"
#include "wherein/library/photos.h"
#include "wherein/library/show.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/picture.h"

namespace wherein::server {
namespace {

constexpr std::size_t kUploadsKept = 32;
constexpr int kUploadSide = 1280;

// A picture from outside the library. It is held in memory only.
struct Upload {
  Upload(Library& library, std::string bytes, const Monitor& monitor);

  Example example;
  ShownPhoto shown;
  std::string jpeg;  // Browsers cannot show RAW or HEIC themselves.
};

struct Uploads : Recent<Upload> {
  Uploads() : Recent(kUploadsKept) {}
};

std::shared_ptr<const Upload> FindUpload(Library& library, std::string_view key) {
  auto upload = library.Cache<Uploads>().Find(key);
  if (!upload) Fail<NotFoundError>("the server no longer has this example; give it the picture again");
  return upload;
}

// A picture that the library turns out to have comes with its labels.
Upload::Upload(Library& library, std::string bytes, const Monitor& monitor) {
  try {
    jpeg = EncodeJpeg(Picture::FromBytes(bytes, "the example").Decode(kUploadSide));
  } catch (const Error& unreadable) {
    throw UsageError(unreadable.what());
  }
  example = ExampleFromBytes(library, std::move(bytes), monitor);
  shown = Show(example.photo ? GetPhoto(library, *example.photo) : Photo{.paths = {"example"}, .size = example.size},
               example.scene, example.perception ? example.perception->region_map : Grid<RegionIndex>(), true);
}

Reply Describe(const std::string& key, const Upload& upload) {
  return JsonReply({{"key", key},
                    {"width", upload.example.size.width},
                    {"height", upload.example.size.height},
                    {"objects", ToJson(upload.shown)["objects"]}});
}

Reply AddUpload(Library& library, Request& request) {
  const auto upload = std::make_shared<const Upload>(library, std::move(request.body), request.monitor);
  return Describe(library.Cache<Uploads>().Add(upload), *upload);
}

Reply AnswerUpload(Library& library, const Request& request) {
  return Describe(request.Text("key"), *FindUpload(library, request.Text("key")));
}

Reply AnswerUploadPicture(Library& library, const Request& request) {
  return {.type = "image/jpeg", .body = FindUpload(library, request.Text("key"))->jpeg};
}

Example ChosenExample(Library& library, const Fields& fields, const Monitor& monitor) {
  if (fields.Has("photo") && fields.Has("example")) Fail<UsageError>("give `photo` or `example`, not both");
  if (const auto photo = fields.Index("photo")) return LoadExample(library, static_cast<PhotoId>(*photo), monitor);
  if (const auto key = fields.Text("example")) return FindUpload(library, *key)->example;
  return {};
}

Reply AnswerLayout(Library& library, const Request& request) {
  const Json body = ParseBody(request.body);
  const Fields fields(body, {"marks", "photo", "example", "layout"});
  const Layout layout = fields.Text("layout").transform(LayoutNamed).value_or(Layout::kRelative);
  const std::span<const Json> given = fields.List("marks", kMostThings);
  const Example example = ChosenExample(library, fields, request.monitor);
  const Size frame = example.size.empty() ? Size{1, 1} : example.size;
  std::vector<Mark> marks;
  for (const Json& json : given) {
    const Fields mark(json, {"box", "word", "attributes"});
    mark.Require("box");
    marks.push_back(
        {*mark.BoxIn("box", frame), mark.Text("word").value_or(""), mark.Texts("attributes", kMostDetails)});
  }
  return JsonReply(ToJson(QueryFromExample(library, example, marks, layout), frame));
}

}  // namespace

std::vector<Route> ExampleRoutes(Library& library) {
  return {{"POST", "/api/examples", With(library, AddUpload), Lane::kSlow, kMostUploadBytes},
          {"GET", "/api/examples/{key}", With(library, AnswerUpload)},
          {"GET", "/api/examples/{key}/picture", With(library, AnswerUploadPicture)},
          {"POST", "/api/layout", With(library, AnswerLayout)}};
}

}  // namespace wherein::server
