#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/model/label.h"
#include "wherein/photo/polygon.h"

namespace wherein {

// The size given to a photo whose labels are all fractions and whose real size is unknown. No other guess is this.
inline constexpr Size kNominalSize{1000, 1000};

// Moves labels from a photo's guessed size to a better one. False if that leaves one of them outside the photo.
bool Reframe(std::span<Label> labels, Size guess, Size size);

// One label as its source gives it. With a mask, polygons or a score map the box may be left empty.
struct Annotation {
  std::string_view word;
  Box box;
  bool in_pixels = true;  // Else the box and polygons are fractions.
  std::vector<Polygon> polygons;
  Mask mask;
  Grid<std::uint8_t> score_map;
  float score = 1;
  std::vector<std::string> attributes;
  std::optional<std::int64_t> category_id;
  bool crowd = false;
};

// Photos and their labels, held compactly: a plain box takes 32 bytes.
class LabelledSet {
 public:
  LabelledSet() = default;
  LabelledSet(LabelledSet&&) noexcept = default;
  LabelledSet& operator=(LabelledSet&&) = default;

  // The photo's place. A name that has been added keeps its place; giving it another size is an Error.
  std::size_t AddPhoto(std::string_view name, Size size = {});
  // Throws an Error, without naming a file, if the label has no word, no place or a score outside 0 to 1.
  void Add(std::size_t photo, Annotation annotation);

  std::size_t size() const { return photos_.size(); }
  std::size_t label_count() const { return entries_.size(); }
  // As the source has it, perhaps without an extension. MatchNames finds the files.
  const std::string& name(std::size_t photo) const { return photos_[photo].name; }
  // Empty unless the source says.
  Size stated_size(std::size_t photo) const { return photos_[photo].size; }
  // For each photo its stated size, else a usual shape that holds its boxes.
  std::vector<Size> LikelySizes() const;

  // In the order added. `size` is used only if none was stated. Those wholly outside the photo are left out.
  std::vector<Label> Labels(std::size_t photo, Size size) const;

  // Takes every box for fractions, in a source that shows its units only by its values.
  void UseFractions();

  Path folder;                       // That relative names are tried from.
  std::vector<std::string> remarks;  // What the reader had to assume or pass over.
  bool defines_coco_ids = false;     // So that results can refer to this source.

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Entry {
    Box box;
    float score;
    std::uint32_t word : 31;
    std::uint32_t in_pixels : 1;
    std::uint32_t detail;
    std::uint32_t next;  // Of the same photo.
  };
  struct PhotoEntry {
    std::string name;
    Size size;
    std::uint32_t first = kNone;
    std::uint32_t last = kNone;
  };
  struct Word {
    std::string spelt;
    std::string tidy;
  };

  // Deques, so that the maps' views stay valid.
  std::deque<PhotoEntry> photos_;
  std::deque<Word> words_;
  std::deque<Entry> entries_;
  std::deque<Annotation> details_;
  std::unordered_map<std::string_view, std::uint32_t> photo_of_name_;
  std::unordered_map<std::string_view, std::uint32_t> word_of_spelling_;
  std::size_t latest_photo_ = 0;
};

enum class ImportFormat : std::uint8_t {
  kCsv,     // file,label,xmin,ymin,xmax,ymax
  kCoco,    // Instances, stuff, panoptic or results.
  kVoc,     // An XML file or a folder of them; also CVAT's XML.
  kYolo,    // data.yaml, obj.data or a folder.
  kPng,     // A folder of STEM.png, with classes.txt in it or beside it.
  kScores,  // A folder of WORD/STEM.png, a detector's score for each pixel.
};

// Throws UsageError.
ImportFormat ImportFormatNamed(std::string_view name);

struct LabelSource {
  ImportFormat format = ImportFormat::kCsv;
  Path path;
  Path classes;    // A word a line, when the set has no list of its own.
  Path reference;  // For COCO results: the annotation file whose ids they use.
  // In masks, "background" is then a word too, so that what no label covers is exactly what was not judged.
  bool keep_background = false;
};

// Throws an Error that names the file, and the line where there is one.
LabelledSet ReadLabelledSet(const LabelSource& source);

}  // namespace wherein
