#include "wherein/library/photos.h"

#include <cstring>
#include <nlohmann/json.hpp>

#include "bindings.h"
#include "watcher.h"
#include "wherein/library/align_picture.h"
#include "wherein/library/import.h"
#include "wherein/library/show.h"
#include "wherein/photo/encode.h"

namespace wherein::python {
namespace {

template <typename Value, std::ptrdiff_t... kShape>
using Array = nb::ndarray<const Value, nb::shape<kShape...>, nb::c_contig, nb::device::cpu>;
using Pixels = Array<std::uint8_t, -1, -1, 3>;

Image ToImage(const Pixels& pixels) {
  Image image({static_cast<int>(pixels.shape(1)), static_cast<int>(pixels.shape(0))});
  std::memcpy(static_cast<void*>(image.cells().data()), pixels.data(), pixels.nbytes());
  return image;
}

// `detections` is a wherein.Detections, which has checked that its arrays agree.
void AddDetections(LabelledSet& set, const Path& photo, nb::handle detections) {
  const std::size_t place = set.AddPhoto(photo.native());
  const auto words = nb::cast<std::vector<std::string>>(detections.attr("words"));
  const auto boxes = nb::cast<Array<float, -1, 4>>(detections.attr("boxes"));
  const auto scores = nb::cast<Array<float, -1>>(detections.attr("scores"));
  const auto masks = nb::cast<std::optional<Array<bool, -1, -1, -1>>>(detections.attr("masks"));
  for (std::size_t row = 0; row < words.size(); ++row) {
    Annotation annotation{
        .word = words[row], .box = {boxes(row, 0), boxes(row, 1), boxes(row, 2), boxes(row, 3)}, .score = scores(row)};
    if (masks) {
      Grid<std::uint8_t> cells({static_cast<int>(masks->shape(2)), static_cast<int>(masks->shape(1))});
      std::memcpy(cells.cells().data(), &(*masks)(row, 0, 0), cells.cells().size());
      annotation.mask = ToMask(cells);
    }
    set.Add(place, std::move(annotation));
  }
}

nb::object ImportDetections(Library& library, const std::vector<std::pair<Path, nb::handle>>& photos,
                            const std::string& name, bool as_detector, nb::handle listener) {
  LabelledSet set;
  set.folder = std::filesystem::current_path();
  for (const auto& [photo, detections] : photos) AddDetections(set, photo, detections);
  const auto import = [&](const Monitor& monitor) { return ImportLabels(library, set, name, as_detector, monitor); };
  return ToPython(ToJson(Watched(listener, import)));
}

template <typename Source>
AlignedPicture Align(Library& library, const Source& source, std::vector<std::string> keywords, nb::handle detections,
                     nb::handle listener) {
  AlignPictureOptions options{.keywords = std::move(keywords)};
  if (!detections.is_none()) AddDetections(options.detections, "picture", detections);
  return Watched(listener, [&](const Monitor& monitor) { return AlignPicture(library, source, options, monitor); });
}

}  // namespace

void BindPhotos(nb::module_& module) {
  nb::class_<ShownPhoto>(module, "ShownPhoto")
      .def("to_dict", [](const ShownPhoto& shown) { return ToPython(ToJson(shown)); })
      .def("mask", [](const ShownPhoto& shown, std::size_t object) {
        return ToArray(Unlocked([&] { return ToCells(shown.masks.at(object), shown.photo.size); }));
      });
  nb::class_<AlignedPicture>(module, "AlignedPicture")
      .def_ro("shown", &AlignedPicture::shown)
      .def("draw", [](const AlignedPicture& aligned) {
        return ToArray(Unlocked([&] { return DrawPhoto(aligned.pixels, aligned.shown); }));
      });

  module.def("find_photo", [](Library& library, const Path& path) {
    return Unlocked([&] { return GetPhoto(library, path.native()).id; });
  });
  module.def("show", [](Library& library, PhotoId photo, bool evidence) {
    return Unlocked([&] { return Show(library, photo, {.evidence = evidence}); });
  });
  module.def("draw_photo", [](Library& library, const ShownPhoto& shown) {
    return ToArray(Unlocked([&] { return DrawPhoto(library, shown); }));
  });
  module.def("encode_jpeg", [](const Pixels& pixels) {
    const std::string bytes = Unlocked([&] { return EncodeJpeg(ToImage(pixels)); });
    return nb::bytes(bytes.data(), bytes.size());
  });
  module.def("import_detections", ImportDetections);

  const auto none = nb::arg().none();
  module.def("align_file", Align<Path>, nb::arg(), nb::arg(), nb::arg(), none, nb::arg());
  module.def(
      "align_pixels",
      [](Library& library, const Pixels& pixels, std::vector<std::string> keywords, nb::handle detections,
         nb::handle listener) { return Align(library, ToImage(pixels), std::move(keywords), detections, listener); },
      nb::arg(), nb::arg(), nb::arg(), none, nb::arg());
}

}  // namespace wherein::python
