#include <nlohmann/json.hpp>

#include "bindings.h"
#include "watcher.h"
#include "wherein/library/correct.h"
#include "wherein/library/export.h"
#include "wherein/library/import.h"
#include "wherein/library/index.h"
#include "wherein/library/merge.h"
#include "wherein/library/photos.h"
#include "wherein/library/status.h"
#include "wherein/library/unperceived.h"
#include "wherein/library/words.h"

namespace wherein::python {
namespace {

using Texts = std::vector<std::string>;

// Binds `operation` as a function of a library, its options and a listener, which returns its report as JSON has it.
template <typename Options, typename Report>
auto Reporting(Report (*operation)(Library&, const Options&, const Monitor&)) {
  return [operation](Library& library, const Options& options, nb::handle listener) {
    return ToPython(
        ToJson(Watched(listener, [&](const Monitor& monitor) { return operation(library, options, monitor); })));
  };
}

nb::object IndexPhotos(Library& library, std::vector<Path> paths, const Path& keywords, bool ignore_keywords,
                       Texts excludes, Texts first, std::size_t sample, std::optional<std::pair<int, int>> shard,
                       const std::string& quality, bool realign, int threads, nb::handle listener) {
  if (quality != "fast" && quality != "full") Fail<UsageError>("the quality is fast or full, not {}", quality);
  const IndexOptions options{
      .paths = std::move(paths),
      .excludes = std::move(excludes),
      .keywords = keywords,
      .ignore_keywords = ignore_keywords,
      .first = std::move(first),
      .sample = sample,
      .shard = shard.transform([](std::pair<int, int> part) { return Shard{part.first, part.second}; }),
      .perception = {.quality = quality == "full" ? PerceptionQuality::kFull : PerceptionQuality::kFast},
      .realign = realign,
      .threads = threads};
  return Reporting(Index)(library, options, listener);
}

nb::object ExportPhotos(Library& library, Path out, const std::string& format, std::string query, Texts words,
                        const Path& classes, float min_confidence, bool guesses, std::optional<float> ignore_below,
                        bool keep_incomplete, std::vector<double> split, std::uint64_t seed, std::optional<bool> images,
                        nb::handle listener) {
  const ExportOptions options{.format = ExportFormatNamed(format),
                              .out = std::move(out),
                              .query = std::move(query),
                              .words = std::move(words),
                              .classes = classes,
                              .min_confidence = min_confidence,
                              .guesses = guesses,
                              .ignore_below = ignore_below,
                              .keep_incomplete = keep_incomplete,
                              .split = std::move(split),
                              .seed = seed,
                              .images = images};
  return Reporting(Export)(library, options, listener);
}

nb::object ImportFile(Library& library, Path path, const std::string& format, const Path& classes,
                      const Path& reference, bool as_detector, nb::handle listener) {
  const LabelSource source{ImportFormatNamed(format), std::move(path), classes, reference};
  return Reporting(Import)(library, {source, as_detector}, listener);
}

nb::object CorrectPhoto(Library& library, PhotoId photo, std::string word, const std::optional<PixelBox>& box,
                        bool reject, nb::handle listener) {
  const Size size = Unlocked([&] { return GetPhoto(library, photo).size; });
  const CorrectOptions options{
      .photo = photo,
      .box = box.transform([&](const PixelBox& pixels) { return ToFractions(ToBox(pixels), size); }),
      .word = std::move(word),
      .reject = reject};
  return Reporting(Correct)(library, options, listener);
}

nb::object SetWord(Library& library, std::string word, const std::optional<std::string>& kind,
                   std::optional<std::string> same_as, std::optional<std::string> description, nb::handle listener) {
  const WordChange change{std::move(word), kind.transform(WordKindNamed), std::move(same_as), std::move(description)};
  return Reporting(ChangeWord)(library, change, listener);
}

}  // namespace

void BindLibrary(nb::module_& module) {
  nb::class_<Library>(module, "Library")
      .def("__init__",
           [](Library* self, const Path& folder, const Path& weights, bool create) {
             const nb::gil_scoped_release unlocked;
             new (self) Library({folder, weights, create});
           })
      .def_prop_ro("folder", &Library::folder)
      .def_prop_ro("weights", [](const Library& library) { return library.weights_folder().string(); });

  module.def("index", IndexPhotos);
  module.def("export", ExportPhotos);
  module.def("import_file", ImportFile);
  module.def("correct", CorrectPhoto);
  module.def("set_word", SetWord);
  module.def("undo", Reporting(UndoCorrection));
  module.def("merge", [](Library& library, std::vector<Path> others, bool align, nb::handle listener) {
    return Reporting(Merge)(library, {std::move(others), align}, listener);
  });
  module.def("status", [](Library& library) { return ToPython(ToJson(Unlocked([&] { return GetStatus(library); }))); });
  module.def("words",
             [](Library& library) { return ToPython(ToJsonArray(Unlocked([&] { return ListWords(library); }))); });
  module.def(
      "unperceived", [](Library& library, const std::vector<Path>& paths, const Texts& excludes, nb::handle listener) {
        return Watched(listener,
                       [&](const Monitor& monitor) { return FindUnperceived(library, paths, excludes, monitor); });
      });
}

}  // namespace wherein::python
