#pragma once

#include <cstdint>
#include <vector>

#include "wherein/base/ids.h"
#include "wherein/search/matcher.h"

namespace wherein {

struct RankedPhoto {
  Placement placement;
  PhotoId photo{};
  std::uint32_t part = 0;
  std::uint32_t document = 0;
  bool estimated = false;  // Its grade rests on region codes.
};

// Higher grades first, and then earlier photos.
inline bool RanksBefore(Grade grade, PhotoId photo, Grade other_grade, PhotoId other_photo) {
  return grade != other_grade ? grade > other_grade : photo < other_photo;
}

// The best photos so far.
class TopPhotos {
 public:
  TopPhotos(std::size_t capacity, Tier least_tier) : capacity_(capacity), floor_{least_tier, 0} {}

  // No photo below this can enter.
  Grade floor() const { return floor_; }
  bool Admits(Grade grade, PhotoId photo) const { return RanksBefore(grade, photo, floor_, last_photo_); }
  void Offer(const RankedPhoto& photo);

  // Best first.
  std::vector<RankedPhoto> Finish();

 private:
  std::size_t capacity_;
  std::vector<RankedPhoto> heap_;  // The worst is in front.
  Grade floor_;
  PhotoId last_photo_{UINT32_MAX};
};

}  // namespace wherein
