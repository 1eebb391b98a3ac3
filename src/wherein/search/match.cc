#include "wherein/search/match.h"

#include "wherein/search/segment.h"

namespace wherein {

Match MatchOf(const Segment& segment, const Entry& entry, int thing) {
  Match match{std::string(segment.Spelling(entry.term)), thing, entry.extent.Unpack().box, entry.source,
              entry.Confidence()};
  if (entry.kind != EntryKind::kDetection) match.object = std::uint32_t{entry.object};
  return match;
}

}  // namespace wherein
