#include "wherein/model/metadata.h"

#include <algorithm>

namespace wherein {

void Absorb(Metadata& metadata, const Metadata& other) {
  for (const std::string& keyword : other.keywords) {
    if (!std::ranges::contains(metadata.keywords, keyword)) metadata.keywords.push_back(keyword);
  }
  if (metadata.caption.empty()) metadata.caption = other.caption;
  if (metadata.credit.empty()) metadata.credit = other.credit;
  if (metadata.taken.empty()) metadata.taken = other.taken;
  if (!metadata.rating) metadata.rating = other.rating;
}

}  // namespace wherein
