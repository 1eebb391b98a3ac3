#include "wherein/alignment/collection.h"

#include <algorithm>
#include <cmath>

#include "wherein/alignment/parameters.h"
#include "wherein/lexicon/everyday.h"

namespace wherein {
namespace {

// Each costs half a microsecond a photo.
constexpr std::size_t kMostGuessable = 384;
// With fewer photos, or a look that they do not share, guesses would be noise.
constexpr float kLeastPhotosToGuess = 3;
constexpr float kLeastConsistencyToGuess = 0.15F;

void WriteLook(ByteWriter& writer, std::span<const float> look) {
  float step = 1e-20F;
  for (const float weight : look) step = std::max(step, std::abs(weight) / 127);
  std::vector<std::int8_t> rounded;
  rounded.reserve(look.size());
  for (const float weight : look) rounded.push_back(static_cast<std::int8_t>(std::lround(weight / step)));
  writer.Put(step);
  writer.PutArray(rounded);
}

std::vector<float> ReadLook(ByteReader& reader) {
  const auto step = reader.Get<float>();
  std::vector<float> look(std::from_range, reader.GetArray<std::int8_t>());
  for (float& weight : look) weight *= step;
  return look;
}

}  // namespace

int PlaceOf(Point point) {
  return 3 * std::clamp(static_cast<int>(5 * point.y), 0, 4) + std::clamp(static_cast<int>(3 * point.x), 0, 2);
}

const Lesson* Collection::Find(std::string_view key) const {
  const auto found = lessons.find(key);
  return found == lessons.end() || found->second.look.empty() ? nullptr : &found->second;
}

void Collection::ChooseGuessable() {
  // Everyday words come up by their text anyway, so the room goes first to what only the collection knows.
  std::vector<std::tuple<bool, bool, float, std::string_view>> ranked;
  for (const auto& [word, lesson] : lessons) {
    const Habits& habits = lesson.habits;
    const bool proven = habits.photos >= kLeastPhotosToGuess && habits.consistency >= kLeastConsistencyToGuess;
    if (lesson.look.empty() || (habits.labelled == 0 && !(proven && habits.presence > 0.5F))) continue;
    ranked.emplace_back(FindEverydayWord(word).has_value(), habits.labelled == 0, -habits.frequency, word);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kMostGuessable));
  guessable.clear();
  guessable_looks = Matrix(ranked.size(), whitening.columns());
  for (const auto& entry : ranked) {
    const Lesson& lesson = *Find(std::get<3>(entry));
    AddScaled(guessable_looks.Row(guessable.size()), 1 / lesson.habits.own_response, lesson.look);
    guessable.push_back(lesson.spelling);
  }
}

std::string EncodeCollection(const Collection& collection) {
  ByteWriter writer;
  writer.Put(std::array{collection.photos, collection.changes, collection.most_teachers});
  Write(writer, collection.whitening);
  writer.PutArray(collection.background);
  writer.PutCount(collection.lessons.size());
  for (const auto& [word, lesson] : collection.lessons) {
    writer.PutText(word);
    writer.PutText(lesson.spelling);
    WriteLook(writer, lesson.look);
    writer.Put(lesson.habits);
    writer.PutCount(lesson.teachers.size());
    for (const Teacher& teacher : lesson.teachers) {
      writer.Put(teacher.picture);
      writer.PutArray(teacher.targets);
    }
    writer.PutCount(lesson.neighbours.size());
    for (const Neighbour& neighbour : lesson.neighbours) {
      writer.PutText(neighbour.word);
      writer.Put(neighbour.above);
    }
  }
  return Compress(writer.Finish(), 1);
}

Collection DecodeCollection(std::string_view bytes) {
  const std::string plain = Decompress(bytes);
  ByteReader reader(plain);
  Collection collection;
  std::tie(collection.photos, collection.changes, collection.most_teachers) =
      reader.Get<std::array<std::uint32_t, 3>>();
  collection.whitening = ReadMatrix(reader);
  collection.background = reader.GetArray<PictureKey>();
  for (std::size_t left = reader.GetLength(); left > 0; --left) {
    Lesson& lesson = collection.lessons[std::string(reader.GetText())];
    lesson.spelling = reader.GetText();
    lesson.look = ReadLook(reader);
    lesson.habits = reader.Get<Habits>();
    lesson.teachers.resize(reader.GetLength());
    for (Teacher& teacher : lesson.teachers) teacher = {reader.Get<PictureKey>(), reader.GetArray<std::int8_t>()};
    lesson.neighbours.resize(reader.GetLength());
    for (Neighbour& neighbour : lesson.neighbours) neighbour = {std::string(reader.GetText()), reader.Get<float>()};
  }
  collection.ChooseGuessable();
  return collection;
}

}  // namespace wherein
