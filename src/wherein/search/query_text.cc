#include "wherein/search/query_text.h"

#include <algorithm>
#include <array>
#include <utility>

#include "wherein/lexicon/lexicon.h"
#include "wherein/lexicon/spelling.h"
#include "wherein/scene/attributes.h"
#include "wherein/search/grammar.h"
#include "wherein/search/tokens.h"

namespace wherein {
namespace {

bool HasOnlyLetters(std::string_view word) {
  return word.find_first_not_of("abcdefghijklmnopqrstuvwxyz ") == std::string_view::npos &&
         std::ranges::none_of(SplitAtSpaces(word), [](std::string_view part) { return FindSense(part) != nullptr; });
}

std::string WordText(const std::string& word) {
  const bool describes =
      !word.empty() && AttributeNamed(SplitAtSpaces(word).front()) && IsAdjective(SplitAtSpaces(word).front());
  return HasOnlyLetters(word) && IsNoun(word) && !describes && word != kEmpty ? word : Quoted(word);
}

std::string NumberText(int number) {
  constexpr std::array kNames{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"};
  return number <= std::ssize(kNames) ? kNames.at(number - 1) : std::to_string(number);
}

std::string CountText(Count count) {
  if (count.Any()) return "";
  if (count.least == count.most) return NumberText(count.least) + ' ';
  if (count.most == Count::kUnlimited) return Format("at least {} ", NumberText(count.least));
  if (count.least == 1) return Format("at most {} ", NumberText(count.most));
  return Format("{} to {} ", NumberText(count.least), NumberText(count.most));
}

std::string NameText(const Query& query, int index) {
  const Thing& thing = query.things[index];
  std::string text;
  for (const std::string& word : thing.words) text += (text.empty() ? "" : " or ") + WordText(word);
  const auto alike = [&](const Thing& other) { return CouldBeMistaken(thing, other); };
  if (std::ranges::count_if(query.things, alike) > 1) {
    text += Format(" #{}", std::count_if(query.things.begin(), query.things.begin() + index, alike) + 1);
  }
  return text;
}

// Whether an adjective before the noun would be read back as that: "hot" before "dog" would not.
bool CanPrecede(const std::string& attribute, const std::string& noun) {
  if (attribute.contains(' ') || !HasOnlyLetters(attribute) || !IsAdjective(attribute)) return false;
  if (attribute == kEmpty) return true;
  return AttributeNamed(attribute).has_value() || (!IsNoun(attribute) && !IsNoun(attribute + ' ' + noun) &&
                                                   !attribute.ends_with("ing") && !attribute.ends_with("ed"));
}

std::string DescribedNoun(const Query& query, int index) {
  const Thing& thing = query.things[index];
  std::string text = thing.absent ? "no " : CountText(thing.count);
  if (thing.whole_photo) return (thing.absent ? "not about:" : "about:") + Quoted(thing.words.front());
  if (std::ranges::all_of(thing.attributes, [&](const auto& name) { return CanPrecede(name, thing.words.front()); })) {
    for (const std::string& attribute : thing.attributes) text += attribute + ' ';
    return text + NameText(query, index);
  }
  text += NameText(query, index);
  for (const std::string& attribute : thing.attributes) {
    text += &attribute == &thing.attributes.front() ? " (" : ", ";
    text += HasOnlyLetters(attribute) && !attribute.contains(' ') ? attribute : Quoted(attribute);
  }
  return text + ')';
}

std::string PlacesText(const Thing& thing) {
  std::string text;
  for (const Place place : thing.places) text += Format("{} {}", text.empty() ? "" : " and", Name(place));
  if (const auto& box = thing.box) text += Format(" at [{} {} {} {}]", box->x0, box->y0, box->x1, box->y1);
  return text;
}

template <typename Namer>
std::string Predicate(const Link& link, Namer name) {
  std::string text = Format("{} {} {}", link.negated ? " not" : "", Name(link.relation), name(link.object));
  return link.second_object < 0 ? text : text + " and " + name(link.second_object);
}

// Names things in their order, so that the text reads back with the same numbering.
class Printer {
 public:
  explicit Printer(const Query& query) : query_(query), printed_(query.links.size()), placed_(query.things.size()) {}

  std::vector<QueryPart> Run() {
    while (introduced_ < std::ssize(query_.things)) {
      const int thing = introduced_;
      if (query_.things[thing].absent) {
        PrintAbsence(thing);
      } else if (const auto link = IntroducingLink()) {
        PrintLink(*link);
      } else {
        PrintThing(thing);
      }
      for (std::size_t i = 0; i < query_.links.size(); ++i) {
        const Link& link = query_.links[i];
        if (!printed_[i] && std::max({link.subject, link.object, link.second_object}) < introduced_) PrintLink(i);
      }
    }
    for (int thing = 0; thing < introduced_; ++thing) {
      if (!placed_[thing] && !PlacesText(query_.things[thing]).empty()) PrintThing(thing);
    }
    for (const Filter& filter : query_.filters) parts_.push_back({QueryPart::Kind::kFilter, ToText(filter)});
    return std::move(parts_);
  }

 private:
  std::string Mention(int thing) {
    parts_.back().things.push_back(thing);
    if (thing < introduced_) return NameText(query_, thing);
    introduced_ = thing + 1;
    return DescribedNoun(query_, thing);
  }

  // A link whose new things are just the next ones.
  std::optional<std::size_t> IntroducingLink() const {
    for (std::size_t i = 0; i < query_.links.size(); ++i) {
      const Link& link = query_.links[i];
      int next = introduced_;
      bool in_order = !printed_[i] && !query_.things[link.subject].absent;
      for (const int thing : {link.subject, link.object, link.second_object}) {
        if (thing >= introduced_) in_order = in_order && thing == next++;
      }
      if (in_order) return i;
    }
    return std::nullopt;
  }

  std::string PredicateOf(std::size_t link) {
    printed_[link] = true;
    return Predicate(query_.links[link], [&](int thing) { return Mention(thing); });
  }

  void PrintLink(std::size_t link) {
    parts_.push_back({QueryPart::Kind::kRelation});
    parts_.back().text = Mention(query_.links[link].subject);
    parts_.back().text += PredicateOf(link);
  }

  void PrintThing(int thing) {
    parts_.push_back({QueryPart::Kind::kThing});
    parts_.back().text = Mention(thing) + PlacesText(query_.things[thing]);
    placed_[thing] = true;
  }

  // All in one clause, since a later one cannot speak of what is not there.
  void PrintAbsence(int thing) {
    PrintThing(thing);
    parts_.back().kind = QueryPart::Kind::kAbsence;
    bool first = PlacesText(query_.things[thing]).empty();
    for (std::size_t i = 0; i < query_.links.size(); ++i) {
      if (query_.links[i].subject != thing) continue;
      parts_.back().text += (std::exchange(first, false) ? "" : " and") + PredicateOf(i);
    }
  }

  const Query& query_;
  std::vector<QueryPart> parts_;
  int introduced_ = 0;
  std::vector<bool> printed_;
  std::vector<bool> placed_;
};

}  // namespace

std::string_view Name(QueryPart::Kind kind) {
  constexpr std::array kNames{"thing", "relation", "absence", "filter"};
  return kNames.at(std::to_underlying(kind));
}

bool CouldBeMistaken(const Thing& a, const Thing& b) {
  if (a.absent || b.absent || a.whole_photo || b.whole_photo) return false;
  return std::ranges::equal(a.words, b.words, [](const std::string& first, const std::string& second) {
    return first == second || Singular(first) == Singular(second);
  });
}

std::vector<QueryPart> PartsOf(const Query& query) { return Printer(query).Run(); }

std::string ToText(const Query& query) {
  std::string text;
  for (const QueryPart& part : PartsOf(query)) text += (text.empty() ? "" : ", ") + part.text;
  return text;
}

std::string ThingText(const Query& query, int thing) {
  return DescribedNoun(query, thing) + PlacesText(query.things[thing]);
}

std::string LinkText(const Query& query, const Link& link) {
  const auto name = [&](int thing) { return NameText(query, thing); };
  return name(link.subject) + Predicate(link, name);
}

}  // namespace wherein
