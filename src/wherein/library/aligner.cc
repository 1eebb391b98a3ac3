#include "wherein/library/aligner.h"

#include <algorithm>
#include <mutex>
#include <ranges>

#include "wherein/alignment/apply.h"
#include "wherein/library/align.h"
#include "wherein/library/align_state.h"
#include "wherein/library/library.h"
#include "wherein/scene/attributes.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"
#include "wherein/store/state.h"
#include "wherein/store/words.h"

namespace wherein {
namespace {

constexpr std::string_view kModelKey = "alignment/model";
// The hashes of the model and of what it was fitted with, which are quick to read.
constexpr std::string_view kStampKey = "alignment/stamp";
constexpr std::string_view kRecipeKey = "alignment/recipe";
// Raise it when the model's encoding or meaning changes. A stored model is then fitted again.
constexpr int kModelVersion = 2;

// Once this share of the library has changed, its background sample is out of date.
constexpr double kChangesToFitAfresh = 0.2;
// So that a small change takes seconds, it aligns at most this many other photos again.
constexpr std::size_t kMostAffected = 2'000;

struct CachedAligner {
  std::mutex mutex;
  std::string stamp;
  std::vector<WordSetting> settings;
  std::optional<Aligner> aligner;
};

std::string RecipeOf(const AlignmentOptions& options, const Parameters& parameters) {
  ByteWriter writer;
  writer.Put(kModelVersion);
  writer.Put(options);
  return ToHex(HashBytes(EncodeParameters(parameters), HashBytes(writer.Finish())));
}

// Unset if there is none, if it is damaged, or if it was fitted in another way.
std::optional<Collection> LoadCollection(Store& store, const std::string& recipe) {
  const Snapshot snapshot(store);
  try {
    return LoadState(store, kRecipeKey) == recipe ? LoadState(store, kModelKey).transform(DecodeCollection)
                                                  : std::nullopt;
  } catch (const DamagedError&) {
    return std::nullopt;
  }
}

// The photos that have the words, rarest words first, since they learn most from one photo. In a small library, all.
std::vector<PhotoId> AffectedPhotos(const Census& census, std::span<const std::string> words, const Monitor& monitor) {
  std::vector<std::span<const Census::Entry>> lists;
  for (const std::string& word : words) {
    if (const auto found = census.words().find(word); found != census.words().end()) lists.emplace_back(found->second);
  }
  std::ranges::sort(lists, {}, &std::span<const Census::Entry>::size);
  if (words.empty()) return {};
  if (census.photos().size() <= kMostAffected) {
    lists = {census.photos()};
  } else {
    monitor.Remark("Photos with the same rare words were aligned again; `wherein index --realign` does them all.");
  }
  return {std::from_range,
          lists | std::views::join | std::views::take(kMostAffected) | std::views::transform(&Census::Entry::id)};
}

}  // namespace

Scene Aligner::Apply(const Photo& photo, const Perception& perception) const {
  Scene scene = Align(photo, perception, parts_->model()).scene;
  DescribeObjects(scene, perception, parts_->glossary.lexicon());
  return scene;
}

Aligner PrepareAligner(Library& library, std::span<const PhotoId> changed, bool realign, const Monitor& monitor) {
  const auto store = library.Connect();
  std::set<std::string> new_words;
  {
    const Snapshot snapshot(*store);
    for (const PhotoId id : changed) {
      if (const std::optional<Photo> photo = LoadPhoto(*store, id)) CollectWords(*photo, new_words);
    }
  }
  PrepareWords(library, new_words, monitor);

  const auto parts =
      std::make_shared<Aligner::Parts>(library, StoredAlignmentOptions(library), LibraryParameters(*store));
  Census census(parts->glossary.lexicon());
  ForEachPerceivedPhoto(*store, [&](const Photo& photo) { census.Add(photo); });
  const FitSource source{census, [&](PhotoId id) { return LoadSeenPhoto(library, id); }, parts->glossary,
                         parts->parameters, parts->options};

  const std::string recipe = RecipeOf(parts->options, parts->parameters);
  std::optional<Collection> collection = realign ? std::nullopt : LoadCollection(*store, recipe);
  const bool first_words =
      collection && collection->whitening.empty() && !new_words.empty() && parts->options.collection;
  const bool afresh =
      !collection || first_words || collection->changes + changed.size() >= kChangesToFitAfresh * collection->photos;
  std::vector<PhotoId> affected;
  if (afresh) {
    collection = FitCollection(source, monitor);
  } else {
    affected = AffectedPhotos(census, RefitCollection(*collection, changed, source, monitor), monitor);
  }

  // What is used is what was stored, so that a photo gets the same scene now and later.
  const std::string encoded = EncodeCollection(*std::exchange(collection, std::nullopt));
  parts->collection = DecodeCollection(encoded);
  Transaction transaction(*store);
  SaveState(*store, kModelKey, encoded);
  SaveState(*store, kRecipeKey, recipe);
  SaveState(*store, kStampKey, ToHex(HashBytes(encoded)));
  if (afresh) MarkPerceivedPhotosStale(*store);
  for (const PhotoId id : affected) MarkStale(*store, id);
  transaction.Commit();
  return Aligner(parts);
}

Aligner StoredAligner(Library& library) {
  const auto store = library.Connect();
  const AlignmentOptions options = StoredAlignmentOptions(library);
  Parameters parameters = LibraryParameters(*store);
  const std::string recipe = RecipeOf(options, parameters);
  const std::string stamp = recipe + LoadState(*store, kStampKey).value_or("");
  std::vector<WordSetting> settings = LoadWordSettings(*store);

  auto& cached = library.Cache<CachedAligner>();
  const std::scoped_lock lock(cached.mutex);
  if (!cached.aligner || cached.stamp != stamp || cached.settings != settings) {
    const auto parts = std::make_shared<Aligner::Parts>(library, options, std::move(parameters));
    parts->collection = LoadCollection(*store, recipe).value_or(Collection());
    cached.aligner = Aligner(parts);
    cached.stamp = stamp;
    cached.settings = std::move(settings);
  }
  return *cached.aligner;
}

Scene AlignAlone(Library& library, const Photo& photo, const Perception& perception, const Monitor& monitor) {
  std::set<std::string> words;
  CollectWords(photo, words);
  PrepareWords(library, words, monitor);
  return Aligner(std::make_shared<Aligner::Parts>(library, StoredAlignmentOptions(library),
                                                  LibraryParameters(*library.Connect())))
      .Apply(photo, perception);
}

}  // namespace wherein
