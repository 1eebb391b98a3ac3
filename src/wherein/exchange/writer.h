#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wherein/exchange/export_folder.h"
#include "wherein/exchange/export_format.h"
#include "wherein/model/scene.h"
#include "wherein/photo/orientation.h"
#include "wherein/photo/picture.h"

namespace wherein {

inline constexpr std::array<std::string_view, 3> kSplitNames{"train", "val", "test"};

struct ExportedClass {
  std::string name;
  std::int64_t coco_id = 0;
};

// What holds for the whole export.
struct DatasetPlan {
  std::vector<ExportedClass> classes;
  std::optional<int> background;    // The class that the user's list gives to everything else.
  std::vector<std::string> splits;  // One empty name when there is no split.
  bool images = false;
  bool marks_ignored = false;
};

struct ExportedObject {
  int class_id = 0;
  Box box;
  Mask mask;  // On the photo's `mask_size`. Empty when only the box is known, or the format needs no more.
  float confidence = 1;
  Source source = Source::kKeyword;
  bool crowd = false;
  std::vector<std::string> attributes;
};

struct ExportedPhoto {
  std::string stem;       // Relative, and no other photo's.
  std::string extension;  // Of its image, with the dot.
  std::string path;       // In the library.
  std::string split;
  Size size;
  bool size_known = true;
  Size mask_size;
  std::vector<ExportedObject> objects;
  Mask ignored;             // Pixels that are too uncertain to teach anything.
  bool incomplete = false;  // Something of the classes is in it and not located, so none of the rest is background.
  Metadata metadata;
  Orientation orientation;
  std::optional<Picture> picture;

  // "folder/split/" or "folder/".
  std::string Within(std::string_view folder) const;
};

// What a format needs to be given.
struct FormatTraits {
  std::string_view name;
  int mask_side = 0;         // The longest; zero if boxes will do.
  bool is_dataset = false;   // It holds images, and what it does not label is background.
  bool flat_names = false;   // Its readers do not look in subfolders.
  bool every_path = false;   // Copies of one picture each get a file.
  bool needs_file = false;   // Even without images.
  bool needs_frame = false;  // Pixel boxes in a photo of unknown size would come out wrong.
};

const FormatTraits& TraitsOf(ExportFormat format);

class FormatWriter {
 public:
  FormatWriter(ExportFolder& folder, const DatasetPlan& plan) : folder_(folder), plan_(plan) {}
  virtual ~FormatWriter() = default;

  // Where the photo's image goes, if there are images.
  virtual std::string ImageName(const ExportedPhoto& photo) const {
    return photo.Within("images") + photo.stem + photo.extension;
  }
  // Writes the files that are this photo's alone. Called for many at once.
  virtual void WritePhoto(const ExportedPhoto& /*photo*/) const {}
  // Adds the photo to the files that all share. Called in order.
  virtual void ListPhoto(const ExportedPhoto& /*photo*/) {}
  virtual void Finish() {}

 protected:
  const std::string& ClassName(const ExportedObject& object) const { return plan_.classes[object.class_id].name; }
  // A class a line.
  std::string ClassList() const;

  ExportFolder& folder_;
  const DatasetPlan& plan_;
};

std::unique_ptr<FormatWriter> MakeWriter(ExportFormat format, ExportFolder& folder, const DatasetPlan& plan);

}  // namespace wherein
