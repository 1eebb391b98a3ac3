#include "wherein/library/evaluate_search.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "wherein/base/parallel.h"
#include "wherein/drawing/plot.h"
#include "wherein/lexicon/lexicon.h"
#include "wherein/library/import.h"
#include "wherein/library/library.h"
#include "wherein/library/photos.h"
#include "wherein/library/search.h"
#include "wherein/scene/attributes.h"
#include "wherein/search/marks.h"
#include "wherein/store/photos.h"

namespace wherein {
namespace {

constexpr int kHighestOrder = 3;
// An order with fewer queries than this says nothing.
constexpr std::size_t kLeastQueries = 5;
constexpr std::string_view kIdeal = "best possible";

using PhotoOrder = std::vector<std::size_t>;  // Places in the set, best first.

struct SearchMethod {
  std::string name;
  std::function<PhotoOrder(const TrialQuery&)> rank;
};

struct TrialSet {
  std::string name;
  LabelledSet labels;
  std::vector<AnnotatedPhoto> photos;
  std::map<std::string, std::size_t> place_of_name;
};

std::map<std::string, std::vector<ApascalObject>> ReadSets(std::span<const Path> annotations) {
  std::vector<Path> files;
  for (const Path& path : annotations) {
    if (!std::filesystem::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    const std::size_t before = files.size();
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
      const Path& file = entry.path();
      if (file.native().ends_with("_train.txt") || file.native().ends_with("_test.txt")) files.push_back(file);
    }
    if (files.size() == before) Fail("{} has no file such as apascal_train.txt or ayahoo_test.txt", path.string());
  }
  std::ranges::sort(files);
  std::map<std::string, std::vector<ApascalObject>> sets;
  for (const Path& file : files) {
    const std::string stem = file.stem();
    sets[stem.substr(0, stem.find('_'))].append_range(ParseApascal(ReadFile(file), file.native()));
  }
  return sets;
}

TrialSet MakeSet(std::string name, std::vector<ApascalObject> objects, const std::map<std::string, Size>& sizes = {}) {
  TrialSet set{std::move(name)};
  std::erase_if(objects, [](const ApascalObject& object) { return object.pixels.empty(); });
  for (ApascalObject& object : objects) {
    object.word = Lexicon().Canonical(object.word);
    const std::size_t place = set.labels.AddPhoto(object.image, sizes.empty() ? Size{} : sizes.at(object.image));
    set.place_of_name[object.image] = place;
    set.labels.Add(place,
                   {.word = object.word, .box = object.pixels, .attributes = ApascalAttributeNames(object.attributes)});
  }
  const std::vector<Size> frames = set.labels.LikelySizes();
  set.photos.resize(set.labels.size());
  for (const ApascalObject& object : objects) {
    const std::size_t place = set.place_of_name.at(object.image);
    set.photos[place].push_back({object.word, ToFractions(object.pixels, frames[place]), object.attributes});
  }
  return set;
}

// `strangers` is how many photos the library has besides the set's.
SearchMethod Searching(std::string name, Library& library, const TrialSet& set, Ranking ranking, bool with_layout,
                       std::size_t strangers = 0) {
  return {std::move(name), [=, &library, &set](const TrialQuery& trial) {
            Query query = QueryOf(trial);
            if (!with_layout) query.links.clear();
            const SearchOptions options{
                .text = ToText(query), .limit = kTrialDepth + 1 + strangers, .ranking = ranking};
            PhotoOrder order;
            for (const Hit& hit : Search(library, options).hits) {
              const auto place = set.place_of_name.find(Path(hit.path).filename());
              if (place != set.place_of_name.end()) order.push_back(place->second);
            }
            return order;
          }};
}

PhotoOrder OrderBy(std::size_t photos, const std::function<float(std::size_t)>& score) {
  PhotoOrder order(photos);
  std::ranges::iota(order, std::size_t{0});
  std::vector<float> scores(photos);
  std::ranges::transform(order, scores.begin(), score);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return scores[i]; });
  return order;
}

std::vector<SearchMethod> PixelMethods(std::span<const Perception> seen) {
  const auto by_regions = [seen](const TrialQuery& trial) {
    const Perception& example = seen[trial.example];
    Matrix marks;
    for (const AnnotatedObject& mark : trial.marks) {
      marks.AppendRow(PoolRegions(example, example.appearance, RegionsUnder(mark.box, example)));
    }
    return OrderBy(seen.size(), [&](std::size_t i) { return RegionSimilarity(marks, seen[i].appearance); });
  };
  const auto by_photo = [seen](const TrialQuery& trial) {
    return OrderBy(seen.size(), [&](std::size_t i) { return Dot(seen[trial.example].embedding, seen[i].embedding); });
  };
  return {{"region appearance", by_regions}, {"whole-photo SigLIP", by_photo}};
}

void AddShare(GainCurve& mean, const GainCurve& gains, std::size_t count) {
  for (std::size_t depth = 0; depth < kTrialDepth; ++depth) mean[depth] += gains[depth] / static_cast<double>(count);
}

GainCurve MeanGains(const TrialSet& set, std::span<const TrialQuery> trials, const SearchMethod& method,
                    const Monitor& monitor) {
  std::vector<GainCurve> curves(trials.size());
  ParallelFor(trials.size(), [&](std::size_t i) {
    monitor.ThrowIfStopping();
    std::vector<int> levels;
    for (const std::size_t photo : method.rank(trials[i])) {
      if (photo != trials[i].example) levels.push_back(RelevanceLevel(trials[i], set.photos[photo]));
    }
    curves[i] = DiscountedGains(levels);
  });
  GainCurve mean{};
  for (const GainCurve& curve : curves) AddShare(mean, curve, curves.size());
  return mean;
}

SearchPanel AverageOf(std::span<const SearchPanel> panels) {
  SearchPanel average{panels.front().set, panels.front().photos};
  for (const MethodCurve& curve : panels.front().curves) average.curves.push_back({curve.method});
  for (const SearchPanel& panel : panels) {
    average.queries += panel.queries;
    for (std::size_t i = 0; i < panel.curves.size(); ++i) {
      AddShare(average.curves[i].gains, panel.curves[i].gains, panels.size());
    }
  }
  return average;
}

std::vector<SearchPanel> RunTrials(const TrialSet& set, std::vector<SearchMethod> others, std::size_t queries,
                                   const Monitor& monitor) {
  const TemporaryFolder folder;
  Library truth({.folder = folder.path()});
  ImportLabels(truth, set.labels, set.name);
  std::vector<SearchMethod> methods{Searching("default, true labels", truth, set, Ranking::kLayout, true),
                                    Searching("paper, true labels", truth, set, Ranking::kPaper, true),
                                    Searching("text, true labels", truth, set, Ranking::kLayout, false)};
  methods.append_range(std::move(others));
  methods.push_back({std::string(kIdeal), [&](const TrialQuery& trial) {
                       return OrderBy(set.photos.size(),
                                      [&](std::size_t i) { return RelevanceLevel(trial, set.photos[i]); });
                     }});
  std::vector<SearchPanel> panels;
  for (int order = 1; order <= kHighestOrder; ++order) {
    monitor.Report("Searching", order - 1, kHighestOrder);
    const std::vector<TrialQuery> trials = MakeTrialQueries(set.photos, order, std::max(queries, kLeastQueries));
    if (trials.size() < kLeastQueries) break;
    SearchPanel& panel = panels.emplace_back(set.name, set.photos.size(), order, trials.size());
    for (const SearchMethod& method : methods)
      panel.curves.push_back({method.name, MeanGains(set, trials, method, monitor)});
  }
  if (panels.size() > 1) panels.push_back(AverageOf(panels));
  return panels;
}

std::vector<SearchPanel> RunPerceivedTrials(Library& library, const std::string& name,
                                            std::vector<ApascalObject> objects, std::size_t queries,
                                            const Monitor& monitor) {
  std::map<std::string, PhotoId> named;
  const std::vector<PhotoPath> paths = ListPhotoPaths(*library.Connect());
  for (const PhotoPath& path : paths) named[Path(path.path).filename()] = path.photo;
  std::map<std::string, Size> sizes;
  std::map<std::string, Perception> perceptions;
  for (const ApascalObject& object : objects) {
    const auto found = named.extract(object.image);
    if (found.empty()) continue;
    const Photo photo = GetPhoto(library, found.mapped());
    if (std::optional<Perception> perception = GetPerception(library, photo)) {
      sizes[object.image] = photo.size;
      perceptions[object.image] = std::move(*perception);
    }
  }
  if (sizes.empty()) {
    monitor.Remark(Format("The library has no photo of {}, so only its true labels are searched.", name));
    return {};
  }
  std::erase_if(objects, [&](const ApascalObject& object) { return !sizes.contains(object.image); });
  const TrialSet set = MakeSet(name + " with photos", std::move(objects), sizes);
  std::vector<Perception> seen(set.photos.size());
  for (const auto& [image, place] : set.place_of_name) seen[place] = std::move(perceptions.at(image));
  const std::size_t strangers = paths.size() - seen.size();
  std::vector<SearchMethod> methods{Searching("default, predicted", library, set, Ranking::kLayout, true, strangers),
                                    Searching("paper, predicted", library, set, Ranking::kPaper, true, strangers)};
  methods.append_range(PixelMethods(seen));
  return RunTrials(set, std::move(methods), queries, monitor);
}

}  // namespace

std::vector<SearchPanel> EvaluateSearch(Library& library, const EvaluateSearchOptions& options,
                                        const Monitor& monitor) {
  std::vector<SearchPanel> panels;
  for (const auto& [name, objects] : ReadSets(options.annotations)) {
    panels.append_range(RunTrials(MakeSet(name, objects), {}, options.queries, monitor));
    panels.append_range(RunPerceivedTrials(library, name, objects, options.queries, monitor));
  }
  if (panels.empty()) Fail("the annotations hold too few photos to search: a set needs {}", kLeastQueries);
  return panels;
}

std::string OrderName(const SearchPanel& panel) {
  constexpr std::array kNames{"average", "first order", "second order", "third order"};
  return kNames.at(panel.order);
}

std::string DrawSearchPanels(std::span<const SearchPanel> panels) {
  std::vector<Plot> plots;
  for (const SearchPanel& panel : panels) {
    Plot& plot = plots.emplace_back(Format("{}: {}", panel.set, OrderName(panel)), "photos returned", "DCG");
    for (const MethodCurve& curve : panel.curves) {
      PlotLine& line = plot.lines.emplace_back(PlotLine{.name = curve.method, .dashed = curve.method == kIdeal});
      for (const double gain : curve.gains) line.points.emplace_back(line.points.size() + 1, gain);
    }
  }
  return DrawSvg(plots);
}

Json ToJson(const SearchPanel& panel) {
  Json gains = Json::object();
  for (const MethodCurve& curve : panel.curves) {
    for (const double gain : curve.gains) gains[curve.method].push_back(Rounded(gain));
  }
  return {{"set", panel.set},
          {"photos", panel.photos},
          {"order", panel.order == 0 ? Json() : Json(panel.order)},
          {"queries", panel.queries},
          {"dcg", std::move(gains)}};
}

}  // namespace wherein
