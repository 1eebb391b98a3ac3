#include "wherein/exchange/labelled_set.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "wherein/base/error.h"
#include "wherein/exchange/readers/readers.h"
#include "wherein/photo/find.h"
#include "wherein/photo/picture.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

struct Reader {
  std::string_view format;
  void (*read)(const LabelSource&, LabelledSet&);
};

// In the order of ImportFormat.
constexpr std::array<Reader, 6> kReaders{{{"csv", ReadBoxTable},
                                          {"coco", ReadCoco},
                                          {"voc", ReadVoc},
                                          {"yolo", ReadYolo},
                                          {"png", ReadMasks},
                                          {"scores", ReadScoreMaps}}};

// Alignment pools a score map over regions, so more cells than this along a side would only fill the library.
constexpr int kScoreMapSide = 128;

Grid<std::uint8_t> Shrunk(const Grid<std::uint8_t>& scores) {
  Grid<std::uint8_t> small(FitWithin(scores.size(), kScoreMapSide));
  Grid<std::pair<std::uint64_t, std::uint64_t>> sums(small.size());
  for (std::int64_t y = 0; y < scores.height(); ++y) {
    for (std::int64_t x = 0; x < scores.width(); ++x) {
      auto& [sum, count] = sums(x * small.width() / scores.width(), y * small.height() / scores.height());
      sum += scores(x, y);
      ++count;
    }
  }
  std::ranges::transform(sums.cells(), small.cells().begin(),
                         [](const auto& cell) { return (cell.first + cell.second / 2) / cell.second; });
  return small;
}

// Rounding to whole pixels flattens the smallest boxes.
Box AtLeastAPixel(Box box, Size size) {
  const auto widen = [](float& from, float& to, float pixel) {
    if (from != to) return;
    from = from <= 1 ? std::min(from, 1 - pixel) : from;
    to = from + pixel;
  };
  widen(box.x0, box.x1, 1.0F / size.width);
  widen(box.y0, box.y1, 1.0F / size.height);
  return box;
}

}  // namespace

bool Reframe(std::span<Label> labels, Size guess, Size size) {
  if (guess == kNominalSize) return true;
  for (Label& label : labels) {
    if (!label.score_map.empty()) continue;
    label.box = Intersection(ToFractions(ToPixels(label.box, guess), size), kWholeFrame);
    if (label.box.empty()) return false;
    if (label.mask.empty()) continue;
    // The same pixels, on a larger or smaller sheet.
    const Grid<std::uint8_t> before = ToCells(label.mask, guess);
    Grid<std::uint8_t> after(size);
    for (int y = 0; y < std::min(guess.height, size.height); ++y) {
      std::copy_n(before.Row(y).begin(), std::min(guess.width, size.width), after.Row(y).begin());
    }
    label.mask = ToMask(after);
  }
  return true;
}

std::size_t LabelledSet::AddPhoto(std::string_view name, Size size) {
  if (name.empty()) Fail("a photo has no name");
  if (size.Count() > kMostPixels) Fail("{} is over the limit of {} megapixels", name, kMostPixels / 1'000'000);
  if (photos_.empty() || photos_[latest_photo_].name != name) {
    const auto known = photo_of_name_.find(name);
    latest_photo_ = known == photo_of_name_.end() ? photos_.size() : known->second;
    if (latest_photo_ == photos_.size())
      photo_of_name_.emplace(photos_.emplace_back(std::string(name)).name, latest_photo_);
  }
  Size& known = photos_[latest_photo_].size;
  if (known.empty() && !size.empty()) known = size;
  if (!size.empty() && size != known) {
    Fail("{} is said to be both {} by {} and {} by {}; a width and height are the photo's, not a box's", name,
         known.width, known.height, size.width, size.height);
  }
  return latest_photo_;
}

void LabelledSet::Add(std::size_t photo, Annotation annotation) {
  auto word = word_of_spelling_.find(annotation.word);
  if (word == word_of_spelling_.end()) {
    words_.push_back({std::string(annotation.word), TidyText(annotation.word)});
    word = word_of_spelling_.emplace(words_.back().spelt, words_.size() - 1).first;
  }
  if (words_[word->second].tidy.empty()) Fail("a label has no word");
  if (!(annotation.score >= 0 && annotation.score <= 1)) Fail("the score {} is not from 0 to 1", annotation.score);
  Box& box = annotation.box;
  if (box == Box{} && !annotation.polygons.empty()) box = BoundsOf(annotation.polygons);
  if (box == Box{} && (!annotation.mask.empty() || !annotation.score_map.empty())) {
    box = annotation.mask.empty() ? kWholeFrame : ExtentOf(annotation.mask).box;
    annotation.in_pixels = false;
    if (box.empty()) return;
  }
  if (!(box.x0 <= box.x1 && box.y0 <= box.y1) || !std::isfinite(box.Area())) {
    Fail("the box from {}, {} to {}, {} ends before it begins", box.x0, box.y0, box.x1, box.y1);
  }
  if (!annotation.score_map.empty()) annotation.score_map = Shrunk(annotation.score_map);

  const bool is_plain = annotation.polygons.empty() && annotation.mask.empty() && annotation.score_map.empty() &&
                        annotation.attributes.empty() && !annotation.category_id && !annotation.crowd;
  PhotoEntry& owner = photos_.at(photo);
  (owner.first == kNone ? owner.first : entries_[owner.last].next) = entries_.size();
  owner.last = entries_.size();
  entries_.push_back({box, annotation.score, word->second, annotation.in_pixels,
                      is_plain ? kNone : static_cast<std::uint32_t>(details_.size()), kNone});
  annotation.word = {};
  if (!is_plain) details_.push_back(std::move(annotation));
}

std::vector<Size> LabelledSet::LikelySizes() const {
  std::vector<Size> sizes(photos_.size());
  std::vector<int> sides;
  for (std::size_t photo = 0; photo < photos_.size(); ++photo) {
    Size& reach = sizes[photo];
    for (std::uint32_t at = photos_[photo].first; at != kNone && stated_size(photo).empty(); at = entries_[at].next) {
      const Entry& entry = entries_[at];
      const auto whole = [](float pixels) { return static_cast<int>(std::ceil(std::clamp(pixels, 1.0F, 1e6F))); };
      if (entry.in_pixels)
        reach = {std::max(reach.width, whole(entry.box.x1)), std::max(reach.height, whole(entry.box.y1))};
    }
    if (!reach.empty()) sides.push_back(std::max(reach.width, reach.height));
  }
  // The photos of a set are mostly alike in size, and in some of them a box reaches the far edge.
  const auto usual = sides.begin() + sides.size() * 9 / 10;
  std::ranges::nth_element(sides, usual);
  for (std::size_t photo = 0; photo < photos_.size(); ++photo) {
    Size& size = sizes[photo];
    if (size.empty()) {
      size = stated_size(photo).empty() ? kNominalSize : stated_size(photo);
      continue;
    }
    const int longer = std::max({*usual, size.width, size.height});
    const int shorter = longer * 3 / 4;
    const bool is_tall = size.height > shorter && size.height > size.width;
    size = is_tall ? Size{std::max(shorter, size.width), longer} : Size{longer, std::max(shorter, size.height)};
    if (size == kNominalSize) ++size.width;
  }
  return sizes;
}

std::vector<Label> LabelledSet::Labels(std::size_t photo, Size size) const {
  if (!stated_size(photo).empty()) size = stated_size(photo);
  std::vector<Label> labels;
  for (std::uint32_t at = photos_[photo].first; at != kNone; at = entries_[at].next) {
    const Entry& entry = entries_[at];
    const Size unit = entry.in_pixels ? size : Size{1, 1};
    const Box box = Intersection(AtLeastAPixel(ToFractions(entry.box, unit), size), kWholeFrame);
    if (box.empty()) continue;
    Label& label = labels.emplace_back(Label{.word = words_[entry.word].tidy, .box = box, .score = entry.score});
    if (entry.detail == kNone) continue;
    const Annotation& detail = details_[entry.detail];
    std::vector<Polygon> polygons = detail.polygons;
    for (Polygon& polygon : polygons) {
      for (Point& corner : polygon) corner = {corner.x / unit.width, corner.y / unit.height};
    }
    label.mask = polygons.empty() || size.Count() > kMostPixels ? detail.mask : FillPolygons(polygons, size);
    if (label.mask.runs.size() == 1) label.mask = {};
    label.score_map = detail.score_map;
    if (!label.score_map.empty()) label.kind = LabelKind::kDetection;
    label.attributes = detail.attributes;
    label.category_id = detail.category_id;
    label.crowd = detail.crowd;
  }
  return labels;
}

void LabelledSet::UseFractions() {
  for (Entry& entry : entries_) entry.in_pixels = 0;
}

ImportFormat ImportFormatNamed(std::string_view name) {
  const auto found = std::ranges::find(kReaders, LowerAscii(name == "yolo-seg" ? "yolo" : name), &Reader::format);
  if (found == kReaders.end())
    Fail<UsageError>("cannot import \"{}\"; choose csv, coco, voc, yolo, png or scores", name);
  return static_cast<ImportFormat>(found - kReaders.begin());
}

LabelledSet ReadLabelledSet(const LabelSource& source) {
  std::error_code error;
  const bool is_folder = std::filesystem::is_directory(source.path, error);
  if (error) Fail("cannot read {}: {}", source.path.string(), error.message());
  LabelSource canonical = source;
  canonical.path = CanonicalPath(source.path);
  LabelledSet set;
  set.folder = is_folder ? canonical.path : canonical.path.parent_path();
  kReaders[std::to_underlying(source.format)].read(canonical, set);
  return set;
}

}  // namespace wherein
