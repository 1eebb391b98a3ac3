#include "wherein/alignment/lesson.h"

#include <algorithm>
#include <cmath>

namespace wherein {
namespace {

// A person's label counts for this many of the program's own beliefs, and a rejection against this many.
constexpr float kLabelWeight = 3;
constexpr float kRejectionWeight = 2;
// On how much of a photo a word takes, beliefs only confirm themselves, so there a label counts for far more.
constexpr float kLabelAuthority = 20;
// Even a photo where the word seems absent teaches this much, or a word that the text network misses could never be
// learned.
constexpr float kLeastWeight = 0.25F;
constexpr std::size_t kMostNeighbours = 8;

bool IsLabelled(const TeachingPhoto& example) {
  return std::ranges::max(example.evidence->entered.verdicts.Row(example.claim)) > 0;
}

float TrustIn(const TeachingPhoto& example) {
  return example.evidence->claims[example.claim].term->IsJargon() ? 1 : example.presence;
}

std::vector<std::int8_t> TargetsOf(const TeachingPhoto& example) {
  const std::span<const float> beliefs = example.beliefs->Row(example.claim);
  const std::span<const float> verdicts = example.evidence->entered.verdicts.Row(example.claim);
  const float peak = std::ranges::max(beliefs) + 1e-30F;
  const float weight = kLeastWeight + (1 - kLeastWeight) * TrustIn(example);
  std::vector<std::int8_t> targets;
  for (int region = 0; region < beliefs.size(); ++region) {
    const float relative = beliefs[region] / peak;
    float target = weight * relative * std::sqrt(relative);
    if (verdicts[region] != 0) target = verdicts[region] > 0 ? kLabelWeight : -kRejectionWeight;
    targets.push_back(static_cast<std::int8_t>(std::lround(target / Teacher::kTargetUnit)));
  }
  return targets;
}

// The height of a claim's regions, and their share of the photo.
std::pair<float, float> HeightAndShare(const TeachingPhoto& example, int claim) {
  const RegionGraph& graph = *example.evidence->graph;
  float height = 0;
  float share = 1e-20F;
  for (int region = 0; region < graph.size(); ++region) {
    const float weight = (*example.beliefs)(claim, region) * graph.areas[region];
    height -= weight * graph.extents[region].centre.y;
    share += weight;
  }
  return {height / share, share};
}

class HabitTally {
 public:
  void Add(const TeachingPhoto& example, std::span<const std::int8_t> targets) {
    const PhotoEvidence& evidence = *example.evidence;
    const RegionGraph& graph = *evidence.graph;
    const auto [height, share] = HeightAndShare(example, example.claim);
    sums_.photos += 1;
    const bool labelled = IsLabelled(example);
    sums_.labelled += labelled ? 1 : 0;
    sums_.presence += example.presence;
    sums_.trust += TrustIn(example);
    sums_.peak += evidence.inputs(example.claim, 0, kPeakOverRival);
    sums_.whole += evidence.inputs(example.claim, 0, kWholeOverRival);
    sums_.strongest += evidence.inputs(example.claim, 0, kStrongest);
    const float authority = labelled ? kLabelAuthority : 1;
    authority_ += authority;
    sums_.log_share += authority * std::log(share + 0.005F);
    sums_.rest += authority * Dot(example.beliefs->Row(evidence.claim_count()), graph.areas);

    float total = 1e-20F;
    for (int region = 0; region < graph.size(); ++region)
      total += std::max<float>(targets[region], 0) * graph.areas[region];
    for (int region = 0; region < graph.size(); ++region) {
      const float weight = std::max<float>(targets[region], 0) * graph.areas[region] / total;
      sums_.places[PlaceOf(graph.extents[region].centre)] += weight;
      if (graph.detectors[region] >= 0) detectors_[graph.detectors[region]] += weight;
    }
    for (int other = 0; other < evidence.claim_count(); ++other) {
      const auto [other_height, other_share] = HeightAndShare(example, other);
      if (other == example.claim || std::min(share, other_share) < 0.01F) continue;
      auto& [count, above] = neighbours_[evidence.claims[other].key];
      count += 1;
      above += std::clamp(5 * (height - other_height), -1.0F, 1.0F);
    }
  }

  Habits Means() const {
    Habits habits = sums_;
    for (float* sum : {&habits.presence, &habits.trust, &habits.peak, &habits.whole, &habits.strongest}) {
      *sum /= habits.photos;
    }
    habits.log_share /= authority_;
    habits.rest /= authority_;
    constexpr float kEvenPhotos = 3;
    for (float& place : habits.places)
      place = std::log((kPlaceCount * place + kEvenPhotos) / (habits.photos + kEvenPhotos));
    for (const auto& [detector, weight] : detectors_) {
      if (weight / habits.photos <= habits.detector_share) continue;
      habits.detector = detector;
      habits.detector_share = weight / habits.photos;
    }
    return habits;
  }

  std::vector<Neighbour> Neighbours() const {
    constexpr float kDoubtingPhotos = 3;
    std::vector<Neighbour> neighbours;
    for (const auto& [word, tally] : neighbours_) {
      if (tally.first >= kDoubtingPhotos) {
        neighbours.push_back({std::string(word), tally.second / (tally.first + kDoubtingPhotos)});
      }
    }
    std::ranges::stable_sort(neighbours, {}, [](const Neighbour& neighbour) { return -std::abs(neighbour.above); });
    neighbours.resize(std::min(neighbours.size(), kMostNeighbours));
    return neighbours;
  }

 private:
  Habits sums_;
  float authority_ = 0;
  std::map<int, float> detectors_;
  std::map<std::string_view, std::pair<float, float>> neighbours_;
};

}  // namespace

std::size_t StartFromLabels(std::span<TeachingPhoto> examples) {
  const auto shows_unknown_word = [](const TeachingPhoto& example) {
    return example.evidence != nullptr && IsLabelled(example) &&
           !example.evidence->claims[example.claim].term->Understood();
  };
  const std::size_t labelled = std::ranges::count_if(examples, shows_unknown_word);
  if (labelled == 0) return examples.size();
  for (TeachingPhoto& example : examples) {
    if (!shows_unknown_word(example)) example.evidence = nullptr;
  }
  return labelled;
}

Lesson LearnLesson(std::span<const TeachingPhoto> examples, const Matrix& whitening) {
  Lesson lesson;
  HabitTally tally;
  Matrix sums(2, whitening.columns());  // Xᵀy, and the same of the positive targets alone.
  float positive = 0;
  for (const TeachingPhoto& example : examples) {
    Teacher& teacher = lesson.teachers.emplace_back(example.picture);
    if (example.evidence == nullptr) continue;
    if (lesson.spelling.empty()) lesson.spelling = example.evidence->claims[example.claim].word;
    teacher.targets = TargetsOf(example);
    for (int region = 0; region < teacher.targets.size(); ++region) {
      const float target = Teacher::kTargetUnit * teacher.targets[region];
      if (target != 0) AddScaled(sums.Row(target > 0 ? 1 : 0), target, example.appearance->Row(region));
      positive += std::max(target, 0.0F);
    }
    if (std::ranges::max(teacher.targets) > 0) tally.Add(example, teacher.targets);
  }
  if (positive == 0) return lesson;
  AddScaled(sums.Row(0), 1, sums.Row(1));
  const Matrix looks = RowDots(sums, whitening);
  lesson.habits = tally.Means();
  lesson.habits.own_response = Dot(looks.Row(0), sums.Row(1)) / positive;
  lesson.neighbours = tally.Neighbours();
  if (lesson.habits.own_response > 0) lesson.look.assign_range(looks.Row(0));
  return lesson;
}

void JudgeConsistency(Lesson& lesson, std::span<const std::span<const float>> responses) {
  float sum = 0;
  float total = 0;
  for (std::size_t place = 0; place < responses.size(); ++place) {
    for (std::size_t region = 0; region < lesson.teachers[place].targets.size(); ++region) {
      const float target = std::max<float>(lesson.teachers[place].targets[region], 0);
      sum += target * responses[place][region];
      total += target;
    }
  }
  if (!lesson.look.empty()) lesson.habits.consistency = sum / total / lesson.habits.own_response;
}

}  // namespace wherein
