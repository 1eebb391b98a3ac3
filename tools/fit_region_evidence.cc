// Fits what search/region_codes.cc needs, from a library whose keywords name everything that its photos show:
//
//     fit_region_evidence LIBRARY > src/wherein/search/usual_meaning.txt
//
// It prints the mean region embedding, and remarks the logistic fit of a keyword's presence to its best lead.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

#include "wherein/library/photos.h"
#include "wherein/library/vocabulary.h"
#include "wherein/search/region_codes.h"
#include "wherein/store/photos.h"

namespace wherein {
namespace {

struct Trial {
  float lead = 0;
  bool present = false;
};

// Leads below this are all absent, and would only flatten the curve where it matters.
constexpr float kLowestFitted = -5;

void FitLogistic(const std::vector<Trial>& trials) {
  double slope = 1;
  double even = 0;
  for (int round = 0; round < 2000; ++round) {
    double slope_step = 0;
    double even_step = 0;
    for (const Trial& trial : trials) {
      const double error = (trial.present ? 1 : 0) - 1 / (1 + std::exp(-slope * (trial.lead - even)));
      slope_step += error * (trial.lead - even);
      even_step -= error * slope;
    }
    slope += 0.3 * slope_step / trials.size();
    even += 0.3 * even_step / trials.size();
  }
  std::cerr << Format("kLeadSlope = {:.2f}, kEvenLead = {:.2f}, kLeastLead = {:.2f}\n", slope, even,
                      even + std::log(0.3 / 0.7) / slope);
}

void Fit(Library& library) {
  std::vector<Photo> photos;
  std::map<std::string, Probe> probes;
  for (const PerceivedPhoto& perceived : ListPerceivedPhotos(*library.Connect())) {
    for (const std::string& word : photos.emplace_back(GetPhoto(library, perceived.id)).metadata.keywords) {
      if (!probes.contains(word)) probes.emplace(word, Probe(WordEmbeddings(library, {&word, 1}).Row(0)));
    }
  }
  std::vector<float> sum(kEmbeddingSize);
  int regions = 0;
  std::vector<Trial> trials;
  for (const Photo& photo : photos) {
    const Perception perception = GetPerception(library, photo).value();
    const std::vector<RegionCode> codes = CodeRegions(perception.meaning);
    for (int r = 0; r < perception.meaning.rows(); ++r, ++regions) AddScaled(sum, 1, perception.meaning.Row(r));
    for (const auto& [word, probe] : probes) {
      float best = kLowestFitted;
      for (int r = 0; r < perception.meaning.rows(); ++r) {
        best = std::max(best,
                        Lead(probe.Product(perception.meaning.Row(r)), probe.Product(perception.embedding), codes[r]));
      }
      if (best > kLowestFitted) trials.push_back({best, std::ranges::contains(photo.metadata.keywords, word)});
    }
  }
  FitLogistic(trials);
  std::cout << Format("# The mean of {} regions of {} photos, by tools/fit_region_evidence.cc.\n", regions,
                      photos.size());
  for (const float value : sum) std::cout << Format("{:.4f}\n", value / regions);
}

}  // namespace
}  // namespace wherein

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: fit_region_evidence LIBRARY > src/wherein/search/usual_meaning.txt\n";
    return 2;
  }
  wherein::Library library({.folder = argv[1], .create = false});
  wherein::Fit(library);
}
