#include "wherein/model/label.h"

namespace wherein {
namespace {

// Boxes that overlap this much mark the same object.
constexpr float kSamePlace = 0.7F;

}  // namespace

bool StandsAsObject(std::span<const Label> labels, std::size_t index) {
  const Label& label = labels[index];
  if (label.kind != LabelKind::kImported && label.kind != LabelKind::kCorrected) return false;
  // Importing again puts a label after its rejection, which must still hold.
  const auto rivals = label.kind == LabelKind::kImported ? labels : labels.subspan(index + 1);
  return std::ranges::none_of(rivals, [&](const Label& other) {
    return other.kind == LabelKind::kRejected && other.word == label.word &&
           (other.box == kWholeFrame || IntersectionOverUnion(other.box, label.box) >= kSamePlace);
  });
}

}  // namespace wherein
