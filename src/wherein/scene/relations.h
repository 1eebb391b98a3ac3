#pragma once

#include <cstdint>
#include <string_view>

#include "wherein/base/mask.h"

namespace wherein {

// How a subject lies to an object, as the viewer sees it.
enum class Relation : std::uint8_t {
  kLeftOf,
  kRightOf,
  kAbove,
  kBelow,
  kOn,
  kUnder,
  kInside,
  kNextTo,
  kNear,
  kFarFrom,
  kTouching,
  kInFrontOf,
  kBehind,
  kLargerThan,
  kSmallerThan,
  kBetween,  // Has two objects.
};
inline constexpr int kRelationCount = 16;

// "left of"
std::string_view Name(Relation relation);

// Where something lies in the frame.
enum class Place : std::uint8_t {
  kLeft,
  kRight,
  kTop,
  kBottom,
  kLeftThird,
  kRightThird,
  kTopThird,
  kBottomThird,
  kMiddle,
  kForeground,
  kBackground,
};
inline constexpr int kPlaceCount = 11;

// "on the left"
std::string_view Name(Place place);

// The part of the frame that a place stands for.
Box ZoneOf(Place place);

// A margin is positive where a statement holds, and about one where it plainly does.
float Margin(Relation relation, const Extent& subject, const Extent& object);
float MarginBetween(const Extent& subject, const Extent& first, const Extent& second);
float Margin(Place place, const Extent& subject);
// For "lies where this box was drawn".
float Margin(const Box& drawn, const Extent& subject);

// Whether the relation compares two centres along one axis.
inline bool IsDirection(Relation relation) { return relation <= Relation::kBelow; }
inline bool IsDirection(Place place) { return place <= Place::kBottomThird; }

// No margin is larger than this, given a box that holds each centre.
float MostMargin(Relation relation, const Box& subject_centres, const Box& object_centres);
float MostMargin(Place place, const Box& centres);
float MostMargin(const Box& drawn, const Box& centres);

// From 0 to 1, and a half at zero. It never stops rising, so that the plainer of two true layouts ranks first.
inline float Degree(float margin) { return 0.5F + 0.5F * margin / (0.5F + (margin < 0 ? -margin : margin)); }

}  // namespace wherein
