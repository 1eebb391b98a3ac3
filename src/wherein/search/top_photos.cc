#include "wherein/search/top_photos.h"

#include <algorithm>

namespace wherein {
namespace {

bool Better(const RankedPhoto& a, const RankedPhoto& b) {
  return RanksBefore(a.placement.grade, a.photo, b.placement.grade, b.photo);
}

}  // namespace

void TopPhotos::Offer(const RankedPhoto& photo) {
  if (capacity_ == 0 || !Admits(photo.placement.grade, photo.photo)) return;
  if (heap_.size() == capacity_) {
    std::ranges::pop_heap(heap_, Better);
    heap_.pop_back();
  }
  heap_.push_back(photo);
  std::ranges::push_heap(heap_, Better);
  if (heap_.size() == capacity_) {
    floor_ = heap_.front().placement.grade;
    last_photo_ = heap_.front().photo;
  }
}

std::vector<RankedPhoto> TopPhotos::Finish() {
  std::ranges::sort_heap(heap_, Better);
  return std::move(heap_);
}

}  // namespace wherein
