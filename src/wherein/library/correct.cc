#include "wherein/library/correct.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <random>
#include <utility>

#include "wherein/library/align_change.h"
#include "wherein/library/photos.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"

namespace wherein {
namespace {

constexpr std::string_view kOriginPrefix = "correction:";

// The photo's id comes first, so that undoing needs no search.
std::string NewCorrectionId(PhotoId photo) {
  return Format("{}-{:08x}", std::to_underlying(photo), std::random_device()());
}

std::vector<Correction> CorrectionsOf(const Photo& photo) {
  std::vector<Correction> corrections;
  for (const Label& label : photo.labels) {
    if (!label.origin.starts_with(kOriginPrefix)) continue;
    const std::string id = label.origin.substr(kOriginPrefix.size());
    if (corrections.empty() || corrections.back().id != id) {
      corrections.push_back(
          {.id = id, .photo = photo.id, .path = photo.path(), .box = label.box, .photo_size = photo.size});
    }
    (label.kind == LabelKind::kRejected ? corrections.back().rejected_word : corrections.back().word) = label.word;
  }
  return corrections;
}

std::vector<Label> LabelsForObject(Library& library, const Photo& photo, const CorrectOptions& options,
                                   const std::string& word) {
  const Scene scene = GetScene(library, photo);
  if (*options.object >= scene.objects.size()) {
    Fail<NotFoundError>("{} has no such object; `wherein show` lists those that it has", photo.path());
  }
  const Object& object = scene.objects[*options.object];
  const std::string& expected = options.reject && !word.empty() ? word : options.seen_word;
  if (!expected.empty() && expected != object.word) {
    Fail<UsageError>("That object of {} is now \"{}\", not \"{}\"; look at the photo again", photo.path(), object.word,
                     expected);
  }
  Label place{.box = object.extent.box};
  if (object.label) {
    place.mask = photo.labels.at(*object.label).mask;
  } else {
    place.mask = MaskOf(object, photo, GetRegionMap(library, photo));
  }
  std::vector<Label> labels;
  const auto add = [&](LabelKind kind, const std::string& said) {
    labels.push_back(place);
    labels.back().kind = kind;
    labels.back().word = said;
  };
  // Confirming a label replaces it, or there would be two objects.
  if (options.reject || word != object.word || object.label) add(LabelKind::kRejected, object.word);
  if (!options.reject) add(LabelKind::kCorrected, word);
  return labels;
}

Label LabelForBox(const CorrectOptions& options, const std::string& word) {
  const Box box = Intersection(options.box.value_or(kWholeFrame), kWholeFrame);
  if (box.empty()) Fail<UsageError>("The box is empty or lies outside the photo");
  return {.kind = options.reject ? LabelKind::kRejected : LabelKind::kCorrected, .word = word, .box = box};
}

}  // namespace

Correction Correct(Library& library, const CorrectOptions& options, const Monitor& monitor) {
  const std::string word = options.word.empty() && options.reject && options.object ? "" : CheckedWord(options.word);
  const std::string id = NewCorrectionId(options.photo);
  {
    const auto store = library.Connect();
    Transaction transaction(*store);
    const Photo photo = GetPhoto(library, options.photo);
    const std::vector<Label> labels =
        options.object ? LabelsForObject(library, photo, options, word) : std::vector{LabelForBox(options, word)};
    ReplaceLabels(*store, photo.id, std::string(kOriginPrefix) + id, labels);
    transaction.Commit();
  }
  RefreshAfterChange(library, std::span(&options.photo, 1), monitor);
  const std::vector<Correction> corrections = ListCorrections(library, options.photo);
  const auto made = std::ranges::find(corrections, id, &Correction::id);
  if (made == corrections.end()) Fail<NotFoundError>("The correction was taken back while it was being made");
  return *made;
}

Correction UndoCorrection(Library& library, const std::string& id, const Monitor& monitor) {
  const auto store = library.Connect();
  const std::string origin = std::string(kOriginPrefix) + id;
  const auto find_in = [&](PhotoId photo) -> std::optional<Correction> {
    for (Correction& correction :
         LoadPhoto(*store, photo).transform(CorrectionsOf).value_or(std::vector<Correction>())) {
      if (correction.id == id) return std::move(correction);
    }
    return std::nullopt;
  };
  std::uint32_t number = 0;
  std::from_chars(id.data(), id.data() + id.size(), number);
  std::optional<Correction> correction = find_in(PhotoId{number});
  if (!correction) {
    // Merging libraries gives photos new ids.
    for (const PhotoId photo : PhotosWithLabelsFrom(*store, origin)) correction = find_in(photo);
  }
  if (!correction) Fail<NotFoundError>("There is no correction \"{}\"; `wherein correct --list` shows them", id);
  Transaction transaction(*store);
  ReplaceLabels(*store, correction->photo, origin, {});
  transaction.Commit();
  RefreshAfterChange(library, std::span(&correction->photo, 1), monitor);
  return *correction;
}

std::vector<Correction> ListCorrections(Library& library, std::optional<PhotoId> photo) {
  if (photo) return CorrectionsOf(GetPhoto(library, *photo));
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  std::vector<Correction> corrections;
  for (const PhotoId id : ListPhotos(*store)) {
    if (const std::optional<Photo> loaded = LoadPhoto(*store, id)) corrections.append_range(CorrectionsOf(*loaded));
  }
  return corrections;
}

Json ToJson(const Correction& correction) {
  const auto text_or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {{"id", correction.id},
          {"photo", std::to_underlying(correction.photo)},
          {"path", correction.path},
          {"word", text_or_null(correction.word)},
          {"rejected_word", text_or_null(correction.rejected_word)},
          {"box", ToJson(correction.box, correction.photo_size)}};
}

}  // namespace wherein
