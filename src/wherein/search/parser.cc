#include "wherein/search/parser.h"

#include <algorithm>
#include <utility>

#include "wherein/lexicon/spelling.h"
#include "wherein/scene/attributes.h"
#include "wherein/search/nouns.h"
#include "wherein/search/phrases.h"
#include "wherein/search/query_text.h"

namespace wherein {
namespace {

using Kind = QueryPhrase::Kind;
using Role = Sense::Kind;

// A thing as one clause speaks of it. It may turn out to be one that an earlier clause has named.
struct Mention {
  Thing thing;
  int ordinal = 0;
  bool another = false;
  bool acts = false;
};

template <typename T>
void AddNew(std::vector<T>& values, const std::vector<T>& more) {
  for (const T& value : more) {
    if (!std::ranges::contains(values, value)) values.push_back(value);
  }
}

bool Includes(const std::vector<std::string>& all, const std::vector<std::string>& some) {
  return std::ranges::all_of(some, [&](const std::string& one) { return std::ranges::contains(all, one); });
}

class Parser {
 public:
  Parser(std::string_view text, const WordList& words)
      : text_(text), words_(words), phrases_(SplitIntoPhrases(text, words)) {}

  Query Run() {
    while (Next().kind != Kind::kEnd) {
      ReadStep();
      CheckLimits();
    }
    EndClause();
    if (query_.things.empty() && query_.filters.empty()) {
      throw QueryError("say what to look for, such as \"cow left of a tree\"", 0, text_.size());
    }
    for (std::size_t i = 0; i < query_.things.size(); ++i) {
      if (IsAboutWholePhoto(query_.things[i]) && !IsLinked(i)) query_.things[i].whole_photo = true;
    }
    return std::move(query_);
  }

 private:
  const QueryPhrase& Next(std::size_t ahead = 0) const { return phrases_[std::min(at_ + ahead, phrases_.size() - 1)]; }
  bool Take(Role role) { return Next().Is(role) && ++at_ > 0; }
  void SkipFillers() {
    while (Take(Role::kFiller)) {
    }
  }

  [[noreturn]] void Refuse(const QueryPhrase& phrase, std::string_view problem) const {
    const std::size_t length = phrase.end - phrase.begin;
    throw QueryError(Format("\"{}\" {}", text_.substr(phrase.begin, length), problem), phrase.begin, length);
  }

  void CheckLimits() const {
    const auto check = [&](std::size_t count, std::size_t most, std::string_view what) {
      if (count > most) Refuse(phrases_[at_ - 1], Format("is past the limit of {} {}", most, what));
    };
    check(query_.things.size(), kMostThings, "things in a query");
    check(query_.links.size(), kMostLinks, "relations in a query");
    check(query_.filters.size(), kMostFilters, "filters in a query");
    for (const Thing& thing : query_.things) {
      check(thing.words.size(), kMostDetails, "words joined by \"or\"");
      check(thing.attributes.size(), kMostDetails, "attributes of one thing");
      check(thing.places.size(), kMostDetails, "places of one thing");
    }
  }

  static bool IsRelation(const QueryPhrase& phrase) {
    return phrase.Is(Role::kRelation) || phrase.Is(Role::kInverseRelation);
  }

  void ReadStep() {
    const QueryPhrase& phrase = Next();
    if (Take(Role::kFiller) || ReadPart()) return;
    if (Take(Role::kComma) || Take(Role::kWith)) {
      if (!subjects_.empty()) EndClause();
    } else if (Take(Role::kAnd)) {
      joining_ = !described_;
    } else if (phrase.Is(Role::kUnknownRelation)) {
      std::string known;
      for (int i = 0; i < kRelationCount; ++i)
        known += Format("{}{}", i > 0 ? ", " : "", Name(static_cast<Relation>(i)));
      Refuse(phrase, "is not a relation that I can judge. Use one of: " + known);
    } else if (phrase.kind == Kind::kFilter || (phrase.Is(Role::kNo) && Next(1).kind == Kind::kFilter)) {
      const bool negated = Take(Role::kNo);
      query_.filters.push_back(Next().filter);
      query_.filters.back().negated = negated;
      ++at_;
    } else if (IsRelation(phrase) || (phrase.Is(Role::kNo) && IsRelation(Next(1)))) {
      ReadRelation();
    } else if (phrase.Is(Role::kPlace) || phrase.kind == Kind::kBox) {
      places_.push_back(at_++);
      if (!subjects_.empty()) PlaceSubjects();
    } else if (!ReadPredicateAdjective()) {
      ReadSubjects();
    }
  }

  void EndClause() {
    if (!places_.empty()) Refuse(phrases_[places_.front()], "needs something to place, as in \"cow on the left\"");
    if (!subjects_.empty()) earlier_subjects_ = std::move(subjects_);
    subjects_.clear();
    joining_ = described_ = acting_ = false;
  }

  void PlaceSubjects() {
    for (const std::size_t index : std::exchange(places_, {})) {
      const QueryPhrase& phrase = phrases_[index];
      for (const int subject : subjects_) {
        Thing& thing = query_.things[subject];
        if (thing.whole_photo) Refuse(phrase, "cannot place what describes the whole photo");
        if (phrase.kind == Kind::kBox) {
          if (thing.box) Refuse(phrase, "is a second box for one thing");
          thing.box = phrase.box;
        }
        for (int place = 0; place < kPlaceCount; ++place) {
          if ((phrase.sense.value >> place & 1) != 0) AddNew(thing.places, {static_cast<Place>(place)});
        }
      }
      described_ = true;
      acting_ = false;
    }
  }

  // "car with wheels", unless wheels are among the library's own words.
  bool ReadPart() {
    const std::size_t ahead = Next(1).Is(Role::kFiller) ? 2 : 1;
    const QueryPhrase& noun = Next(ahead);
    if (!Next().Is(Role::kWith) || subjects_.empty() || described_ || noun.kind != Kind::kContent || noun.quoted)
      return false;
    const auto part = AttributeNamed("with " + noun.text);
    if (!part || Next(ahead + 1).kind == Kind::kContent || words_.UseOf(noun.text).tagged > 0) return false;
    for (const int subject : subjects_) AddNew(query_.things[subject].attributes, {*part});
    at_ += ahead + 1;
    return true;
  }

  // "the car is red"
  bool ReadPredicateAdjective() {
    if (subjects_.empty() || Next().kind != Kind::kContent || Next(1).kind == Kind::kContent) return false;
    const QueryPhrase& before = phrases_[at_ - 1];
    const bool copula = before.Is(Role::kFiller) && (before.text.ends_with("is") || before.text.ends_with("are"));
    if (!copula || before.text == "his" || !IsAdjective(Next().text)) return false;
    for (const int subject : subjects_) AddNew(query_.things[subject].attributes, {AttributeOf(Next().text)});
    acting_ = Next().text.ends_with("ing");
    ++at_;
    return true;
  }

  void ReadSubjects() {
    const QueryPhrase& start = Next();
    for (const Mention& mention : ReadMentions(start, "needs something after it")) {
      if (acting_ && !joining_ && !mention.thing.absent && !mention.thing.whole_photo) {
        AddLinks(start, {.relation = Relation::kNear, .object = Identify(mention, subjects_)});
        continue;
      }
      if (!joining_) subjects_.clear();
      subjects_.push_back(Identify(mention, subjects_));
      joining_ = described_ = false;
      acting_ = mention.acts;
      PlaceSubjects();
    }
  }

  void ReadRelation() {
    Link link{.negated = Take(Role::kNo)};
    const QueryPhrase& phrase = Next();
    ++at_;
    link.relation = static_cast<Relation>(phrase.sense.value);
    std::vector<Mention> objects = ReadObjects(phrase);
    if (ReadsAsSetting(phrase, objects.front(), link.negated)) {
      objects.erase(objects.begin());
      for (const Mention& mention : objects) Identify(mention, {});
      return;
    }
    if (subjects_.empty()) subjects_ = earlier_subjects_;
    if (subjects_.empty()) Refuse(phrase, "needs something before it, as in \"cow left of a tree\"");
    std::vector<int> taken = subjects_;
    if (link.relation == Relation::kBetween) ReadSecondObject(phrase, objects);
    link.object = taken.emplace_back(Identify(objects[0], taken));
    if (link.relation == Relation::kBetween) link.second_object = Identify(objects[1], taken);
    AddLinks(phrase, link);
    if (objects.front().acts) {
      subjects_ = {link.object};
      acting_ = true;
    }
    for (std::size_t i = link.relation == Relation::kBetween ? 2 : 1; i < objects.size(); ++i) {
      const int other = Identify(objects[i], {});
      if (acting_) AddLinks(phrase, {.relation = Relation::kNear, .object = other});
    }
  }

  std::vector<Mention> ReadObjects(const QueryPhrase& relation) {
    std::vector<Mention> objects = ReadMentions(relation, "needs something after it, as in \"cow left of a tree\"");
    if (objects.front().thing.absent || objects.front().thing.whole_photo) {
      Refuse(relation, "needs an object that is there. To exclude one, write \"no dog near a cat\"");
    }
    return objects;
  }

  void ReadSecondObject(const QueryPhrase& relation, std::vector<Mention>& objects) {
    Mention& first = objects.front();
    const bool plural = first.thing.count.least == 2 || Singular(first.thing.words[0]) != first.thing.words[0];
    Mention second;
    if (first.thing.count.least != 2 && Take(Role::kAnd)) {
      const std::vector<Mention> more = ReadObjects(relation);
      objects.insert(objects.begin() + 1, more.begin(), more.end());
      return;
    }
    if (!plural) Refuse(relation, "needs two things after it, as in \"dog between a car and a tree\"");
    first.thing.count = {};
    for (std::string& word : first.thing.words) word = Singular(word);
    second = first;
    second.another = true;
    objects.insert(objects.begin() + 1, second);
  }

  // "in Paris" and "at a wedding" say where the photo was taken, and nothing about its layout.
  bool ReadsAsSetting(const QueryPhrase& relation, const Mention& object, bool negated) {
    const Thing& thing = object.thing;
    if (thing.words.size() > 1 || !thing.attributes.empty() || !thing.count.Any() || object.ordinal != 0) return false;
    const std::string& word = thing.words.front();
    const bool invisible = !words_.IsVisible(word) && (words_.Has(word) || IsNoun(word));
    const bool setting = relation.text == "in" || relation.text == "at"
                             ? invisible || IsAboutWholePhoto(thing)
                             : invisible && (relation.text == "on" || relation.text == "near");
    if (!setting) return false;
    if (words_.AnswersTo(word)->empty()) {
      query_.things.push_back({.words = {word}, .absent = negated, .whole_photo = true});
      ordinals_.push_back(0);
    } else {
      query_.filters.push_back({.kind = Filter::Kind::kKeyword, .text = word, .negated = negated});
    }
    return true;
  }

  void AddLinks(const QueryPhrase& phrase, Link link) {
    const int object = link.object;
    for (const int subject : subjects_) {
      const Thing& thing = query_.things[subject];
      if (thing.whole_photo) Refuse(phrase, "cannot relate what describes the whole photo");
      if (subject == object || subject == link.second_object || object == link.second_object) {
        Refuse(phrase, "relates a thing to itself");
      }
      link.subject = subject;
      link.object = object;
      if (phrase.Is(Role::kInverseRelation)) {
        if (thing.absent) Refuse(phrase, "cannot follow \"no\". Turn it round, with \"inside\"");
        std::swap(link.subject, link.object);
      }
      AddNew(query_.links, {link});
    }
    described_ = true;
    joining_ = acting_ = false;
  }

  void ReadDeterminers(Mention& mention) {
    Count& count = mention.thing.count;
    for (;; ++at_) {
      const QueryPhrase& phrase = Next();
      const int value = phrase.sense.value;
      if (phrase.Is(Role::kNo) && !mention.thing.absent) {
        mention.thing.absent = true;
      } else if (phrase.Is(Role::kAnother)) {
        mention.another = true;
      } else if (phrase.Is(Role::kNumber) && Next(1).Is(Role::kOr) && Next(2).text == "more") {
        count.least = value;
        at_ += 2;
      } else if (phrase.Is(Role::kNumber) && (Next(1).Is(Role::kOr) || Next(1).text == "to") &&
                 Next(2).Is(Role::kNumber)) {
        count = {value, Next(2).sense.value};
        at_ += 2;
      } else if (phrase.Is(Role::kNumber)) {
        count = {value, value};
      } else if (phrase.Is(Role::kMany)) {
        count.least = value;
      } else if (phrase.Is(Role::kAtLeast) || phrase.Is(Role::kAtMost)) {
        if (!Next(1).Is(Role::kNumber)) Refuse(phrase, "needs a number after it");
        (phrase.Is(Role::kAtLeast) ? count.least : count.most) = Next(1).sense.value + value;
        ++at_;
      } else if (!phrase.Is(Role::kFiller)) {
        return;
      }
      if (count.most < count.least) Refuse(phrase, "leaves no number possible. For none, write \"no\"");
      if (mention.thing.absent && !count.Any())
        Refuse(phrase, "cannot follow \"no\". Write \"at most two\" or the like");
    }
  }

  // Content phrases side by side. "and" or a comma between adjectives, and "of" between nouns, do not end them.
  std::vector<QueryPhrase> ReadRun() {
    std::vector<QueryPhrase> run;
    const auto describes = [](const QueryPhrase& phrase) {
      return phrase.kind == Kind::kContent && !phrase.quoted && IsAdjective(phrase.text);
    };
    while (Next().kind == Kind::kContent) {
      run.push_back(phrases_[at_++]);
      const bool listing = std::ranges::all_of(run, describes) && describes(Next(1)) && Next(2).kind == Kind::kContent;
      const std::string& last = run.back().text;
      if (listing && !words_.Has(last) && (AttributeNamed(last) || !IsNoun(last)) && !Take(Role::kAnd))
        Take(Role::kComma);
      while (Next().Is(Role::kOf)) {
        const QueryPhrase& of = phrases_[at_++];
        SkipFillers();
        if (Next().kind != Kind::kContent) Refuse(of, "needs something after it");
        ReadNouns(text_, std::span(&run.back(), 1), words_);
        ReadNouns(text_, std::span(&Next(), 1), words_);
        run.back().text += " of " + Next().text;
        run.back().end = phrases_[at_++].end;
        run.back().quoted = true;
      }
    }
    return run;
  }

  void ReadSuffixes(Mention& mention) {
    if (Next().kind == Kind::kOrdinal) mention.ordinal = phrases_[at_++].sense.value;
    if (Next().kind != Kind::kOpen) return;
    const QueryPhrase& open = phrases_[at_++];
    for (; Next().kind != Kind::kClose; ++at_) {
      if (Next().kind == Kind::kEnd) Refuse(open, "is never closed");
      if (Next().kind == Kind::kContent) {
        AddNew(mention.thing.attributes, {AttributeOf(Next().text)});
      } else if (!Next().Is(Role::kComma) && !Next().Is(Role::kAnd)) {
        Refuse(Next(), "is not an attribute. Parentheses hold attributes, as in \"car (red, shiny)\"");
      }
    }
    ++at_;
  }

  // "cat or dog". What describes the first describes them all.
  void ReadAlternatives(Mention& mention) {
    while (Next().Is(Role::kOr)) {
      const QueryPhrase& word = phrases_[at_++];
      SkipFillers();
      const std::vector<Noun> nouns = ReadNouns(text_, ReadRun(), words_);
      if (nouns.size() != 1) Refuse(word, "joins single words, as in \"cat or dog under a table\"");
      if (!nouns[0].acts && !Includes(mention.thing.attributes, nouns[0].attributes)) {
        Refuse(word, "cannot join things with different attributes. Search for each in turn");
      }
      AddNew(mention.thing.attributes, nouns[0].attributes);
      AddNew(mention.thing.words, {nouns[0].word});
      mention.acts = nouns[0].acts;
    }
  }

  // At least one. `needing` is the phrase to blame if there is none.
  std::vector<Mention> ReadMentions(const QueryPhrase& needing, std::string_view problem) {
    std::vector<Mention> mentions(1);
    const std::size_t start = at_;
    ReadDeterminers(mentions[0]);
    Thing& first = mentions[0].thing;
    if (Next().kind == Kind::kAbout) {
      first = {.words = {Fold(phrases_[at_++].text)}, .absent = first.absent, .whole_photo = true};
      return mentions;
    }
    std::vector<Noun> nouns;
    if (Take(Role::kEmptySpace)) {
      nouns.push_back({std::string(kAnywhere), {std::string(kEmpty)}});
    } else {
      nouns = ReadNouns(text_, ReadRun(), words_);
    }
    if (nouns.empty()) {
      if (at_ == start && &needing == &Next()) Refuse(needing, "makes no sense here");
      Refuse(needing,
             Next().Is(Role::kPlace) && first.absent ? "cannot negate a place. Name the opposite one" : problem);
    }
    const bool absent = first.absent;
    mentions.resize(nouns.size());
    for (std::size_t i = 0; i < nouns.size(); ++i) {
      mentions[i].thing.words = {nouns[i].word};
      mentions[i].thing.absent = absent;
      mentions[i].acts = nouns[i].acts;
      AddNew(mentions[i].thing.attributes, nouns[i].attributes);
    }
    ReadAlternatives(mentions.back());
    ReadSuffixes(mentions.back());
    return mentions;
  }

  // The thing that a mention means: one named before, unless it is among `others` or described otherwise.
  int Identify(const Mention& mention, const std::vector<int>& others) {
    const Thing& named = mention.thing;
    int found = -1;
    for (int i = 0; i < std::ssize(query_.things) && !mention.another; ++i) {
      const Thing& thing = query_.things[i];
      if (!CouldBeMistaken(thing, named)) continue;
      if (mention.ordinal != 0) {
        if (ordinals_[i] == mention.ordinal) found = i;
        continue;
      }
      const bool same_count = named.count.Any() || thing.count.Any() || named.count == thing.count;
      if (std::ranges::contains(others, i) || !same_count) continue;
      if (Includes(thing.attributes, named.attributes)) {
        found = i;
        break;
      }
      if (found < 0 && Includes(named.attributes, thing.attributes)) found = i;
    }
    if (found < 0) {
      const auto earlier =
          std::ranges::count_if(query_.things, [&](const Thing& t) { return CouldBeMistaken(t, named); });
      ordinals_.push_back(mention.ordinal != 0 ? mention.ordinal : static_cast<int>(earlier) + 1);
      query_.things.push_back(named);
      return std::ssize(query_.things) - 1;
    }
    AddNew(query_.things[found].attributes, named.attributes);
    if (!named.count.Any()) query_.things[found].count = named.count;
    return found;
  }

  bool IsLinked(int thing) const {
    return std::ranges::any_of(query_.links, [&](const Link& link) { return link.Mentions(thing); });
  }

  // Bare words that the library lacks, and that name no object.
  bool IsAboutWholePhoto(const Thing& thing) const {
    if (thing != Thing{.words = {thing.words[0]}, .absent = thing.absent}) return false;
    const std::string& word = thing.words[0];
    if (!words_.AnswersTo(word)->empty()) return false;
    return IsNoun(word) ? !words_.IsVisible(word) : word.contains(' ') || IsEnglish(word);
  }

  std::string_view text_;
  const WordList& words_;
  std::vector<QueryPhrase> phrases_;
  std::size_t at_ = 0;
  Query query_;
  std::vector<int> ordinals_;  // Of each thing.

  std::vector<int> subjects_;
  std::vector<int> earlier_subjects_;  // For a clause that starts with a relation.
  std::vector<std::size_t> places_;    // Phrases that wait for a subject.
  bool joining_ = false;               // The next subject joins the present ones: "cat and dog on a sofa".
  bool described_ = false;             // The subjects have a place or a relation.
  bool acting_ = false;
};

}  // namespace

void RefuseLongQuery(std::string_view text) {
  if (text.size() <= kMostQueryBytes) return;
  throw QueryError(Format("the query has {} bytes, and the limit is {}", text.size(), kMostQueryBytes), kMostQueryBytes,
                   text.size() - kMostQueryBytes);
}

Query ParseQuery(std::string_view text, const WordList& words) {
  RefuseLongQuery(text);
  return Parser(text, words).Run();
}

}  // namespace wherein
