#include "wherein/evaluation/search_trial.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "wherein/scene/attribute_names.h"
#include "wherein/search/marks.h"

namespace wherein {
namespace {

constexpr std::size_t kAskedAttributes = 2;
constexpr float kApart = 0.1F;

struct AttributeTally {
  int objects = 0;
  std::array<int, kApascalAttributeCount> having{};
};

std::map<std::string, AttributeTally> TallyByCategory(std::span<const AnnotatedPhoto> photos) {
  std::map<std::string, AttributeTally> tallies;
  for (const AnnotatedPhoto& photo : photos) {
    for (const AnnotatedObject& object : photo) {
      AttributeTally& tally = tallies[object.word];
      ++tally.objects;
      for (int i = 0; i < kApascalAttributeCount; ++i) tally.having[i] += object.attributes[i] ? 1 : 0;
    }
  }
  return tallies;
}

void KeepTellingAttributes(AnnotatedObject& object, const AttributeTally& tally) {
  std::vector<int> own;
  for (int i = 0; i < kApascalAttributeCount; ++i) {
    if (object.attributes[i]) own.push_back(i);
  }
  std::ranges::stable_sort(own, {}, [&](int i) { return std::abs(2 * tally.having[i] - tally.objects); });
  for (std::size_t i = kAskedAttributes; i < own.size(); ++i) object.attributes.reset(own[i]);
}

AnnotatedPhoto LargestOfEachCategory(AnnotatedPhoto photo) {
  std::ranges::stable_sort(photo, std::greater(), [](const AnnotatedObject& object) { return object.box.Area(); });
  AnnotatedPhoto largest;
  for (const AnnotatedObject& object : photo) {
    if (!std::ranges::contains(largest, object.word, &AnnotatedObject::word)) largest.push_back(object);
  }
  return largest;
}

bool KeepsOrder(float marked_gap, float gap) { return std::abs(marked_gap) <= kApart || marked_gap * gap > 0; }

// The best level that objects for the remaining marks can reach, after the `chosen` ones.
int BestLevel(std::span<const AnnotatedObject> marks, const AnnotatedPhoto& photo, std::vector<Point>& chosen,
              bool described, bool laid_out) {
  if (chosen.size() == marks.size()) return 1 + (described ? 1 : 0) + (laid_out ? 1 : 0);
  const AnnotatedObject& mark = marks[chosen.size()];
  int best = 1;
  for (const AnnotatedObject& object : photo) {
    if (object.word != mark.word) continue;
    const Point centre = object.box.Centre();
    bool in_order = laid_out;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      in_order = in_order && KeepsOrder(mark.box.Centre().x - marks[i].box.Centre().x, centre.x - chosen[i].x) &&
                 KeepsOrder(mark.box.Centre().y - marks[i].box.Centre().y, centre.y - chosen[i].y);
    }
    chosen.push_back(centre);
    const bool has_attributes = (mark.attributes & ~object.attributes).none();
    best = std::max(best, BestLevel(marks, photo, chosen, described && has_attributes, in_order));
    chosen.pop_back();
  }
  return best;
}

}  // namespace

std::vector<TrialQuery> MakeTrialQueries(std::span<const AnnotatedPhoto> photos, int order, std::size_t most) {
  std::vector<TrialQuery> possible;
  for (std::size_t i = 0; i < photos.size(); ++i) {
    AnnotatedPhoto marks = LargestOfEachCategory(photos[i]);
    if (std::ssize(marks) < order) continue;
    marks.resize(order);
    possible.push_back({i, std::move(marks)});
  }
  const auto tallies = TallyByCategory(photos);
  std::vector<TrialQuery> queries(std::min(most, possible.size()));
  for (std::size_t i = 0; i < queries.size(); ++i) {
    queries[i] = possible[i * possible.size() / queries.size()];
    for (AnnotatedObject& mark : queries[i].marks) KeepTellingAttributes(mark, tallies.at(mark.word));
  }
  return queries;
}

Query QueryOf(const TrialQuery& trial) {
  std::vector<MarkedObject> marks;
  marks.reserve(trial.marks.size());
  for (const AnnotatedObject& mark : trial.marks) {
    marks.push_back({mark.word, ApascalAttributeNames(mark.attributes), Extent::Of(mark.box)});
  }
  return RelativeQuery(marks);
}

std::vector<std::string> ApascalAttributeNames(const std::bitset<kApascalAttributeCount>& attributes) {
  std::vector<std::string> names;
  for (int i = 0; i < kApascalAttributeCount; ++i) {
    if (attributes[i]) names.emplace_back(LearnedAttributeNames()[i]);
  }
  return names;
}

int RelevanceLevel(const TrialQuery& trial, const AnnotatedPhoto& photo) {
  std::vector<Point> chosen;
  return BestLevel(trial.marks, photo, chosen, true, true);
}

GainCurve DiscountedGains(std::span<const int> levels) {
  GainCurve gains{};
  for (std::size_t i = 0; i < std::min(levels.size(), kTrialDepth); ++i) {
    gains[i] = (std::exp2(levels[i] - 1) - 1) / std::log2(i + 2);
  }
  std::partial_sum(gains.begin(), gains.end(), gains.begin());
  return gains;
}

float RegionSimilarity(const Matrix& marks, const Matrix& regions) {
  float sum = 0;
  for (int mark = 0; mark < marks.rows(); ++mark) {
    float best = -1;
    for (int region = 0; region < regions.rows(); ++region)
      best = std::max(best, Dot(marks.Row(mark), regions.Row(region)));
    sum += best;
  }
  return sum / marks.rows();
}

}  // namespace wherein
