#pragma once

// Synthetic photos whose right labels are known.

#include <map>
#include <random>
#include <ranges>
#include <string>
#include <vector>

#include "wherein/alignment/apply.h"
#include "wherein/alignment/fit.h"
#include "wherein/lexicon/embeddings.h"
#include "wherein/lexicon/everyday.h"
#include "wherein/model/detectors.h"

namespace wherein {

inline std::vector<float> RandomDirection(std::string_view seed, int size) {
  std::mt19937 random(HashBytes(seed).low);
  std::vector<float> direction(size);
  for (float& value : direction) value = static_cast<float>(random() % 2001) - 1000;
  Normalize(direction);
  return direction;
}

// Stands in for the text network: a word that is not shipped matches nothing.
inline Matrix EmbedOffline(std::span<const std::string> texts) {
  const Lexicon lexicon;
  const WordProfile profile = lexicon.Profile(texts.front());
  auto known = ShippedEmbedding(lexicon.TextToEmbed(texts.front()));
  if (const auto place = FindEverydayWord(profile.noun); place && !known) {
    known.emplace(std::from_range, EverydayEmbeddings().Row(*place));
  }
  std::vector<float> unknown = RandomDirection(texts.front(), kEmbeddingSize);
  for (int row = 0; row < EverydayEmbeddings().rows() && !known; ++row) {
    AddScaled(unknown, 3.0F / EverydayEmbeddings().rows(), EverydayEmbeddings().Row(row));
  }
  Normalize(unknown);
  Matrix rows;
  rows.AppendRow(known.value_or(unknown));
  return rows;
}

// A photo drawn as rows of letters, each a region. `legend` gives each letter's everyday word.
class SketchedPhoto : public SeenPhoto {
 public:
  SketchedPhoto(int number, const std::vector<std::string>& rows, const std::map<char, std::string>& legend,
                std::vector<std::string> keywords)
      : letters_(std::from_range, rows | std::views::join) {
    constexpr int kCell = 8;
    const Size size{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
    const std::string name = std::to_string(number);
    photo = {.id = static_cast<PhotoId>(number), .paths = {name}, .hash = HashBytes(name), .size = {640, 480}};
    photo.metadata.keywords = std::move(keywords);
    perception.region_map = Grid<RegionIndex>({size.width * kCell, size.height * kCell});
    for (int y = 0; y < size.height * kCell; ++y) {
      for (int x = 0; x < size.width * kCell; ++x) perception.region_map(x, y) = y / kCell * size.width + x / kCell;
    }
    perception.embedding.resize(kEmbeddingSize);
    for (int region = 0; region < size.Count(); ++region) {
      const int row = region / size.width;
      const float x = region % size.width;
      const float y = row;
      perception.regions.push_back({Extent::Of(ToFractions({x, y, x + 1, y + 1}, size))});
      Describe(legend.at(letters_[region]), Format("{} {}", number, region));
    }
    Normalize(perception.embedding);
  }

  std::vector<RegionIndex> RegionsOf(std::string_view letters) const {
    std::vector<RegionIndex> regions;
    for (std::size_t region = 0; region < letters_.size(); ++region) {
      if (letters.contains(letters_[region])) regions.push_back(region);
    }
    return regions;
  }

  Box BoxOf(char letter) const {
    Box box;
    for (const RegionIndex region : RegionsOf({&letter, 1})) box = Union(box, perception.regions[region].extent.box);
    return box;
  }

  SketchedPhoto& Detect(char letter, std::string_view detector) {
    for (const RegionIndex region : RegionsOf({&letter, 1}))
      perception.regions[region].detection = perception.detections.size();
    const auto place = std::ranges::find(DetectorNames(), detector) - DetectorNames().begin();
    perception.detections.push_back({static_cast<std::uint8_t>(place), 0.99F, BoxOf(letter)});
    return *this;
  }

  SketchedPhoto& Paint(char letter, Rgb colour) {
    for (const RegionIndex region : RegionsOf({&letter, 1})) perception.regions[region].colours[0] = {colour, 255};
    return *this;
  }

 private:
  // In about the proportions that real regions have.
  void Describe(const std::string& word, const std::string& seed) {
    std::vector<float> meaning = ShippedParameters().mean_meaning;
    const Matrix& everyday = EverydayEmbeddings();
    AddScaled(meaning, 0.3F, everyday.Row(FindEverydayWord(word).value()));
    AddScaled(meaning, -0.2F, EmbedOffline(std::vector<std::string>{"qqq"}).Row(0));
    AddScaled(meaning, 0.4F, RandomDirection(seed, kEmbeddingSize));
    Normalize(meaning);
    perception.meaning.AppendRow(meaning);
    AddScaled(perception.embedding, 1, meaning);

    constexpr int kAppearanceSize = 64;
    std::vector<float> appearance = RandomDirection(word, kAppearanceSize);
    AddScaled(appearance, 0.6F, RandomDirection(seed, kAppearanceSize));
    Normalize(appearance);
    perception.appearance.AppendRow(appearance);
  }

  std::string letters_;
};

// A library in memory.
struct SketchedLibrary {
  explicit SketchedLibrary(std::span<const WordSetting> settings = {}) : glossary(Lexicon(settings), EmbedOffline) {}

  template <typename Use>
  auto WithSource(Use use) const {
    Census census(glossary.lexicon());
    for (const SketchedPhoto& sketch : photos) census.Add(sketch.photo);
    const auto load = [&](PhotoId id) -> std::optional<SeenPhoto> {
      return *std::ranges::find(photos, id, [](const SeenPhoto& seen) { return seen.photo.id; });
    };
    return use(FitSource{census, load, glossary, ShippedParameters(), options});
  }

  void Fit() {
    collection = WithSource([](const FitSource& source) { return FitCollection(source); });
  }

  Scene SceneOf(const SeenPhoto& seen) const {
    return Align(seen.photo, seen.perception, {glossary, ShippedParameters(), collection, options}).scene;
  }

  Glossary glossary;
  AlignmentOptions options;
  std::vector<SketchedPhoto> photos;
  Collection collection;
};

inline std::vector<RegionIndex> RegionsNamed(const Scene& scene, std::string_view word) {
  std::vector<RegionIndex> regions;
  for (const Object& object : scene.objects) {
    if (object.word == word) regions.append_range(object.regions);
  }
  std::ranges::sort(regions);
  return regions;
}

inline KeywordState StateOf(const Scene& scene, std::string_view word) {
  const auto found = std::ranges::find(scene.keywords, word, &KeywordOutcome::word);
  Check(found != scene.keywords.end(), "an outcome for every keyword");
  return found->state;
}

}  // namespace wherein
