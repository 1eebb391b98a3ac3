#pragma once

#include <random>
#include <string>
#include <vector>

#include "wherein/search/query.h"

namespace wherein {

// Seeded boxes and queries for property tests.
class Dice {
 public:
  explicit Dice(int seed) : random_(seed) {}

  int Below(std::size_t count) { return static_cast<int>(random_() % count); }
  bool OneIn(int count) { return Below(count) == 0; }
  float Fraction() { return Below(1001) / 1000.0F; }
  template <typename T>
  const T& Pick(const std::vector<T>& values) {
    return values[Below(values.size())];
  }

  Box AnyBox() {
    const int x = Below(90);
    const int y = Below(90);
    return {x / 100.0F, y / 100.0F, (x + 1 + Below(100 - x)) / 100.0F, (y + 1 + Below(100 - y)) / 100.0F};
  }

  Query AnyQuery(const std::vector<std::string>& words, const std::vector<std::string>& attributes) {
    Query query;
    const int present = 1 + Below(4);
    const int things = present + (OneIn(4) ? 1 : 0);
    for (int i = 0; i < things; ++i) {
      Thing& thing = query.things.emplace_back(Thing{.words = {Pick(words)}, .absent = i == present});
      if (const std::string& other = Pick(words); OneIn(6) && other != thing.words[0]) thing.words.push_back(other);
      if (OneIn(5)) thing.attributes.push_back(Pick(attributes));
      if (OneIn(5)) thing.places.push_back(static_cast<Place>(Below(kPlaceCount)));
      if (OneIn(10)) thing.box = AnyBox();
      if (OneIn(8) && !thing.absent)
        thing.count = Pick<Count>({{1, 1}, {2, 2}, {2, Count::kUnlimited}, {1, 3}, {2, 3}});
    }
    for (int subject = 0; subject < things; ++subject) {
      Link link{subject, static_cast<Relation>(Below(OneIn(2) ? 4 : kRelationCount)), Below(present), -1, OneIn(8)};
      if (link.relation == Relation::kBetween) link.second_object = Below(present);
      const bool distinct =
          link.object != subject && link.second_object != subject && link.second_object != link.object;
      if (distinct) query.links.push_back(link);
    }
    return query;
  }

 private:
  std::mt19937 random_;
};

}  // namespace wherein
