#include "wherein/alignment/fit.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "wherein/alignment/lesson.h"
#include "wherein/base/parallel.h"

namespace wherein {
namespace {

// Enough regions to settle a few hundred dimensions.
constexpr std::size_t kBackgroundPhotos = 512;
// λ. Higher makes looks plainer, and steadier for words with few photos.
constexpr float kRidge = 5;
// Each round weighs the photos with what the last one taught.
constexpr int kRounds = 3;
// Words get as many teachers as keeps their total under the larger of these two, within the limits below.
constexpr std::size_t kLeastLessonBudget = 5'000;
constexpr double kLessonBudgetPerPhoto = 0.35;
constexpr std::uint32_t kMostTeachers = 128;
constexpr std::uint32_t kLeastTeachers = 4;
// A batch is held in memory: about 100 KB a photo and 10 KB for each of its words.
constexpr std::size_t kBatchPhotos = 1'500;
constexpr std::size_t kLongListPhotos = 500;
constexpr std::size_t kLongList = 20;

using Entry = Census::Entry;

void FitBackground(const FitSource& source, Collection& collection) {
  const std::vector<Entry> sample = source.census.Sample(kBackgroundPhotos);
  // Fixed parts, summed in order, make the result the same on any number of threads.
  constexpr std::size_t kParts = 8;
  std::vector<Matrix> parts(kParts);
  ParallelFor(kParts, [&](std::size_t part) {
    for (std::size_t place = part; place < sample.size(); place += kParts) {
      const std::optional<SeenPhoto> seen = source.load(sample[place].id);
      if (!seen || seen->perception.regions.empty()) continue;
      const Matrix& appearance = seen->perception.appearance;
      if (parts[part].empty()) parts[part] = Matrix(appearance.columns(), appearance.columns());
      AddOuterProducts(parts[part], appearance, appearance);
    }
  });
  std::erase_if(parts, [](const Matrix& part) { return part.empty(); });
  if (parts.empty()) return;
  Matrix& sum = parts.front();
  for (const Matrix& part : parts | std::views::drop(1)) AddScaled(sum.values(), 1, part.values());
  for (int i = 0; i < sum.rows(); ++i) sum(i, i) += kRidge;
  collection.whitening = InvertPositive(sum);
  for (const Entry& entry : sample) collection.background.push_back(entry.picture);
}

std::uint32_t AffordableTeachers(const Census& census) {
  const double budget = std::max<double>(kLeastLessonBudget, kLessonBudgetPerPhoto * census.photos().size());
  for (std::uint32_t count = kMostTeachers;; count /= 2) {
    std::size_t total = 0;
    for (const auto& entries : census.words() | std::views::values)
      total += std::min<std::size_t>(entries.size(), count);
    if (total <= budget || count <= kLeastTeachers || census.photos().size() <= kBatchPhotos) return count;
  }
}

// A word to be learned, and from which photos.
struct Course {
  std::string word;
  std::vector<Entry> teachers;
  std::size_t photos = 0;  // In the whole library.
};

// A photo held while its words are learned.
struct Pupil {
  Pupil(SeenPhoto seen, const Model& model)
      : evidence(GatherEvidence(PhotoSight(seen.photo, seen.perception, model.glossary.lexicon(), model.parameters),
                                ClaimsOf(seen.photo, model.glossary), model)),
        appearance(std::move(seen.perception.appearance)),
        recaller(KeyOf(seen.photo), appearance) {}

  PhotoEvidence evidence;
  Matrix appearance;
  Recaller recaller;
  Recall recall;
  Matrix beliefs;
  std::vector<float> presence;
};

// Learns some words together, since each sharpens the others on the photos that they share. Other words stay as they
// are in the collection.
class Batch {
 public:
  Batch(std::span<const Course> courses, const FitSource& source, Collection& collection)
      : courses_(courses), source_(source), collection_(collection) {
    for (const Course& course : courses) {
      lessons_.push_back(&(collection.lessons[course.word] = {}));
      for (const Entry& teacher : course.teachers) ids_.push_back(teacher.id);
    }
    std::ranges::sort(ids_);
    ids_.erase(std::ranges::unique(ids_).begin(), ids_.end());
    pupils_.resize(ids_.size());
    const Model model{source.glossary, source.parameters, collection, source.options};
    ParallelFor(ids_.size(), [&](std::size_t place) {
      std::optional<SeenPhoto> seen = source.load(ids_[place]);
      if (!seen || seen->perception.regions.empty()) return;
      pupils_[place] = std::make_unique<Pupil>(std::move(*seen), model);
    });
  }

  void Run(const Monitor& monitor) {
    RecallAll();
    for (int round = 0; round < kRounds; ++round) {
      monitor.ThrowIfStopping();
      ForEachPupil([&](Pupil& pupil) {
        Weighing weighing = Weigh(pupil.evidence, pupil.recall, source_.parameters.keywords, source_.options, true);
        pupil.beliefs = std::move(weighing.beliefs);
        pupil.presence = std::move(weighing.presence);
      });
      ParallelFor(courses_.size(), [&](std::size_t course) { Learn(courses_[course], round, *lessons_[course]); });
      RecallAll();
      ParallelFor(courses_.size(), [&](std::size_t course) { Judge(courses_[course], *lessons_[course]); });
    }
  }

 private:
  void ForEachPupil(const std::function<void(Pupil&)>& work) {
    ParallelFor(pupils_.size(), [&](std::size_t place) {
      if (pupils_[place]) work(*pupils_[place]);
    });
  }

  void RecallAll() {
    ForEachPupil([&](Pupil& pupil) { pupil.recall = pupil.recaller.RecallClaims(collection_, pupil.evidence.claims); });
  }

  // The photo and its claim for the word; null if it has none.
  std::pair<const Pupil*, int> FindClaim(PhotoId id, const std::string& word) const {
    const Pupil* pupil = pupils_[std::ranges::lower_bound(ids_, id) - ids_.begin()].get();
    if (pupil == nullptr) return {};
    const std::vector<WordClaim>& claims = pupil->evidence.claims;
    const auto claim = std::ranges::find(claims, word, &WordClaim::key);
    return {claim == claims.end() ? nullptr : pupil, claim - claims.begin()};
  }

  void Learn(const Course& course, int round, Lesson& lesson) const {
    std::vector<TeachingPhoto> examples;
    for (const Entry& teacher : course.teachers) {
      const auto [pupil, claim] = FindClaim(teacher.id, course.word);
      examples.push_back(pupil == nullptr ? TeachingPhoto{teacher.picture}
                                          : TeachingPhoto{teacher.picture, &pupil->appearance, &pupil->evidence,
                                                          &pupil->beliefs, pupil->presence[claim], claim});
    }
    const std::size_t teaching = round == 0 ? StartFromLabels(examples) : examples.size();
    lesson = LearnLesson(examples, collection_.whitening);
    Habits& habits = lesson.habits;
    habits.frequency = static_cast<float>(course.photos) / source_.census.photos().size();
    // A ridge regression's response is a probability when its targets are those of the background's own photos.
    const float weight = teaching + 2 * habits.labelled;
    habits.chance_scale = std::max<float>(teaching, habits.frequency * collection_.background.size()) / weight;
  }

  void Judge(const Course& course, Lesson& lesson) const {
    std::vector<std::span<const float>> responses;
    for (const Entry& teacher : course.teachers) {
      const auto [pupil, claim] = FindClaim(teacher.id, course.word);
      responses.push_back(pupil == nullptr ? std::span<const float>() : pupil->recall.responses.Row(claim));
    }
    JudgeConsistency(lesson, responses);
  }

  std::span<const Course> courses_;
  const FitSource& source_;
  Collection& collection_;
  std::vector<Lesson*> lessons_;
  std::vector<PhotoId> ids_;
  std::vector<std::unique_ptr<Pupil>> pupils_;
};

std::size_t BatchPhotos(const Census& census) {
  std::size_t keywords = 0;
  for (const auto& entries : census.words() | std::views::values) keywords += entries.size();
  return keywords > kLongList * census.photos().size() ? kLongListPhotos : kBatchPhotos;
}

// Commonest words first, so that they have explained their regions before rare words are learned.
void Teach(std::vector<Course> courses, const FitSource& source, Collection& collection, const Monitor& monitor) {
  std::ranges::stable_sort(courses, std::greater(), &Course::photos);
  const std::size_t most_photos = BatchPhotos(source.census);
  for (std::size_t start = 0, end = 0; start < courses.size(); start = end) {
    monitor.Report("Learning words", start, courses.size());
    for (std::set<PhotoId> photos; end < courses.size() && photos.size() <= most_photos; ++end) {
      for (const Entry& teacher : courses[end].teachers) photos.insert(teacher.id);
    }
    Batch(std::span(courses).subspan(start, end - start), source, collection).Run(monitor);
  }
  collection.ChooseGuessable();
}

}  // namespace

Collection FitCollection(const FitSource& source, const Monitor& monitor) {
  Collection collection{.photos = static_cast<std::uint32_t>(source.census.photos().size()),
                        .most_teachers = AffordableTeachers(source.census)};
  if (source.options.collection && !source.census.words().empty()) FitBackground(source, collection);
  RefitCollection(collection, {}, source, monitor);
  return collection;
}

std::vector<std::string> RefitCollection(Collection& collection, std::span<const PhotoId> changed,
                                         const FitSource& source, const Monitor& monitor) {
  if (collection.whitening.empty()) return {};
  collection.changes += changed.size();
  const std::set<PhotoId> changed_ids(std::from_range, changed);
  std::vector<std::string> words;
  std::erase_if(collection.lessons, [&](const auto& lesson) {
    const bool gone = !source.census.words().contains(lesson.first);
    if (gone) words.push_back(lesson.first);
    return gone;
  });
  std::vector<Course> courses;
  for (const auto& [word, entries] : source.census.words()) {
    // Common words can have more, since they all share the library's first photos.
    const std::size_t shared = std::min<std::size_t>(entries.size() * kBatchPhotos / collection.photos, kMostTeachers);
    std::vector<Entry> teachers = source.census.Teachers(word, std::max<std::size_t>(shared, collection.most_teachers));
    const auto lesson = collection.lessons.find(word);
    const bool same = lesson == collection.lessons.end() ? teachers.empty()
                                                         : std::ranges::equal(teachers, lesson->second.teachers, {},
                                                                              &Entry::picture, &Teacher::picture);
    if (same && std::ranges::none_of(teachers, [&](const Entry& entry) { return changed_ids.contains(entry.id); })) {
      continue;
    }
    words.push_back(word);
    if (teachers.empty()) {
      collection.lessons.erase(lesson);
    } else {
      courses.push_back({word, std::move(teachers), entries.size()});
    }
  }
  Teach(std::move(courses), source, collection, monitor);
  return words;
}

}  // namespace wherein
