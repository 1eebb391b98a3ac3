#pragma once

// The ways in which people really tag, made from photos whose true words are known.

#include <algorithm>
#include <random>
#include <ranges>
#include <string>
#include <vector>

#include "wherein/evaluation/alignment_trial.h"
#include "wherein/lexicon/everyday.h"

namespace wherein {

using Photos = std::vector<JudgedPhoto>;
using Words = std::vector<std::string>;

inline Words Split(std::string_view list) {
  return {std::from_range, list | std::views::split(',') |
                               std::views::transform([](auto word) { return std::string(word.begin(), word.end()); })};
}

// Only how they behave is learned, never the words themselves. Scores use those at odd places, and fitting the rest.
inline const Words kLooseWords = Split(
    "Lisbon,Kenya,Yorkshire,Osaka,Peru,Chicago,1994,2008,June,Tuesday,Pentax,Canon EOS,Fujifilm,iPhone,to print,"
    "rejected,portfolio,scanned,edited,archive,best of,do not use,happiness,calm,loneliness,adventure,memories,beauty,"
    "summer,autumn,morning,outdoors,daytime,colour,horizontal,HDR,stock,editorial,family,work,Smith,Julia,IMG,batch 12,"
    "xk99,R-204,mgk,tmp3,DSC_0412,ref 7731,wip,zz,misc,final,Urlaub,vacances,approved,five "
    "stars,heritage,lifestyle,tourism,nature,draft,upload");
inline const Words kSharedWords = Split(
    "Venice,Scotland,Tuscany,Berlin,New York,Iceland,Cornwall,Morocco,Alps,Texas,Kyoto,Amsterdam,Oxford,Bavaria,"
    "honeymoon,road trip,birthday,conference,field trip,Easter,summer 2016,spring break,sabbatical,reunion,day out,"
    "open day,Christmas 2009,commute,survey 3,project Atlas,client Meyer,roll 27,Grandma's,hometown,expedition,"
    "excursion,festival,championship,agriculture,transport,urban,rural,leisure,Kowalski collection");
inline const Words kNames = Split("Bella,Oskar,Goliath,Mercury,Type 7,Victoria,Alpha,Hudson,Nimbus,Ziggy,B12,Duke");

class Tagger {
 public:
  Tagger(unsigned seed, bool for_scores) : random_(seed), parity_(for_scores ? 1 : 0) {}

  // Words that name nothing visible, and often one for something that is not there.
  Photos Loosely(Photos photos, float absent_chance = 0.7F) {
    const Words classes = ClassFinder(photos, lexicon_).classes();
    for (JudgedPhoto& judged : photos) {
      for (int count = 1 + Below(3); count > 0; --count) Add(judged, Pick(kLooseWords));
      if (Chance(absent_chance)) Add(judged, classes[Below(classes.size())]);
    }
    return photos;
  }

  // Places and events, which photos that look alike share.
  Photos WithSharedWords(Photos photos) {
    Words unused;
    for (std::size_t place = parity_; place < kSharedWords.size(); place += 2) unused.push_back(kSharedWords[place]);
    std::ranges::shuffle(unused, random_);
    for (const int groups : {4, 12}) {
      const std::vector<int> group_of = Cluster(photos, groups);
      for (std::size_t place = 0; place < photos.size(); ++place) {
        if (Chance(0.9F)) Add(photos[place], unused[group_of[place]]);
      }
      unused.erase(unused.begin(), unused.begin() + groups);
    }
    return photos;
  }

  // Some words are never written down, and others only now and then.
  Photos Sparsely(Photos photos) {
    std::map<std::string, float> rates;
    for (JudgedPhoto& judged : photos) {
      Words kept;
      for (const std::string& word : judged.photo.metadata.keywords) {
        if (Chance(rates.try_emplace(word, std::array{0.0F, 0.5F, 0.9F}[Below(3)]).first->second)) kept.push_back(word);
      }
      judged.photo.metadata.keywords = kept;
    }
    return photos;
  }

  // A share of the classes get codes for names, or now and then a proper name.
  Photos InJargon(Photos photos, float share, bool with_names) {
    std::size_t codes = 0;
    std::size_t names = with_names ? 0 : kNames.size();
    for (const std::string& name : ClassFinder(photos, lexicon_).classes()) {
      if (!Chance(share)) continue;
      RenameClass(photos, name, names < kNames.size() && Chance(0.25F) ? kNames[names++] : JargonCode(codes++));
    }
    return photos;
  }

  Photos Untagged(Photos photos, float share) {
    for (JudgedPhoto& judged : photos) {
      if (Chance(share)) judged.photo.metadata.keywords.clear();
    }
    return photos;
  }

  Photos Sample(Photos photos, std::size_t count) {
    std::ranges::shuffle(photos, random_);
    photos.resize(std::min(count, photos.size()));
    return photos;
  }

 private:
  bool Chance(float chance) { return std::uniform_real_distribution<float>()(random_) < chance; }
  int Below(std::size_t count) { return static_cast<int>(random_() % count); }
  const std::string& Pick(const Words& words) { return words[2 * Below(words.size() / 2) + parity_]; }

  static void Add(JudgedPhoto& judged, const std::string& word) {
    Words& keywords = judged.photo.metadata.keywords;
    if (!std::ranges::contains(keywords, word)) keywords.push_back(word);
  }

  // k-means on the whole pictures' embeddings.
  std::vector<int> Cluster(const Photos& photos, int groups) {
    Matrix centres;
    for (int group = 0; group < groups; ++group) centres.AppendRow(photos[Below(photos.size())].perception->embedding);
    Matrix embeddings;
    for (const JudgedPhoto& judged : photos) embeddings.AppendRow(judged.perception->embedding);
    std::vector<int> group_of(photos.size());
    for (int round = 0; round < 5; ++round) {
      const Matrix likeness = RowDots(embeddings, centres);
      centres = Matrix(groups, embeddings.columns());
      for (int place = 0; place < embeddings.rows(); ++place) {
        group_of[place] = std::ranges::max_element(likeness.Row(place)) - likeness.Row(place).begin();
        AddScaled(centres.Row(group_of[place]), 1, embeddings.Row(place));
      }
      NormalizeRows(centres);
    }
    return group_of;
  }

  Lexicon lexicon_;
  std::mt19937 random_;
  std::size_t parity_;
};

}  // namespace wherein
