#pragma once

#include <map>
#include <ranges>
#include <set>

#include "wherein/alignment/recall.h"
#include "wherein/evaluation/alignment_trial.h"
#include "wherein/lexicon/everyday.h"

namespace wherein {

// A ridge regression from appearance for each everyday word of scenery that the sets label often enough. A set that
// does not label a word says nothing about it.
class BackdropTally {
 public:
  void Add(std::span<const JudgedPhoto> photos, bool unjudged_is_else, const Lexicon& lexicon) {
    if (photos.empty()) return;
    const int width = photos.front().perception->appearance.columns();
    Matrix products(width, width);
    std::set<std::string> words;
    for (const JudgedPhoto& photo : photos) {
      Matrix judged = photo.perception->appearance;
      for (int region = 0; region < judged.rows() && !unjudged_is_else; ++region) {
        if (photo.unjudged[region] > photo.pixels[region] / 2) std::ranges::fill(judged.Row(region), 0);
      }
      AddOuterProducts(products, judged, judged);
      for (const auto& [name, pixels] : photo.classes) {
        const std::optional<int> everyday = FindEverydayWord(name);
        if (!everyday || !EverydayWords()[*everyday].scenery) continue;
        const std::string& word = *words.insert(lexicon.Canonical(name)).first;
        Sums& sums = words_.try_emplace(word, Matrix(width, width), Matrix(1, width)).first->second;
        ++sums.photos;
        for (int region = 0; region < judged.rows(); ++region) {
          AddScaled(sums.targets.Row(0), pixels[region] / std::max(photo.pixels[region], 1.0F), judged.Row(region));
        }
      }
    }
    for (const std::string& word : words) AddScaled(words_.at(word).products.values(), 1, products.values());
  }

  void Finish(Parameters& parameters) {
    constexpr int kLeastPhotos = 12;
    // Stiff, so that a look holds beyond the photos that it came from.
    constexpr float kRidge = 10;
    parameters.backdrops.clear();
    parameters.backdrop_looks = {};
    for (auto& [word, sums] : words_) {
      if (sums.photos < kLeastPhotos) continue;
      for (int i = 0; i < sums.products.rows(); ++i) sums.products(i, i) += kRidge;
      parameters.backdrops.push_back(word);
      parameters.backdrop_looks.AppendRow(RowDots(sums.targets, InvertPositive(sums.products)).Row(0));
    }
  }

 private:
  struct Sums {
    Matrix products;  // XᵀX
    Matrix targets;   // Xᵀy
    int photos = 0;
  };
  std::map<std::string, Sums> words_;
};

}  // namespace wherein
