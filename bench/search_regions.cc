// Search by region embeddings, for words that are nobody's keyword: search_regions PHOTOS LIBRARY...
//
// The libraries' photos are indexed with no labels. Recall@100 compares search with judging every photo by its stored
// embeddings. For the times they are repeated to PHOTOS, and each shortlisted photo's perception is decoded as it
// would be from the store. The words' embeddings are at hand, so the text network's time is not included.

#include <algorithm>
#include <chrono>
#include <iostream>

#include "wherein/lexicon/everyday.h"
#include "wherein/library/library.h"
#include "wherein/model/perception_codec.h"
#include "wherein/search/gatherer.h"
#include "wherein/search/retrieval.h"
#include "wherein/search/top_photos.h"
#include "wherein/store/perceptions.h"
#include "wherein/store/photos.h"

namespace wherein {
namespace {

constexpr std::size_t kDepth = 100;
constexpr std::size_t kBatch = 5000;

Query QueryFor(const EverydayWord& word) { return {{{{std::string(word.word)}}}}; }

SearchIndex Repeat(const Path& folder, std::vector<Document>& documents, std::size_t photos) {
  SearchIndex index;
  SegmentBuilder builder;
  for (std::size_t id = 0; id < photos; ++id) {
    Document& document = documents[id % documents.size()];
    document.row.id = static_cast<PhotoId>(id);
    builder.Add(document);
    if (builder.size() < kBatch && id + 1 < photos) continue;
    index = ChangeIndex(folder, index, std::exchange(builder, {}), {});
  }
  return index;
}

std::vector<RankedPhoto> FullScan(const Segment& segment, const Plan& plan, std::span<const Pixels> pixels) {
  const Lexicon lexicon;
  Gatherer gatherer(plan, segment);
  Matcher matcher(plan.query);
  TopPhotos top(kDepth, Tier::kLacking);
  for (std::uint32_t document = 0; document < segment.size(); ++document) {
    const DocumentView view = segment.View(document);
    const ExactSight sight(view, segment.Codes(*view.row), pixels[document], lexicon);
    if (const auto placement = matcher.Match(gatherer.Gather(view, &sight), {})) top.Offer({*placement, view.row->id});
  }
  return top.Finish();
}

void Run(std::size_t photos, std::span<char*> libraries) {
  std::vector<std::string> encoded;
  std::vector<Pixels> pixels;
  std::vector<Document> documents;
  for (const char* folder : libraries) {
    Library library({.folder = folder, .create = false});
    for (const PerceivedPhoto& photo : ListPerceivedPhotos(*library.Connect())) {
      encoded.push_back(LoadEncodedPerception(*library.Connect(), photo.hash).value());
      Perception& perception = pixels.emplace_back(DecodePerception(encoded.back())).perception;
      perception.detections.clear();
      documents.push_back(MakeDocument({.paths = {"photo"}}, {}, &perception));
    }
  }
  const WordList words({}, Lexicon());
  const auto embed = [](const std::string& word) {
    const auto row = EverydayEmbeddings().Row(FindEverydayWord(word).value());
    return std::vector<float>(row.begin(), row.end());
  };
  PixelSources sources{{.word = embed}, [&](PhotoId id) { return pixels[std::to_underlying(id)]; }};

  const TemporaryFolder folder;
  SearchIndex index = Repeat(folder.path(), documents, std::min(documents.size(), kBatch));
  std::size_t wanted = 0;
  std::size_t found = 0;
  for (std::size_t w = 0; w < EverydayWords().size(); w += 3) {
    const Query query = QueryFor(EverydayWords()[w]);
    Plan plan = MakePlan(query, words);
    AddProbes(plan, words, sources.embedder);
    const Retrieval retrieval = Retrieve(index, words, query, {.limit = kDepth}, sources);
    for (const RankedPhoto& right : FullScan(*index.parts.front().segment, plan, pixels)) {
      ++wanted;
      found += std::ranges::contains(retrieval.photos, right.photo, &FoundPhoto::photo) ? 1 : 0;
    }
  }
  std::cout << Format("recall@{} on {} photos: {:.3f} of {} hits\n", kDepth, documents.size(), 1.0 * found / wanted,
                      wanted);

  index = Repeat(folder.path(), documents, photos);
  sources.load = [&](PhotoId id) { return Pixels{DecodePerception(encoded[std::to_underlying(id) % encoded.size()])}; };
  std::vector<double> times;
  for (std::size_t w = 0; w < EverydayWords().size(); w += 20) {
    const auto start = std::chrono::steady_clock::now();
    Retrieve(index, words, QueryFor(EverydayWords()[w]), {}, sources);
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  const double first = times.front();
  std::sort(times.begin() + 1, times.end());
  std::cout << Format("{} photos: first search {:.0f} ms, then median {:.0f} ms, most {:.0f} ms\n", photos, first,
                      times[times.size() / 2], times.back());
}

}  // namespace
}  // namespace wherein

int main(int argc, char** argv) {
  if (argc < 3) {
    std::cerr << "usage: search_regions PHOTOS LIBRARY...\n";
    return 2;
  }
  wherein::Run(std::stoul(argv[1]), std::span(argv + 2, argc - 2));
}
