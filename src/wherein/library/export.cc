#include "wherein/library/export.h"

#include <algorithm>
#include <atomic>
#include <climits>
#include <cmath>
#include <mutex>
#include <nlohmann/json.hpp>
#include <ranges>

#include "wherein/base/parallel.h"
#include "wherein/exchange/labelled_set.h"
#include "wherein/exchange/names.h"
#include "wherein/exchange/splits.h"
#include "wherein/exchange/table.h"
#include "wherein/library/export_names.h"
#include "wherein/library/export_objects.h"
#include "wherein/library/photos.h"
#include "wherein/library/search.h"
#include "wherein/library/vocabulary.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/header.h"
#include "wherein/store/files.h"
#include "wherein/store/perceptions.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"

namespace wherein {
namespace {

constexpr std::size_t kPhotosAtOnce = 256;
constexpr int kImageQuality = 95;

void Validate(const ExportOptions& options) {
  if (options.out.empty()) Fail<UsageError>("name a folder to export to");
  for (const float confidence : {options.min_confidence, options.ignore_below.value_or(0)}) {
    if (!(confidence >= 0 && confidence <= 1)) Fail<UsageError>("a confidence is from 0 to 1, not {}", confidence);
  }
  const auto is_share = [](double share) { return share > 0 && std::isfinite(share); };
  if (options.split.size() == 1 || options.split.size() > kSplitNames.size() ||
      !std::ranges::all_of(options.split, is_share)) {
    Fail<UsageError>("a split is two or three shares above zero, for train, val and test: 80,20 or 70,20,10");
  }
  const bool takes_images = options.format != ExportFormat::kCrops && options.format != ExportFormat::kXmp;
  if (options.images == true && !takes_images) Fail<UsageError>("{} is exported without images", Name(options.format));
  if (!options.split.empty() && options.format == ExportFormat::kXmp) Fail<UsageError>("sidecars cannot be split");
}

std::vector<PhotoId> SelectPhotos(Library& library, const ExportOptions& options, const Monitor& monitor,
                                  std::vector<std::string>& notes) {
  std::vector<PhotoId> ids = options.photos ? *options.photos : ListPhotos(*library.Connect());
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  if (options.query.empty()) return ids;
  const SearchResult result = Search(library, {.text = options.query, .limit = kEveryHit, .partial = false}, monitor);
  notes = result.notes;
  auto hits = result.hits | std::views::transform(&Hit::photo) | std::ranges::to<std::vector>();
  std::ranges::sort(hits);
  std::erase_if(ids, [&](PhotoId id) { return !std::ranges::binary_search(hits, id); });
  return ids;
}

std::optional<Fingerprint> FingerprintIfPerceived(Library& library, const Photo& photo) {
  const std::optional<Perception> perception = GetPerception(library, photo);
  if (!perception) return std::nullopt;
  // The mean appearance tells copies from look-alikes far better than the embedding of what the picture means.
  std::vector<float> appearance(perception->appearance.columns());
  for (int region = 0; region < perception->appearance.rows(); ++region) {
    AddScaled(appearance, perception->regions[region].extent.area, perception->appearance.Row(region));
  }
  return FingerprintOf(appearance);
}

// One file, or one imported name, on its way out.
struct Item {
  PhotoId id{};
  std::string path;
  std::string stem;
  int split = 0;
  std::string problem;  // Why it is left out.
};

class Exporter {
 public:
  Exporter(Library& library, const ExportOptions& options, const Monitor& monitor)
      : library_(library),
        options_(options),
        monitor_(monitor),
        traits_(TraitsOf(options.format)),
        classes_(options, LibraryLexicon(library)),
        shares_(options.split),
        folder_(std::filesystem::absolute(options.out).lexically_normal(), traits_.name,
                options.format != ExportFormat::kXmp) {
    if (shares_.empty() && traits_.name.starts_with("yolo")) shares_ = {80, 20};
    plan_.images = options.images.value_or(traits_.is_dataset);
    plan_.marks_ignored = options.format == ExportFormat::kPng && options.ignore_below;
    plan_.background = classes_.background();
    plan_.splits.assign(kSplitNames.begin(), kSplitNames.begin() + shares_.size());
    if (plan_.splits.empty()) plan_.splits.emplace_back();
  }

  ExportReport Run() {
    Survey(SelectPhotos(library_, options_, monitor_, report_.notes));
    NameItems();
    if (!shares_.empty()) SplitItems();
    const std::unique_ptr<FormatWriter> writer = MakeWriter(options_.format, folder_, plan_);
    WriteItems(*writer);
    writer->Finish();
    Summarise();
    folder_.Commit();
    return std::move(report_);
  }

 private:
  // Calls visit(place, photo, scene) on all threads, and after(first, count) as each batch ends.
  template <typename Visit, typename After>
  void ForEachPhoto(std::string_view stage, std::size_t count, const std::function<PhotoId(std::size_t)>& id_of,
                    Visit visit, After after) {
    const auto store = library_.Connect();
    for (std::size_t first = 0; first < count; first += kPhotosAtOnce) {
      monitor_.Report(stage, first, count);
      std::vector<std::pair<std::optional<Photo>, Scene>> batch(std::min(kPhotosAtOnce, count - first));
      {
        const Snapshot snapshot(*store);
        for (std::size_t i = 0; i < batch.size(); ++i) {
          batch[i].first = LoadPhoto(*store, id_of(first + i));
          if (batch[i].first) batch[i].second = LoadScene(*store, *batch[i].first);
        }
      }
      ParallelFor(batch.size(), [&](std::size_t i) {
        monitor_.ThrowIfStopping();
        if (batch[i].first) visit(first + i, *batch[i].first, batch[i].second);
      });
      after(first, batch.size());
    }
  }

  // Finds the files and the words.
  void Survey(const std::vector<PhotoId>& ids) {
    std::map<std::string, ExportClasses::Usage> words;
    std::mutex mutex;
    const auto visit = [&](std::size_t, const Photo& photo, const Scene& scene) {
      const std::scoped_lock lock(mutex);
      for (const std::string& path : std::span(photo.paths).first(traits_.every_path ? photo.paths.size() : 1)) {
        std::error_code gone;
        if (path == photo.path() || std::filesystem::exists(path, gone)) items_.push_back({photo.id, path});
      }
      for (const KeywordOutcome& keyword : scene.keywords) words[keyword.word];
      for (const Object& object : scene.objects) {
        ExportClasses::Usage& usage = words[object.word];
        for (const std::string& alias : object.aliases) words[alias];
        usage.objects += IsEligible(object, scene, options_) && object.confidence >= options_.min_confidence ? 1 : 0;
        const auto id = object.label && *object.label < photo.labels.size() ? photo.labels[*object.label].category_id
                                                                            : std::nullopt;
        if (id) usage.imported_id = std::min(*id, usage.imported_id.value_or(*id));
      }
    };
    ForEachPhoto("Choosing", ids.size(), [&](std::size_t i) { return ids[i]; }, visit, [](std::size_t, std::size_t) {});
    std::ranges::sort(items_, {}, &Item::path);
    classes_.Learn(words);
    plan_.classes = classes_.classes();
  }

  void NameItems() {
    const auto paths = items_ | std::views::transform(&Item::path) | std::ranges::to<std::vector>();
    std::vector<std::string> stems = ExportStems(paths, ListFolders(*library_.Connect()), options_.format);
    for (std::size_t i = 0; i < items_.size(); ++i) items_[i].stem = std::move(stems[i]);
  }

  // Only the photos that will be written count towards the shares.
  void SplitItems() {
    std::vector<SplitItem> all(items_.size());
    const auto visit = [&](std::size_t i, const Photo& photo, const Scene& scene) {
      items_[i].problem = ProblemOf(photo, scene, ChooseObjects(scene, classes_, options_));
      all[i].identity = photo.hash.value_or(HashBytes(photo.path()));
      if (items_[i].problem.empty()) all[i].fingerprint = FingerprintIfPerceived(library_, photo);
    };
    ForEachPhoto(
        "Splitting", items_.size(), [&](std::size_t i) { return items_[i].id; }, visit,
        [](std::size_t, std::size_t) {});
    std::vector<SplitItem> kept;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (items_[i].problem.empty()) kept.push_back(all[i]);
    }
    const std::vector<int> splits = AssignSplits(kept, shares_, options_.seed);
    auto next = splits.begin();
    for (Item& item : items_) item.split = item.problem.empty() ? *next++ : 0;
  }

  std::string ProblemOf(const Photo& photo, const Scene& scene, const ObjectChoice& choice) const {
    const bool is_waiting = photo.has_file && !(photo.hash && HasPerception(*library_.Connect(), *photo.hash));
    if (is_waiting && scene.objects.empty()) return "it is not perceived yet";
    if (traits_.needs_file && !photo.has_file) return "its file is not in the library";
    if (NeedsFile(photo) && !ReachableFile(photo)) return "its file is offline";
    if (traits_.needs_frame && !photo.size_known && photo.size != kNominalSize) return "its size is unknown";
    if (!traits_.is_dataset || options_.keep_incomplete) return {};
    if (!choice.unlocated.empty()) return Format("its keyword \"{}\" was not located", choice.unlocated);
    if (!choice.too_uncertain.empty())
      return Format("its \"{}\" is below the confidence asked for", choice.too_uncertain);
    return {};
  }

  bool NeedsFile(const Photo& photo) const { return photo.has_file && (traits_.needs_file || plan_.images); }

  void WriteItems(FormatWriter& writer) {
    std::vector<std::optional<ExportedPhoto>> batch(kPhotosAtOnce);
    const auto visit = [&](std::size_t i, const Photo& photo, const Scene& scene) {
      batch[i % kPhotosAtOnce] = WriteItem(items_[i], photo, scene, writer);
    };
    report_.split.resize(shares_.size());
    ForEachPhoto(
        "Exporting", items_.size(), [&](std::size_t i) { return items_[i].id; }, visit,
        [&](std::size_t first, std::size_t count) {
          for (std::size_t i = 0; i < count; ++i) {
            Item& item = items_[first + i];
            const std::optional<ExportedPhoto> photo = std::exchange(batch[i], std::nullopt);
            if (!photo && item.problem.empty()) item.problem = "it has left the library";
            if (!photo) continue;
            writer.ListPhoto(*photo);
            ++report_.photos;
            report_.objects += photo->objects.size();
            report_.negatives += photo->objects.empty() ? 1 : 0;
            unsized_ += photo->size_known ? 0 : 1;
            if (!shares_.empty()) ++report_.split[item.split];
          }
        });
  }

  std::optional<ExportedPhoto> WriteItem(Item& item, const Photo& photo, const Scene& scene,
                                         const FormatWriter& writer) {
    const ObjectChoice choice = ChooseObjects(scene, classes_, options_);
    if (item.problem.empty()) item.problem = ProblemOf(photo, scene, choice);
    if (!item.problem.empty()) return std::nullopt;
    // With a class for the background, what is not known to be background must be marked.
    const bool marks = options_.format == ExportFormat::kPng && (plan_.marks_ignored || plan_.background);
    ExportedPhoto exported{.stem = item.stem,
                           .extension = item.path.substr(PhotoStem(item.path).size()),
                           .path = item.path,
                           .split = plan_.splits[item.split],
                           .size = photo.size,
                           .size_known = photo.size_known,
                           .mask_size = traits_.mask_side == 0 ? Size{} : FitWithin(photo.size, traits_.mask_side),
                           .incomplete = marks && !options_.keep_incomplete && !choice.unlocated.empty(),
                           .metadata = photo.metadata};
    DescribeChoice(photo, scene, exported.mask_size.empty() ? Grid<RegionIndex>() : GetRegionMap(library_, photo),
                   choice, classes_, marks ? std::optional(options_.ignore_below.value_or(0)) : std::nullopt, exported);
    std::string converted;
    try {
      if (NeedsFile(photo)) converted = OpenFile(photo, exported);
    } catch (const Error& error) {
      item.problem = error.what();
      return std::nullopt;
    }
    if (plan_.images && exported.picture) {
      folder_.Write(writer.ImageName(exported), converted.empty() ? exported.picture->bytes() : converted);
    }
    without_image_ += plan_.images && !exported.picture ? 1 : 0;
    writer.WritePhoto(exported);
    exported.picture.reset();
    return exported;
  }

  // Returns an upright JPEG of a picture that training code could not read as it is, or might read on its side.
  std::string OpenFile(const Photo& photo, ExportedPhoto& exported) const {
    const Path file = ReachableFile(photo).value_or(photo.path());
    if (options_.format == ExportFormat::kXmp) {
      exported.orientation = ReadHeader(FoundFile{.path = file}).orientation;
      return {};
    }
    if (options_.format == ExportFormat::kCrops && exported.objects.empty()) return {};
    const Picture& picture = exported.picture.emplace(Picture::Read(file));
    if (photo.hash && picture.hash() != photo.hash) Fail("its file has changed since it was indexed");
    if (!plan_.images) return {};
    exported.extension = picture.IsPlain() && picture.bytes().starts_with("\x89PNG") ? ".png" : ".jpg";
    return picture.IsPlain() ? "" : EncodeJpeg(picture.Decode(INT_MAX), kImageQuality);
  }

  void Summarise() {
    report_.out = folder_.path();
    for (const ExportedClass& item : plan_.classes) report_.classes.push_back(item.name);
    bool is_renamed = false;
    for (const Item& item : items_) {
      if (!item.problem.empty()) report_.left_out.push_back({item.id, item.path, item.problem});
      is_renamed |= !PhotoStem(item.path).ends_with(item.stem) && !item.path.ends_with(item.stem);
    }
    if (options_.format != ExportFormat::kCsv && (is_renamed || !report_.left_out.empty())) WriteListing();
    const auto note = [&](std::size_t count, std::string_view text) {
      if (count > 0) report_.notes.push_back(Format("{}: {}.", text, count));
    };
    note(without_image_, "Photos known only from imported labels, which have no image");
    note(unsized_, "Photos whose width and height are not known");
    for (std::size_t i = 0; i < report_.split.size() && report_.photos > 0; ++i) {
      if (report_.split[i] == 0)
        report_.notes.push_back(Format("Too few photos differ from each other to fill {}.", kSplitNames[i]));
    }
  }

  void WriteListing() {
    std::string rows = "file,exported_as,split,left_out_because\n";
    for (const Item& item : items_) {
      const bool kept = item.problem.empty();
      rows += CsvRow(std::array{item.path, kept ? item.stem : "", kept ? plan_.splits[item.split] : "", item.problem});
    }
    report_.listing = folder_.path() / Format("photos-{}.csv", traits_.name);
    folder_.Write(report_.listing.filename(), rows);
  }

  Library& library_;
  const ExportOptions& options_;
  const Monitor& monitor_;
  const FormatTraits& traits_;
  ExportClasses classes_;
  std::vector<double> shares_;
  ExportFolder folder_;
  DatasetPlan plan_;
  std::vector<Item> items_;
  ExportReport report_;
  std::atomic<std::size_t> without_image_ = 0;
  std::size_t unsized_ = 0;
};

}  // namespace

ExportReport Export(Library& library, const ExportOptions& options, const Monitor& monitor) {
  Validate(options);
  return Exporter(library, options, monitor).Run();
}

Json ToJson(const ExportReport& report) {
  Json split = Json::object();
  for (std::size_t i = 0; i < report.split.size(); ++i) split[kSplitNames[i]] = report.split[i];
  Json left_out = Json::array();
  for (const LeftOutPhoto& photo : report.left_out) {
    left_out.push_back({{"id", std::to_underlying(photo.photo)}, {"path", photo.path}, {"reason", photo.reason}});
  }
  return {{"out", report.out.string()},    {"photos", report.photos},   {"objects", report.objects},
          {"negatives", report.negatives}, {"classes", report.classes}, {"split", split},
          {"left_out", left_out},          {"notes", report.notes}};
}

}  // namespace wherein
