#include "wherein/search/filter_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "wherein/lexicon/spelling.h"
#include "wherein/search/grammar.h"
#include "wherein/search/query_text.h"

namespace wherein {
namespace {

using Kind = Filter::Kind;

struct SettingName {
  std::string_view name;
  Kind kind;
};

// The first name of a kind is the one that is printed.
constexpr std::array<SettingName, 14> kSettings{{{"keyword", Kind::kKeyword},
                                                 {"tag", Kind::kKeyword},
                                                 {"folder", Kind::kFolder},
                                                 {"date", Kind::kDate},
                                                 {"taken", Kind::kDate},
                                                 {"year", Kind::kDate},
                                                 {"rating", Kind::kRating},
                                                 {"stars", Kind::kRating},
                                                 {"width", Kind::kWidth},
                                                 {"height", Kind::kHeight},
                                                 {"megapixels", Kind::kMegapixels},
                                                 {"size", Kind::kMegapixels},
                                                 {"mp", Kind::kMegapixels},
                                                 {"orientation", Kind::kHorizontal}}};

constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                   "may",       "june",     "july",     "august",
                                                   "september", "october",  "november", "december"};
constexpr int kFirstYear = 1800;
constexpr int kLastYear = 2100;

struct Range {
  double least;
  double most;
};

// "1987", "1987-06", "1987/06/21" or "1980s", as all the days that it covers.
std::optional<Range> ParseDate(std::string text) {
  const bool decade = text.ends_with("0s");
  if (decade) text.pop_back();
  std::ranges::replace(text, '/', '-');
  constexpr std::array<Range, 3> kValid{{{kFirstYear, kLastYear}, {1, 12}, {1, 31}}};
  double day = 0;
  double unit = 1e6;
  std::size_t count = 0;
  for (const auto part : std::views::split(text, '-')) {
    const auto number = ParseQueryNumber(std::string_view(part));
    if (count == kValid.size() || !number || *number != std::floor(*number)) return std::nullopt;
    if (*number < kValid[count].least || *number > kValid[count].most) return std::nullopt;
    unit /= 100;
    day += *number * unit;
    ++count;
  }
  if (count == 0 || (decade && count > 1)) return std::nullopt;
  return Range{day, day + (decade ? 10 : 1) * unit - 1};
}

std::optional<Range> ParseValue(Kind kind, std::string_view text) {
  if (kind == Kind::kDate) return ParseDate(std::string(text));
  if (text.ends_with("mp") || text.ends_with("px")) text.remove_suffix(2);
  const auto number = ParseQueryNumber(text);
  if (!number) return std::nullopt;
  return Range{*number, *number};
}

// From ":4", ":4..5", ":4+", ">=4" and the like.
std::optional<Filter> ParseCondition(Kind kind, const std::string& condition) {
  const std::size_t value_at = std::min(condition.find_first_not_of(":<>="), condition.size());
  std::string_view comparison = std::string_view(condition).substr(0, value_at);
  std::string_view value = std::string_view(condition).substr(value_at);
  if (comparison.size() > 1 && comparison.starts_with(':')) comparison.remove_prefix(1);
  Filter filter{.kind = kind, .text = condition};
  if (comparison == ":" || comparison == "=") {
    const std::size_t dots = value.find("..");
    std::string_view from = value.substr(0, dots);
    std::string_view to = dots == std::string_view::npos ? value : value.substr(dots + 2);
    if (dots == std::string_view::npos && value.ends_with('+')) {
      from.remove_suffix(1);
      to = {};
    }
    const auto first = ParseValue(kind, from);
    const auto last = ParseValue(kind, to);
    if ((!first && !from.empty()) || (!last && !to.empty()) || (!first && !last)) return std::nullopt;
    if (first) filter.least = first->least;
    if (last) filter.most = last->most;
    // Cameras' sizes are known by the nearest whole number.
    if (kind == Kind::kMegapixels && filter.least == filter.most) {
      filter.least -= 0.5;
      filter.most += 0.5;
    }
    return filter.least <= filter.most ? std::optional(filter) : std::nullopt;
  }
  const auto range = ParseValue(kind, value);
  if (!range) return std::nullopt;
  if (comparison == ">=") {
    filter.least = range->least;
  } else if (comparison == ">") {
    filter.least = std::nextafter(range->most, filter.most);
  } else if (comparison == "<=") {
    filter.most = range->most;
  } else if (comparison == "<") {
    filter.most = std::nextafter(range->least, filter.least);
  } else {
    return std::nullopt;
  }
  return filter;
}

std::optional<Filter> ParseShape(const std::string& name) {
  const Sense* sense = FindSense((name == "panorama" ? "panoramic" : name) + " format");
  if (sense == nullptr || sense->kind != Sense::Kind::kShape) return std::nullopt;
  return Filter{.kind = static_cast<Kind>(sense->value)};
}

std::string_view ExampleOf(Kind kind) {
  switch (kind) {
    case Kind::kKeyword:
      return "keyword:Paris";
    case Kind::kFolder:
      return "folder:\"My Trips/2019\"";
    case Kind::kDate:
      return "date:1987-06-21, date:1980..1989 or date<1990";
    case Kind::kHorizontal:
      return "orientation:horizontal (or vertical, square, panoramic)";
    default:
      return "rating>=4, width:2000..4000 or megapixels>12";
  }
}

Filter ParseSetting(const Token& token) {
  const std::size_t split = token.text.find_first_of(":<>=");
  const std::string name = Fold(token.text.substr(0, split));
  const auto* setting = std::ranges::find(kSettings, name, &SettingName::name);
  if (setting == kSettings.end()) {
    throw QueryError(Format("\"{}\" is not a filter. Use keyword, folder, date, rating, width, height, megapixels or "
                            "orientation, or put the word in quotes",
                            name),
                     token.begin, split);
  }
  const std::string value = token.text.substr(split + 1);
  std::optional<Filter> filter;
  if (setting->kind == Kind::kKeyword || setting->kind == Kind::kFolder) {
    if (!value.empty() && token.text[split] == ':') filter = Filter{.kind = setting->kind, .text = value};
  } else if (setting->kind == Kind::kHorizontal) {
    filter = ParseShape(Fold(value));
  } else {
    std::string condition = token.text.substr(split);
    for (char& letter : condition) letter = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    filter = ParseCondition(setting->kind, condition);
  }
  if (!filter) {
    throw QueryError(Format("cannot read \"{}\". Write it like {}", token.text, ExampleOf(setting->kind)), token.begin,
                     token.end - token.begin);
  }
  return *filter;
}

// Reads filters as people say them.
class Wording {
 public:
  explicit Wording(std::span<const Token> tokens) : tokens_(tokens) {}

  std::optional<ReadFilter> Read() {
    for (const auto read : {&Wording::Folder, &Wording::Quantity, &Wording::Dates}) {
      at_ = 0;
      if (auto filter = (this->*read)()) return ReadFilter{std::move(*filter), at_};
    }
    return std::nullopt;
  }

 private:
  std::string_view Peek() const {
    return at_ < tokens_.size() && tokens_[at_].kind == Token::Kind::kWord ? std::string_view(tokens_[at_].text) : "";
  }

  bool Take(std::initializer_list<std::string_view> phrases) {
    for (const std::string_view phrase : phrases) {
      const std::size_t length = std::ranges::count(phrase, ' ') + 1;
      if (at_ + length > tokens_.size() || JoinWords(tokens_.subspan(at_, length)) != phrase) continue;
      at_ += length;
      return true;
    }
    return false;
  }

  std::optional<Filter> Folder() {
    if (!Take({"in folder", "in the folder", "from folder"}) || at_ == tokens_.size()) return std::nullopt;
    Filter filter{.kind = Kind::kFolder, .text = tokens_[at_++].text};
    // The parts of "2019_trip" are tokens with one start.
    while (at_ < tokens_.size() && tokens_[at_].begin == tokens_[at_ - 1].begin)
      filter.text += ' ' + tokens_[at_++].text;
    return filter;
  }

  std::optional<Filter> Quantity() {
    const bool rated = Take({"rated"});
    std::string comparison = ">=";
    if (Take({"more than", "over", "above", "larger than"})) comparison = ">";
    if (Take({"less than", "fewer than", "under", "below", "smaller than"})) comparison = "<";
    if (Take({"at most", "up to"})) comparison = "<=";
    if (Take({"exactly"})) comparison = ":";
    Take({"at least"});
    std::string_view number = Peek();
    if (number.ends_with('+')) number.remove_suffix(1);
    if (!ParseQueryNumber(number)) return std::nullopt;
    ++at_;
    Kind kind = Kind::kRating;
    if (Take({"megapixels", "megapixel", "mp"})) {
      kind = Kind::kMegapixels;
    } else if (Take({"pixels wide", "px wide"})) {
      kind = Kind::kWidth;
    } else if (Take({"pixels high", "pixels tall", "px high"})) {
      kind = Kind::kHeight;
    } else if (!Take({"stars", "star"}) && !rated) {
      return std::nullopt;
    }
    Take({"or more", "and up", "or better"});
    return ParseCondition(kind, comparison + std::string(number));
  }

  std::optional<std::string> Date() {
    Take({"the"});
    const auto* month = std::ranges::find(kMonths, Peek());
    if (month != kMonths.end()) ++at_;
    std::string date(Peek());
    if (month != kMonths.end()) date += Format("-{:02}", month - kMonths.begin() + 1);
    if (!ParseDate(date)) return std::nullopt;
    ++at_;
    return date;
  }

  std::optional<Filter> Dates() {
    std::string comparison = ":";
    const bool between = Take({"between"});
    if (Take({"before"})) {
      comparison = "<";
    } else if (Take({"after"})) {
      comparison = ">";
    } else if (Take({"since"})) {
      comparison = ">=";
    } else if (Take({"until"})) {
      comparison = "<=";
    } else {
      Take({"in", "on", "from", "during"});
    }
    const auto first = Date();
    if (!first) return std::nullopt;
    if (const std::size_t end = at_; comparison == ":" && (between ? Take({"and"}) : Take({"to", "until"}))) {
      if (const auto last = Date()) return ParseCondition(Kind::kDate, Format(":{}..{}", *first, *last));
      at_ = end;
    }
    auto filter = ParseCondition(Kind::kDate, comparison + *first);
    if (filter && comparison == ":" && first->size() == 4) {
      filter->kind = Kind::kYear;
      filter->text = *first;
    }
    return filter;
  }

  std::span<const Token> tokens_;
  std::size_t at_ = 0;
};

std::string FilterText(const Filter& filter) {
  switch (filter.kind) {
    case Kind::kYear:
      return "in " + filter.text;
    case Kind::kHorizontal:
      return "horizontal";
    case Kind::kVertical:
      return "vertical";
    case Kind::kSquare:
      return "square format";
    case Kind::kPanorama:
      return "panoramic";
    default:
      break;
  }
  const std::string name(std::ranges::find(kSettings, filter.kind, &SettingName::kind)->name);
  if (filter.kind != Kind::kKeyword && filter.kind != Kind::kFolder) return name + filter.text;
  const bool plain = std::ranges::all_of(
      filter.text, [](char byte) { return byte > ' ' && !std::string_view(",;()[\"").contains(byte); });
  return name + ':' + (plain ? filter.text : Quoted(filter.text));
}

}  // namespace

std::optional<ReadFilter> ParseFilter(std::span<const Token> tokens) {
  if (tokens.front().kind == Token::Kind::kSetting) return ReadFilter{ParseSetting(tokens.front()), 1};
  return Wording(tokens).Read();
}

std::string ToText(const Filter& filter) { return (filter.negated ? "not " : "") + FilterText(filter); }

}  // namespace wherein
