#pragma once

#include <optional>
#include <span>

#include "wherein/model/scene.h"

// Where a word probably is, from its belief on every region. A region that it narrowly won or lost then moves a layout
// only a little.
namespace wherein {

// Moves the centres of one word's objects, within their boxes. A region counts for the object that holds it, or else
// for the nearest.
void SettleCentres(std::span<Object> objects, std::span<const Region> regions, std::span<const float> beliefs);

// For a word with no object. Unset if no region has any belief to speak of.
std::optional<Hunch> HunchOf(std::span<const Region> regions, std::span<const float> beliefs);

}  // namespace wherein
