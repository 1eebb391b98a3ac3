#include "wherein/library/align_state.h"

#include "wherein/alignment/claims.h"
#include "wherein/library/align.h"
#include "wherein/library/library.h"
#include "wherein/library/vocabulary.h"
#include "wherein/model/perception_codec.h"
#include "wherein/store/perceptions.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"
#include "wherein/store/state.h"

namespace wherein {
namespace {

// These two are the user's, so their encodings are part of the library's format.
constexpr std::string_view kOptionsKey = "alignment/options";
constexpr std::string_view kCalibrationKey = "alignment/calibration";

// The senses of a word are worth loading the text network for only if it is someone's keyword, and then
// PrepareWords has stored them.
WordEmbedder EmbedderOf(Library& library) {
  return [&library](std::span<const std::string> texts) {
    Matrix rows = WordEmbeddings(library, texts.first(1));
    for (const std::string& sense : texts.subspan(1)) {
      if (const auto known = KnownEmbedding(library, sense)) rows.AppendRow(*known);
    }
    return rows;
  };
}

// In the order that they are stored. Add new ones at the end.
template <typename Options>
auto SwitchesOf(Options& options) {
  return std::array{&options.collection, &options.exclusion,      &options.context,
                    &options.adjectives, &options.something_else, &options.guesses};
}

}  // namespace

Aligner::Parts::Parts(Library& library, AlignmentOptions options, Parameters parameters)
    : glossary(LibraryLexicon(library), EmbedderOf(library)), options(options), parameters(std::move(parameters)) {}

AlignmentOptions StoredAlignmentOptions(Library& library) {
  AlignmentOptions options;
  const std::optional<std::string> stored = LoadState(*library.Connect(), kOptionsKey);
  if (!stored) return options;
  ByteReader reader(*stored);
  options.fusion = reader.Get<Fusion>();
  options.pooling = reader.Get<Pooling>();
  for (bool* on : SwitchesOf(options)) {
    if (!reader.done()) *on = reader.GetCount() != 0;
  }
  return options;
}

void SetAlignmentOptions(Library& library, const AlignmentOptions& options) {
  if (options == StoredAlignmentOptions(library)) return;
  ByteWriter writer;
  writer.Put(options.fusion);
  writer.Put(options.pooling);
  for (const bool* on : SwitchesOf(options)) writer.PutCount(*on ? 1 : 0);
  const auto store = library.Connect();
  Transaction transaction(*store);
  options == AlignmentOptions() ? RemoveState(*store, kOptionsKey) : SaveState(*store, kOptionsKey, writer.Finish());
  MarkPerceivedPhotosStale(*store);
  transaction.Commit();
}

Parameters LibraryParameters(Store& store) {
  Parameters parameters = ShippedParameters();
  if (const std::optional<std::string> stored = LoadState(store, kCalibrationKey)) {
    ByteReader reader(*stored);
    parameters.calibration = ReadCalibration(reader);
  }
  return parameters;
}

void SaveCalibration(Store& store, const std::optional<Calibration>& calibration) {
  Transaction transaction(store);
  if (calibration) {
    ByteWriter writer;
    Write(writer, *calibration);
    SaveState(store, kCalibrationKey, writer.Finish());
  } else {
    RemoveState(store, kCalibrationKey);
  }
  MarkPerceivedPhotosStale(store);
  transaction.Commit();
}

void PrepareWords(Library& library, const std::set<std::string>& words, const Monitor& monitor) {
  const Lexicon lexicon = LibraryLexicon(library);
  std::vector<std::string> texts;
  for (const std::string& word : words) texts.append_range(TextsToEmbed(lexicon, word));
  WordEmbeddings(library, texts, monitor);
}

void CollectWords(const Photo& photo, std::set<std::string>& words) {
  words.insert_range(SpokenWords(photo.metadata));
  for (const Label& label : photo.labels) words.insert(label.word);
}

void ForEachPerceivedPhoto(Store& store, const std::function<void(const Photo&)>& visit) {
  const Snapshot snapshot(store);
  for (const PerceivedPhoto& perceived : ListPerceivedPhotos(store)) {
    if (const std::optional<Photo> photo = LoadPhoto(store, perceived.id)) visit(*photo);
  }
}

std::optional<SeenPhoto> LoadSeenPhoto(Library& library, PhotoId id) {
  const auto store = library.Connect();
  std::optional<Photo> photo = LoadPhoto(*store, id);
  const auto encoded = photo && photo->hash ? LoadEncodedPerception(*store, *photo->hash) : std::nullopt;
  if (!encoded) return std::nullopt;
  try {
    return SeenPhoto{std::move(*photo), DecodePerception(*encoded)};
  } catch (const DamagedError&) {
    return std::nullopt;  // Refreshing the photo reports it.
  }
}

}  // namespace wherein
