#include "wherein/library/import.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>
#include <unordered_set>

#include "wherein/exchange/names.h"
#include "wherein/library/library.h"
#include "wherein/library/refresh.h"
#include "wherein/photo/find.h"
#include "wherein/photo/header.h"
#include "wherein/store/photos.h"
#include "wherein/store/state.h"

namespace wherein {
namespace {

constexpr std::string_view kLatestCocoKey = "import/latest-coco";

// Labels drawn on a smaller copy of a photo still fit it.
bool SameShape(Size a, Size b) {
  const double slack = 0.01 + 1.0 / std::min({a.width, a.height, b.width, b.height});
  return std::abs(std::log(1.0 * a.width * b.height / a.height / b.width)) <= slack;
}

// Some tools label a photo as it is stored, lying on its side.
std::optional<Orientation> TurnThatFits(const Photo& photo, Size stated) {
  try {
    if (!photo.has_file) return std::nullopt;
    const Orientation orientation = ReadHeader(FoundFile{.path = photo.path()}).orientation;
    return SameShape(orientation.Apply(stated), photo.size) ? std::optional(orientation) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void Turn(Label& label, Orientation orientation) {
  label.box = orientation.Apply(label.box);
  if (!label.mask.empty()) label.mask = ToMask(orientation.Apply(ToCells(label.mask, label.mask.size)));
  label.score_map = orientation.Apply(std::move(label.score_map));
}

class Importer {
 public:
  Importer(Store& store, const LabelledSet& set, std::string origin, bool as_detector)
      : store_(store), set_(set), origin_(std::move(origin)), as_detector_(as_detector), likely_(set.LikelySizes()) {}

  ImportReport Run(const Monitor& monitor) {
    const std::vector<std::optional<PhotoId>> known = MatchPhotos();
    Transaction transaction(store_);
    const std::vector<PhotoId> earlier = PhotosWithLabelsFrom(store_, origin_);
    for (std::size_t i = 0; i < set_.size(); ++i) {
      if (i % 4096 == 0) {
        monitor.ThrowIfStopping();
        monitor.Report("Importing", i, set_.size());
      }
      Place(i, known[i]);
    }
    for (const PhotoId id : earlier) {
      if (done_.contains(id)) continue;
      report_.replaced += ReplaceLabels(store_, id, origin_, {});
      if (const auto photo = LoadPhoto(store_, id); photo && !photo->has_file && photo->labels.empty())
        RemovePhoto(store_, id);
    }
    transaction.Commit();
    return Finish();
  }

 private:
  // Files first. Then a name without an extension may mean a photo that an earlier import named in full.
  std::vector<std::optional<PhotoId>> MatchPhotos() {
    std::vector<std::optional<PhotoId>> known(set_.size());
    const auto match = [&](const std::vector<PhotoPath>& photos, std::string_view prefix, auto is_sought) {
      if (photos.empty()) return;
      std::vector<std::string> paths;
      std::vector<std::string> names(set_.size());
      paths.reserve(photos.size());
      for (const PhotoPath& photo : photos) paths.push_back(std::string(prefix) + photo.path);
      for (std::size_t i = 0; i < set_.size(); ++i) names[i] = is_sought(i) ? set_.name(i) : "";
      const std::vector<NameMatch> matches = MatchNames(names, set_.folder, paths);
      for (std::size_t i = 0; i < set_.size(); ++i) {
        if (matches[i].path) known[i] = photos[*matches[i].path].photo;
        if (matches[i].rivals > 0 && ambiguous_++ == 0) first_ambiguous_ = set_.name(i);
      }
    };
    match(ListPhotoPaths(store_, false), "", [](std::size_t) { return true; });
    const auto is_bare = [&](std::size_t i) { return !known[i] && !IsPhotoName(set_.name(i)); };
    if (std::ranges::any_of(std::views::iota(std::size_t{0}, set_.size()), is_bare))
      match(ListPhotoNames(store_), "/", is_bare);
    return known;
  }

  void Place(std::size_t i, std::optional<PhotoId> id) {
    if (id && Attach(i, *id)) return;
    for (const std::string& name : {set_.name(i), Format("{}/{}", set_.folder.native(), set_.name(i))}) {
      const std::optional<PhotoId> named = PhotoWithName(store_, name);
      if (named && !Attach(i, *named)) continue;
      if (!named) AddNamedPhoto(store_, name, likely_[i], !set_.stated_size(i).empty(), LabelsOf(i, likely_[i]));
      if (!named) unsized_ += set_.stated_size(i).empty() ? 1 : 0;
      if ((id || name != set_.name(i)) && misfits_++ == 0) first_misfit_ = set_.name(i);
      return;
    }
    Fail("{} is in the library with another size; correct its width and height", set_.name(i));
  }

  // False if the photo has another shape, so that only the names are alike.
  bool Attach(std::size_t i, PhotoId id) {
    std::optional<Photo> photo = LoadPhoto(store_, id);
    if (!photo) return false;
    std::vector<Label> labels = LoadEnteredLabels(store_, id);
    const std::size_t replaced =
        done_.contains(id) ? 0 : std::erase_if(labels, [&](const Label& label) { return label.origin == origin_; });
    const Size stated = set_.stated_size(i);
    std::optional<Orientation> turn = Orientation{};
    if (!photo->has_file && (labels.empty() || !photo->size_known)) {
      if (!Resize(*photo, labels, i)) return false;
    } else if (!stated.empty() && !SameShape(stated, photo->size)) {
      turn = TurnThatFits(*photo, stated);
      if (!turn) return false;
    }
    std::vector<Label> arriving = LabelsOf(i, photo->size);
    for (Label& label : arriving) {
      if (*turn != Orientation{}) Turn(label, *turn);
      // The same label from a copy of the source, or under another name of the photo, is not a second object.
      std::erase_if(labels, [&](const Label& old) {
        return old.kind == label.kind && old.box == label.box && old.word == label.word && old.score == label.score &&
               old.mask == label.mask && old.score_map == label.score_map;
      });
    }
    labels.append_range(arriving);
    SetEnteredLabels(store_, id, labels);
    done_.insert(id);
    report_.replaced += replaced;
    report_.with_files += photo->has_file ? 1 : 0;
    unsized_ += photo->size_known ? 0 : 1;
    return true;
  }

  // Gives a photo that is known by name alone the best size that there now is.
  bool Resize(Photo& photo, std::span<Label> others, std::size_t i) {
    const bool is_stated = !set_.stated_size(i).empty();
    Size size = likely_[i];
    if (!is_stated && (photo.size_known || (size == kNominalSize && !others.empty()))) return true;
    if (!is_stated && !others.empty() && photo.size != kNominalSize) {
      size = {std::max(size.width, photo.size.width), std::max(size.height, photo.size.height)};
    }
    if (size == photo.size && is_stated == photo.size_known) return true;
    if (!Reframe(others, photo.size, size)) return false;
    photo.size = size;
    photo.size_known = is_stated;
    SetPhotoSize(store_, photo.id, size, is_stated);
    return true;
  }

  std::vector<Label> LabelsOf(std::size_t i, Size size) {
    std::vector<Label> labels = set_.Labels(i, size);
    for (Label& label : labels) {
      label.origin = origin_;
      if (as_detector_) label.kind = LabelKind::kDetection;
      has_detections_ |= label.kind == LabelKind::kDetection;
    }
    report_.labels += labels.size();
    return labels;
  }

  ImportReport Finish() {
    report_.photos = set_.size();
    report_.notes = set_.remarks;
    const auto note = [&](std::size_t count, std::string_view text) {
      if (count > 0) report_.notes.push_back(Format("{}: {}.", text, count));
    };
    note(set_.label_count() - report_.labels, "Labels that lie outside their photos, and were left out");
    note(ambiguous_,
         Format("Names such as {} that fit several photos of the library, and were given to none", first_ambiguous_));
    note(misfits_,
         Format("Photos such as {} that were kept apart from one of the same name and another shape", first_misfit_));
    note(unsized_, "Photos whose size is a guess until their files are indexed");
    note(has_detections_ ? report_.photos - report_.with_files : 0,
         "Photos whose detections wait for their files to be indexed");
    return std::move(report_);
  }

  Store& store_;
  const LabelledSet& set_;
  std::string origin_;
  bool as_detector_;
  std::vector<Size> likely_;
  std::unordered_set<PhotoId> done_;
  ImportReport report_;
  bool has_detections_ = false;
  std::size_t ambiguous_ = 0;
  std::size_t misfits_ = 0;
  std::size_t unsized_ = 0;
  std::string first_ambiguous_;
  std::string first_misfit_;
};

// A detector's results are usually for the annotations imported just before them.
LabelledSet ReadSource(Store& store, const LabelSource& source) {
  const std::optional<std::string> latest = LoadState(store, kLatestCocoKey);
  if (source.format == ImportFormat::kCoco && source.reference.empty() && latest) {
    try {
      LabelSource guided = source;
      guided.reference = *latest;
      return ReadLabelledSet(guided);
    } catch (const Error&) {
      // They are for some other set. Any fault of their own shows again below.
      return ReadLabelledSet(source);
    }
  }
  return ReadLabelledSet(source);
}

}  // namespace

ImportReport Import(Library& library, const ImportOptions& options, const Monitor& monitor) {
  const auto store = library.Connect();
  const std::string path = CanonicalPath(options.source.path);
  ImportReport report;
  {
    monitor.Report("Reading labels", 0, 0);
    const LabelledSet set = ReadSource(*store, options.source);
    report = Importer(*store, set, "import " + path, options.as_detector).Run(monitor);
    if (set.defines_coco_ids) {
      SaveState(*store, kLatestCocoKey, path);
    }
  }
  Refresh(library, monitor);
  return report;
}

ImportReport ImportLabels(Library& library, const LabelledSet& set, const std::string& origin, bool as_detector,
                          const Monitor& monitor) {
  ImportReport report = Importer(*library.Connect(), set, "import " + origin, as_detector).Run(monitor);
  Refresh(library, monitor);
  return report;
}

Json ToJson(const ImportReport& report) {
  return {{"photos", report.photos},
          {"with_files", report.with_files},
          {"labels", report.labels},
          {"replaced", report.replaced},
          {"notes", report.notes}};
}

}  // namespace wherein
