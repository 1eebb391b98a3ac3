#pragma once

#include <span>
#include <vector>

#include "wherein/model/perception.h"
#include "wherein/perception/patches.h"

namespace wherein {

// Every category that a query gives some weight to, best first. `boxes` has centre x, centre y, width and height.
std::vector<Detection> ListDetections(const Matrix& probabilities, const Matrix& boxes);

// The places of the detections that get masks: confident, and not a second guess at the same thing.
std::vector<int> ChooseCutOuts(std::span<const Detection> detections);

// How likely a point is to be on the object that `box` is drawn around, going by the box alone.
float BoxPrior(const Box& box, Point point);

// Gives each chosen detection the patches that look like what is in the middle of its box and unlike what is around it.
Owners FindOwners(const Patches& patches, std::span<const Detection> detections, std::span<const int> chosen);

}  // namespace wherein
