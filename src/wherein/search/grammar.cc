#include "wherein/search/grammar.h"

#include <map>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "wherein/search/query.h"

namespace wherein {
namespace {

using Kind = Sense::Kind;

class Phrases {
 public:
  Phrases() {
    AddJoiningWords();
    AddCounts();
    AddPlaces();
    AddRelations();
    AddShapes();
  }

  const Sense* Find(std::string_view phrase) const {
    const auto found = senses_.find(phrase);
    return found == senses_.end() ? nullptr : &found->second;
  }

 private:
  // Adds every phrase made of one choice from each slot. Bars part the choices, and a choice may be empty.
  void Add(Sense sense, std::initializer_list<std::string_view> slots) {
    std::vector<std::string> phrases{""};
    for (const std::string_view slot : slots) {
      std::vector<std::string> longer;
      for (const auto choice : std::views::split(slot, '|')) {
        for (std::string phrase : phrases) {
          if (!phrase.empty() && !choice.empty()) phrase += ' ';
          longer.push_back(phrase.append(choice.begin(), choice.end()));
        }
      }
      phrases = std::move(longer);
    }
    for (std::string& phrase : phrases) senses_.insert_or_assign(std::move(phrase), sense);
  }

  void AddJoiningWords() {
    Add({Kind::kFiller}, {"a|an|the|some|any|is|are|that is|that are|which is|which are|there is|there are|very|just|"
                          "directly|exactly|only|show me|find me|find|taken|its|their|his|her"});
    Add({Kind::kFiller}, {"photo|photos|picture|pictures|image|images|photograph|photographs", "of|with|showing"});
    Add({Kind::kComma}, {",|;|but"});
    Add({Kind::kAnd}, {"and|&|+|plus"});
    Add({Kind::kWith}, {"with"});
    Add({Kind::kOr}, {"or|nor"});
    Add({Kind::kOf}, {"of"});
    Add({Kind::kNo}, {"no|not|without|except|excluding|zero|0|neither"});
    Add({Kind::kAnother}, {"another|other|a second|a third"});
    Add({Kind::kEmptySpace}, {"empty|copy|negative|blank", "space"});
    Add({Kind::kEmptySpace}, {"empty area|room for text|space for text"});
  }

  void AddCounts() {
    int number = 0;
    for (const std::string_view name : {"one|a single|single|a lone", "two|a pair of|a couple of|both", "three", "four",
                                        "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve|a dozen"}) {
      Add({Kind::kNumber, ++number}, {name});
    }
    Add({Kind::kMany, 2}, {"multiple"});
    Add({Kind::kMany, 3}, {"several|a few|group of|herd of|flock of|row of"});
    Add({Kind::kMany, 5}, {"many|lots of|a lot of|crowd of"});
    Add({Kind::kAtLeast, 0}, {"at least"});
    Add({Kind::kAtLeast, 1}, {"more than"});
    Add({Kind::kAtMost, 0}, {"at most|up to|no more than"});
    Add({Kind::kAtMost, -1}, {"fewer than|less than"});
  }

  void AddPlace(std::initializer_list<Place> places, std::string_view names, std::string_view parts) {
    int bits = 0;
    for (const Place place : places) bits |= 1 << std::to_underlying(place);
    Add({Kind::kPlace, bits}, {"on the|at the|in the|to the|on|at|in|", names, parts});
  }

  void AddPlaces() {
    AddPlace({Place::kLeft}, "left", "|side|hand side|half|edge");
    AddPlace({Place::kRight}, "right", "|side|hand side|half|edge");
    AddPlace({Place::kTop}, "top", "|half|part|edge");
    AddPlace({Place::kBottom}, "bottom", "|half|part|edge");
    AddPlace({Place::kTop}, "upper", "half|part");
    AddPlace({Place::kBottom}, "lower", "half|part");
    AddPlace({Place::kLeftThird}, "left third|far left", "|");
    AddPlace({Place::kRightThird}, "right third|far right", "|");
    AddPlace({Place::kTopThird}, "top|upper", "third");
    AddPlace({Place::kBottomThird}, "bottom|lower", "third");
    AddPlace({Place::kTop, Place::kLeft}, "top left|upper left", "|corner");
    AddPlace({Place::kTop, Place::kRight}, "top right|upper right", "|corner");
    AddPlace({Place::kBottom, Place::kLeft}, "bottom left|lower left", "|corner");
    AddPlace({Place::kBottom, Place::kRight}, "bottom right|lower right", "|corner");
    AddPlace({Place::kMiddle}, "middle|centre|center|centred|centered", "|third");
    AddPlace({Place::kForeground}, "foreground", "|");
    AddPlace({Place::kBackground}, "background", "|");
    Add({Kind::kPlace, 1 << std::to_underlying(Place::kForeground)}, {"in front"});
    Add({Kind::kPlace, 1 << std::to_underlying(Place::kBackground)}, {"in the distance"});
    // "background" alone is a noun: "white background".
    senses_.erase("background");
  }

  void AddRelation(Relation relation, std::initializer_list<std::string_view> slots) {
    Add({Kind::kRelation, std::to_underlying(relation)}, slots);
  }

  void AddRelations() {
    AddRelation(Relation::kLeftOf, {"to the|on the|at the|to|", "left|left side|left hand side", "of"});
    AddRelation(Relation::kRightOf, {"to the|on the|at the|to|", "right|right side|right hand side", "of"});
    AddRelation(Relation::kAbove, {"above|over|higher than|right above"});
    AddRelation(Relation::kBelow, {"below|lower than|right below|at the bottom of"});
    AddRelation(Relation::kOn, {"on|upon|onto|atop|on top of|at the top of|on the top of|riding|riding on"});
    AddRelation(Relation::kUnder, {"under|underneath|beneath|right under"});
    AddRelation(Relation::kInside, {"inside|inside of|in|within|into|in the middle of|in the centre of|part of|"
                                    "in the center of|surrounded by"});
    AddRelation(Relation::kNextTo, {"next to|right next to|beside|alongside|adjacent to|at the side of"});
    AddRelation(Relation::kNear, {"near|near to|nearby|close to|by|at|among|along|at the edge of"});
    AddRelation(Relation::kFarFrom, {"far from|far away from|away from"});
    AddRelation(Relation::kTouching, {"touching|touches|attached to|connected to|holding|wearing|carrying|against"});
    AddRelation(Relation::kInFrontOf, {"in front of|ahead of"});
    AddRelation(Relation::kBehind, {"behind|right behind|at the back of|in back of|beyond"});
    AddRelation(Relation::kLargerThan, {"larger|bigger", "than"});
    AddRelation(Relation::kSmallerThan, {"smaller than"});
    AddRelation(Relation::kBetween, {"between|in between"});
    Add({Kind::kInverseRelation, std::to_underlying(Relation::kInside)}, {"containing|contains|around|surrounding"});
    Add({Kind::kUnknownRelation}, {"across|across from|through|toward|towards|opposite|opposite to|past|outside|"
                                   "outside of|out of|facing|facing away from|off|parallel to|perpendicular to|than"});
  }

  void AddShape(Filter::Kind shape, std::initializer_list<std::string_view> slots) {
    Add({Kind::kShape, std::to_underlying(shape)}, slots);
  }

  // "landscape", "portrait" and "square" alone are subjects.
  void AddShapes() {
    AddShape(Filter::Kind::kHorizontal, {"horizontal", "|format|orientation"});
    AddShape(Filter::Kind::kHorizontal, {"in|", "landscape", "format|orientation"});
    AddShape(Filter::Kind::kVertical, {"vertical", "|format|orientation"});
    AddShape(Filter::Kind::kVertical, {"in|", "portrait", "format|orientation"});
    AddShape(Filter::Kind::kSquare, {"in|", "square format"});
    AddShape(Filter::Kind::kPanorama, {"panoramic", "|format"});
  }

  std::map<std::string, Sense, std::less<>> senses_;
};

}  // namespace

const Sense* FindSense(std::string_view phrase) {
  static const Phrases phrases;
  return phrases.Find(phrase);
}

std::span<const std::string_view> CommonPhrases() {
  static const std::vector<std::string_view> phrases = [] {
    std::vector<std::string_view> all;
    all.reserve(kRelationCount + kPlaceCount);
    for (int i = 0; i < kRelationCount; ++i) all.push_back(Name(static_cast<Relation>(i)));
    for (int i = 0; i < kPlaceCount; ++i) all.push_back(Name(static_cast<Place>(i)));
    all.insert(all.end(),
               {"horizontal", "vertical", "square format", "panoramic", "empty space", "without", "another"});
    return all;
  }();
  return phrases;
}

}  // namespace wherein
