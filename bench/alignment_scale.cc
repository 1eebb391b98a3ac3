// How alignment fares in a large library.
//
//     alignment_scale SOURCE NEW PHOTOS WORDS
//
// Makes the library NEW from the perceptions and keywords of the library SOURCE, repeated under new hashes. Each photo
// also gets three of WORDS made-up words, a few of them common and most rare, whose embeddings are made up too. Then
// it times aligning everything, adding ten photos and making one correction. A photo takes about 40 KB of disk.

#include <sys/resource.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <random>

#include "wherein/lexicon/embeddings.h"
#include "wherein/library/align_state.h"
#include "wherein/library/correct.h"
#include "wherein/library/refresh.h"
#include "wherein/library/vocabulary.h"
#include "wherein/store/files.h"
#include "wherein/store/perceptions.h"
#include "wherein/store/photos.h"
#include "wherein/store/words.h"

namespace wherein {
namespace {

struct Original {
  Photo photo;
  std::string perception;
  std::string version;
};

std::vector<Original> LoadOriginals(Store& store) {
  std::vector<Original> originals;
  for (const PerceivedPhoto& entry : ListPerceivedPhotos(store)) {
    originals.push_back({LoadPhoto(store, entry.id).value(), LoadEncodedPerception(store, entry.hash).value(),
                         StoredPerceptionVersion(store, entry.hash).value()});
  }
  if (originals.empty()) Fail("the source library has no perceived photos");
  return originals;
}

std::string MadeUpWord(int number) { return Format("zq{}", number); }

// The text network would take 75 ms for each, once, which is not what is measured here.
void EmbedMadeUpWords(Library& library, int count) {
  const Matrix like = WordEmbeddings(library, std::vector{MadeUpWord(0)});
  std::mt19937 random(1);
  std::normal_distribution<float> noise(0, 0.01F);
  const auto store = library.Connect();
  Transaction transaction(*store);
  for (int word = 1; word < count; ++word) {
    std::vector<float> embedding(std::from_range, like.Row(0));
    for (float& value : embedding) value += noise(random);
    Normalize(embedding);
    SaveEmbedding(*store, MadeUpWord(word), PackEmbedding(embedding));
  }
  transaction.Commit();
}

PhotoId AddPhotos(Store& store, std::span<const Original> originals, int first, int count, int words) {
  std::mt19937 random(first);
  PhotoId id{};
  for (int start = first; start < first + count; start += 1000) {
    Transaction transaction(store);
    for (int number = start; number < std::min(start + 1000, first + count); ++number) {
      const Original& original = originals[number % originals.size()];
      const Hash hash = HashBytes(std::to_string(number));
      id = AddPhoto(store, original.photo.size);
      SetPhotoHash(store, id, hash);
      SavePerception(store, hash, original.version, original.perception);
      FileRecord file{.path = Format("/made-up/{}.jpg", number),
                      .photo = id,
                      .state = FileState::kRead,
                      .metadata = original.photo.metadata};
      // One word in turn, so that all occur, and two by Zipf's law.
      const auto zipf = [&] {
        return static_cast<int>(std::pow(words, std::uniform_real_distribution<>()(random))) - 1;
      };
      Absorb(file.metadata, {.keywords = {MadeUpWord(number % words), MadeUpWord(zipf()), MadeUpWord(zipf())}});
      SaveFile(store, file);
    }
    transaction.Commit();
  }
  return id;
}

double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void Time(const char* name, int photos, const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  const double cpu_start = CpuSeconds();
  work();
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const double cpu = CpuSeconds() - cpu_start;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%-16s %7.1f s, %7.1f s of CPU, peak memory %ld MB", name, seconds, cpu, usage.ru_maxrss / 1024);
  if (photos > 0) std::printf("; %.2f ms a photo, %.2f ms of CPU", 1000 * seconds / photos, 1000 * cpu / photos);
  std::printf("\n");
  std::fflush(stdout);
}

void Run(const Path& source_folder, const Path& folder, int photos, int words) {
  if (std::filesystem::exists(folder)) Fail("{} exists; name a new folder", folder.string());
  Library source({.folder = source_folder, .create = false});
  const std::vector<Original> originals = LoadOriginals(*source.Connect());
  {
    // Closed again, so that the text network is not held while memory is measured.
    Library made({.folder = folder});
    EmbedMadeUpWords(made, words);
    std::set<std::string> real_words;
    for (const Original& original : originals) CollectWords(original.photo, real_words);
    PrepareWords(made, real_words, {});
    AddPhotos(*made.Connect(), originals, 0, photos, words);
  }
  Library library({.folder = folder});
  Time("align everything", photos, [&] { Refresh(library, {}, true); });
  const PhotoId last = AddPhotos(*library.Connect(), originals, photos, 10, words);
  Time("add ten photos", 0, [&] { Refresh(library); });
  Time("one correction", 0, [&] { Correct(library, {.photo = last, .object = 0, .word = MadeUpWord(1)}); });
}

}  // namespace
}  // namespace wherein

int main(int count, char** arguments) {
  if (count != 5) {
    std::fputs("usage: alignment_scale SOURCE NEW PHOTOS WORDS\n", stderr);
    return 2;
  }
  try {
    wherein::Run(arguments[1], arguments[2], std::stoi(arguments[3]), std::stoi(arguments[4]));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
