#pragma once

#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/evaluation/alignment_truth.h"
#include "wherein/exchange/labelled_set.h"
#include "wherein/library/library.h"

namespace wherein {

// They are held in memory, at about 300 KB each.
inline constexpr std::size_t kMostJudgedPhotos = 4'000;

// The library's perceived photos that `truth` labels, in order of hash, up to the limit. With an empty path, the truth
// is the library's imported labels. Throws if there is no such photo.
std::vector<JudgedPhoto> LoadJudgedPhotos(Library& library, LabelSource truth, const Monitor& monitor = {});

}  // namespace wherein
