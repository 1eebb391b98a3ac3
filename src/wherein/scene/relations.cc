#include "wherein/scene/relations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace wherein {
namespace {

// Between two centres, the share of the frame that makes a direction plain.
constexpr float kPlainGap = 0.2F;
// Centres closer than this are level, unless the objects are so small that it parts them.
constexpr float kLevelGap = 0.02F;
// Only directions rank by how far they go: of the rest, all plain cases are as good as each other.
constexpr float kPlain = 1;
// Boxes drawn by hand, or around a coarse mask, miss each other by this much where their objects meet.
constexpr float kSlack = 0.02F;
constexpr float kTiny = 1e-4F;

// The length that two boxes share along an axis; negative for the gap between them.
float SharedWidth(const Box& a, const Box& b) { return std::min(a.x1, b.x1) - std::max(a.x0, b.x0); }
float SharedHeight(const Box& a, const Box& b) { return std::min(a.y1, b.y1) - std::max(a.y0, b.y0); }

float Length(float x, float y) { return std::sqrt(x * x + y * y); }
float Distance(Point a, Point b) { return Length(a.x - b.x, a.y - b.y); }

float Gap(const Box& a, const Box& b) {
  return Length(std::max(-SharedWidth(a, b), 0.0F), std::max(-SharedHeight(a, b), 0.0F));
}

float ShareInside(const Box& a, const Box& b) { return Intersection(a, b).Area() / std::max(a.Area(), kTiny * kTiny); }

float Before(float first, float second, float lengths) {
  return (second - first - std::min(kLevelGap, lengths / 4)) / kPlainGap;
}

// Positive when over half of the narrower box is in line with the other.
float Stacked(const Box& a, const Box& b) {
  return 4 * (SharedWidth(a, b) / std::max(std::min(a.Width(), b.Width()), kTiny) - 0.5F);
}

float Inside(const Extent& a, const Extent& b) {
  return std::min((ShareInside(a.box, b.box) - 0.75F) * 5, (1 - a.box.Area() / std::max(b.box.Area(), kTiny)) * 4);
}

// Resting on top, as a rider does, or lying within, as a cow on grass or a clock on a wall does.
float On(const Extent& a, const Extent& b) {
  const float reaches = (a.box.y1 - b.box.y0 + kSlack) / (2 * kSlack);
  const float higher = (b.centre.y - a.centre.y) / (2 * kSlack);
  const float ends_within = (b.box.y1 + 2 * kSlack - a.box.y1) / (2 * kSlack);
  return std::min({Stacked(a.box, b.box), reaches, std::max(std::min(higher, ends_within), Inside(a, b))});
}

float Under(const Extent& a, const Extent& b) {
  return std::min(Stacked(a.box, b.box) + 1, (a.centre.y - b.centre.y) / (kPlainGap / 2));
}

// Larger things are near each other across a wider gap.
float Near(const Extent& a, const Extent& b) {
  const float reach = 0.04F + 0.5F * std::sqrt(std::min({a.box.Area(), b.box.Area(), 0.1F}));
  return 1 - Gap(a.box, b.box) / reach;
}

float NextTo(const Extent& a, const Extent& b) {
  const float level = SharedHeight(a.box, b.box) / std::max(std::min(a.box.Height(), b.box.Height()), kTiny);
  const float beside = std::abs(a.centre.x - b.centre.x) / std::max(std::max(a.box.Width(), b.box.Width()), kTiny);
  return std::min({Near(a, b), 3 * level, 4 * (beside - 0.2F)});
}

// The corners of a box are mostly empty, so two have to meet along most of a side, or overlap by a tenth.
float Touching(const Extent& a, const Extent& b) {
  const float width = SharedWidth(a.box, b.box);
  const float height = SharedHeight(a.box, b.box);
  const float meets = (std::min(width, height) + kSlack / 4) / (3 * kSlack);
  const float along = std::max(width / std::max(std::min(a.box.Width(), b.box.Width()), kTiny),
                               height / std::max(std::min(a.box.Height(), b.box.Height()), kTiny));
  const float overlap = std::max(ShareInside(a.box, b.box), ShareInside(b.box, a.box));
  return std::min(meets, std::max(along - 0.7F, 5 * (overlap - 0.1F)));
}

// What stands on the same ground is nearer when its foot is lower; and what shows within another's outline hides it.
float InFront(const Extent& a, const Extent& b) {
  const float within = ShareInside(a.box, b.box) - ShareInside(b.box, a.box);
  return (a.box.y1 - b.box.y1) / kPlainGap + 2 * within * within * within;
}

float Larger(const Extent& a, const Extent& b) {
  return 3 * ((a.area - b.area) / std::max(a.area + b.area, kTiny * kTiny) - 0.03F);
}

float PlainAtMost(Relation relation, const Extent& a, const Extent& b) {
  switch (relation) {
    case Relation::kOn:
      return On(a, b);
    case Relation::kUnder:
      return Under(a, b);
    case Relation::kInside:
      return Inside(a, b);
    case Relation::kNextTo:
      return NextTo(a, b);
    case Relation::kFarFrom:
      return -Near(a, b) / 2;
    case Relation::kTouching:
      return Touching(a, b);
    case Relation::kInFrontOf:
      return InFront(a, b);
    case Relation::kBehind:
      return InFront(b, a);
    case Relation::kLargerThan:
      return Larger(a, b);
    case Relation::kSmallerThan:
      return Larger(b, a);
    default:
      return Near(a, b);
  }
}

float DrawnMargin(float distance, float overlap) { return (0.2F - distance) / 0.2F + 2 * (overlap - 0.25F); }

}  // namespace

std::string_view Name(Relation relation) {
  constexpr std::array<std::string_view, kRelationCount> kNames{
      "left of", "right of", "above",    "below",       "on",     "under",       "inside",       "next to",
      "near",    "far from", "touching", "in front of", "behind", "larger than", "smaller than", "between"};
  return kNames.at(std::to_underlying(relation));
}

std::string_view Name(Place place) {
  constexpr std::array<std::string_view, kPlaceCount> kNames{
      "on the left",       "on the right",       "at the top",       "at the bottom",
      "in the left third", "in the right third", "in the top third", "in the bottom third",
      "in the middle",     "in the foreground",  "in the background"};
  return kNames.at(std::to_underlying(place));
}

Box ZoneOf(Place place) {
  constexpr float kThird = 1.0F / 3;
  constexpr std::array<Box, kPlaceCount> kZones{{{0, 0, 0.5F, 1},
                                                 {0.5F, 0, 1, 1},
                                                 {0, 0, 1, 0.5F},
                                                 {0, 0.5F, 1, 1},
                                                 {0, 0, kThird, 1},
                                                 {1 - kThird, 0, 1, 1},
                                                 {0, 0, 1, kThird},
                                                 {0, 1 - kThird, 1, 1},
                                                 {0.25F, 0.25F, 0.75F, 0.75F},
                                                 {0, 1 - kThird, 1, 1},
                                                 {0, 0, 1, 1 - kThird}}};
  return kZones[std::to_underlying(place)];
}

float Margin(Relation relation, const Extent& subject, const Extent& object) {
  switch (relation) {
    case Relation::kLeftOf:
      return Before(subject.centre.x, object.centre.x, subject.box.Width() + object.box.Width());
    case Relation::kRightOf:
      return Before(object.centre.x, subject.centre.x, subject.box.Width() + object.box.Width());
    case Relation::kAbove:
      return Before(subject.centre.y, object.centre.y, subject.box.Height() + object.box.Height());
    case Relation::kBelow:
      return Before(object.centre.y, subject.centre.y, subject.box.Height() + object.box.Height());
    default:
      return std::min(PlainAtMost(relation, subject, object), kPlain);
  }
}

float MarginBetween(const Extent& subject, const Extent& first, const Extent& second) {
  const Point line{second.centre.x - first.centre.x, second.centre.y - first.centre.y};
  const Point offset{subject.centre.x - first.centre.x, subject.centre.y - first.centre.y};
  const float length = std::max(Length(line.x, line.y), kTiny);
  const float along = (offset.x * line.x + offset.y * line.y) / (length * length);
  const float aside = std::abs(offset.x * line.y - offset.y * line.x) / length;
  const float leeway = 0.3F * length + 0.3F * std::sqrt(subject.box.Area());
  return std::min({4 * (std::min(along, 1 - along) - 0.05F), 2 * (1 - aside / leeway), kPlain});
}

float Margin(Place place, const Extent& subject) {
  const Point centre = subject.centre;
  if (IsDirection(place)) return MostMargin(place, {centre.x, centre.y, centre.x, centre.y});
  if (place == Place::kMiddle) return 1 - Distance(centre, {0.5F, 0.5F}) / 0.2F;
  const float nearness = (subject.box.y1 - 0.75F) / kPlainGap;
  return std::min(place == Place::kForeground ? nearness : -nearness, kPlain);
}

float Margin(const Box& drawn, const Extent& subject) {
  return DrawnMargin(Distance(drawn.Centre(), subject.centre), IntersectionOverUnion(drawn, subject.box));
}

float MostMargin(Relation relation, const Box& subject_centres, const Box& object_centres) {
  switch (relation) {
    case Relation::kLeftOf:
      return Before(subject_centres.x0, object_centres.x1, 0);
    case Relation::kRightOf:
      return Before(object_centres.x0, subject_centres.x1, 0);
    case Relation::kAbove:
      return Before(subject_centres.y0, object_centres.y1, 0);
    case Relation::kBelow:
      return Before(object_centres.y0, subject_centres.y1, 0);
    default:
      return kPlain;
  }
}

float MostMargin(Place place, const Box& centres) {
  const Box zone = ZoneOf(place);
  // A half begins a little way from the middle of the frame.
  const float inset = place <= Place::kBottom ? 2 * kLevelGap : 0;
  switch (place) {
    case Place::kLeft:
    case Place::kLeftThird:
      return (zone.x1 - inset - centres.x0) / kPlainGap;
    case Place::kRight:
    case Place::kRightThird:
      return (centres.x1 - zone.x0 - inset) / kPlainGap;
    case Place::kTop:
    case Place::kTopThird:
      return (zone.y1 - inset - centres.y0) / kPlainGap;
    case Place::kBottom:
    case Place::kBottomThird:
      return (centres.y1 - zone.y0 - inset) / kPlainGap;
    default:
      return kPlain;
  }
}

float MostMargin(const Box& drawn, const Box& centres) {
  const Point wanted = drawn.Centre();
  const Point nearest{std::min(std::max(wanted.x, centres.x0), centres.x1),
                      std::min(std::max(wanted.y, centres.y0), centres.y1)};
  return DrawnMargin(Distance(wanted, nearest), 1);
}

}  // namespace wherein
