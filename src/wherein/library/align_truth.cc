#include "wherein/library/align_truth.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "wherein/base/parallel.h"
#include "wherein/exchange/names.h"
#include "wherein/library/align_state.h"
#include "wherein/store/photos.h"

namespace wherein {
namespace {

// From photos to their places in the set.
std::map<PhotoId, std::size_t> MatchPhotos(Store& store, const LabelledSet& set) {
  const std::vector<PhotoPath> files = ListPhotoPaths(store, false);
  const std::vector<std::string> paths(std::from_range, files | std::views::transform(&PhotoPath::path));
  std::vector<std::string> names;
  names.reserve(set.size());
  for (std::size_t place = 0; place < set.size(); ++place) names.push_back(set.name(place));
  std::map<PhotoId, std::size_t> places;
  for (const auto& [place, match] : MatchNames(names, set.folder, paths) | std::views::enumerate) {
    if (match.path) places[files[*match.path].photo] = place;
  }
  return places;
}

std::vector<Label> ImportedLabels(const Photo& photo) {
  std::vector<Label> labels;
  for (std::size_t place = 0; place < photo.labels.size(); ++place) {
    if (StandsAsObject(photo.labels, place)) labels.push_back(photo.labels[place]);
  }
  return std::ranges::contains(labels, LabelKind::kImported, &Label::kind) ? labels : std::vector<Label>();
}

}  // namespace

std::vector<JudgedPhoto> LoadJudgedPhotos(Library& library, LabelSource truth, const Monitor& monitor) {
  truth.keep_background = true;
  const bool from_file = !truth.path.empty();
  const LabelledSet set = from_file ? ReadLabelledSet(truth) : LabelledSet();
  const auto store = library.Connect();
  const std::map<PhotoId, std::size_t> places = MatchPhotos(*store, set);
  std::vector<PerceivedPhoto> chosen = ListPerceivedPhotos(*store);
  std::erase_if(
      chosen, [&](const PerceivedPhoto& photo) { return from_file ? !places.contains(photo.id) : !photo.has_labels; });
  std::ranges::sort(chosen, {}, &PerceivedPhoto::hash);
  if (chosen.size() > kMostJudgedPhotos) {
    monitor.Remark(Format("Using {} of the {} labelled photos, chosen by hash.", kMostJudgedPhotos, chosen.size()));
    chosen.resize(kMostJudgedPhotos);
  }

  std::vector<JudgedPhoto> photos(chosen.size());
  ParallelFor(chosen.size(), [&](std::size_t place) {
    monitor.ThrowIfStopping();
    std::optional<SeenPhoto> seen = LoadSeenPhoto(library, chosen[place].id);
    if (!seen) return;
    std::vector<Label> labels =
        from_file ? set.Labels(places.at(chosen[place].id), seen->photo.size) : ImportedLabels(seen->photo);
    if (!from_file && labels.empty()) return;
    // The answers must not be among the evidence.
    std::erase_if(seen->photo.labels, [](const Label& label) { return label.kind != LabelKind::kDetection; });
    photos[place] = Judge(std::move(seen->photo), std::move(seen->perception), std::move(labels),
                          !from_file || truth.format != ImportFormat::kPng);
  });
  std::erase_if(photos, [](const JudgedPhoto& photo) { return !photo.perception; });
  if (photos.empty() && from_file) {
    Fail("None of the photos that {} labels is perceived in this library; run `wherein index` on them first",
         truth.path.string());
  }
  if (photos.empty()) Fail("No perceived photo has imported labels; name a file or folder of true labels");
  return photos;
}

}  // namespace wherein
