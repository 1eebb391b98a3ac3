#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wherein/search/document.h"
#include "wherein/search/plan.h"

namespace wherein {

// A part of a photo: an object of its scene, or some of its coded regions.
struct Patch {
  std::optional<std::uint32_t> object;
  std::uint64_t rows = 0;  // A bit for each of DocumentView::regions.
  Cells cells = 0;
};

// What one photo's embeddings say about words and adjectives that the index has no entries for.
class Sight {
 public:
  virtual ~Sight() = default;

  // The lead of each coded region. An estimate errs by `hope` standard errors towards a hit.
  virtual void Leads(const Probe& probe, float hope, std::span<float> leads) const = 0;
  virtual float WholePhoto(const Probe& probe, float hope) const = 0;
  // The probability that a patch, taken for `word`, has an attribute.
  virtual float Has(const WantedQuality& quality, const std::string& word, const Patch& patch) const = 0;
};

// From the codes in the index: rough, and quick enough for every photo.
class CodedSight : public Sight {
 public:
  void Look(const DocumentView& view, std::span<const RegionCode> codes) {
    regions_ = view.regions;
    codes_ = codes;
  }

  void Leads(const Probe& probe, float hope, std::span<float> leads) const override;
  float WholePhoto(const Probe& probe, float hope) const override;
  float Has(const WantedQuality& quality, const std::string& word, const Patch& patch) const override;

 private:
  struct Contrast {
    const WantedQuality* quality;
    Probe phrase;
    Probe noun;
  };

  std::span<const RegionRow> regions_;
  std::span<const RegionCode> codes_;
  mutable std::vector<Contrast> contrasts_;
};

// What the store holds of a perceived photo.
struct Pixels {
  Perception perception;
  Scene scene;
};

class ExactSight : public Sight {
 public:
  ExactSight(const DocumentView& view, std::span<const RegionCode> codes, const Pixels& pixels, const Lexicon& lexicon)
      : regions_(view.regions), codes_(codes), pixels_(pixels), lexicon_(lexicon) {}

  // False if the photo has been perceived again since it was indexed.
  bool Fits() const;

  void Leads(const Probe& probe, float hope, std::span<float> leads) const override;
  float WholePhoto(const Probe& probe, float hope) const override;
  float Has(const WantedQuality& quality, const std::string& word, const Patch& patch) const override;

 private:
  std::span<const RegionRow> regions_;
  std::span<const RegionCode> codes_;
  const Pixels& pixels_;
  const Lexicon& lexicon_;
};

}  // namespace wherein
