#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>

#include "wherein/exchange/coco_rle.h"
#include "wherein/exchange/json_file.h"
#include "wherein/exchange/label_maps.h"
#include "wherein/exchange/readers/readers.h"
#include "wherein/exchange/text_file.h"
#include "wherein/model/detectors.h"
#include "wherein/photo/png_values.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

struct CocoImage {
  std::string name;
  Size size;
};

// What annotations refer to, by id.
struct Catalogue {
  std::unordered_map<std::string, CocoImage> images;
  std::map<std::string, std::string> categories;
};

double NumberOf(const JsonValue& value, std::string_view what) {
  const std::optional<double> number = value.Number();
  if (!number || std::abs(*number) > 2e9)
    Fail("{} is {}, which is not a usable number", what, value.IsNull() ? "missing" : value.Text());
  return *number;
}

std::vector<float> NumbersOf(const JsonValue& list, std::string_view what) {
  std::vector<float> numbers;
  for (const JsonValue& item : list.Items()) numbers.push_back(NumberOf(item, what));
  return numbers;
}

Catalogue CatalogueOf(const JsonValue& root) {
  Catalogue catalogue;
  for (const JsonValue& image : root["images"].Items()) {
    const std::string address = image["coco_url"].Text();
    const std::string name =
        image["file_name"].IsNull() ? address.substr(address.rfind('/') + 1) : image["file_name"].Text();
    const auto side = [&](std::string_view key) {
      return image[key].IsNull() ? 0 : std::lround(NumberOf(image[key], key));
    };
    if (!catalogue.images
             .emplace(image["id"].Text(), CocoImage{std::string(Trimmed(name)), Size(side("width"), side("height"))})
             .second) {
      Fail("two images have the id {}", image["id"].Text());
    }
  }
  for (const JsonValue& category : root["categories"].Items()) {
    const std::string name = category["name"].Text();
    if (Trimmed(name).empty()) Fail("category {} has no name", category["id"].Text());
    if (catalogue.categories.emplace(category["id"].Text(), name).first->second != name) {
      Fail("two categories have the id {}", category["id"].Text());
    }
  }
  return catalogue;
}

// Results for COCO itself: photos are named by their ids, and the 80 categories are numbered up to 90.
Catalogue StandardCatalogue(const std::vector<JsonValue>& results) {
  constexpr std::array kUnusedIds{12, 26, 29, 30, 45, 66, 68, 69, 71, 83};
  Catalogue catalogue;
  int id = 0;
  for (const std::string_view name : DetectorNames()) {
    while (std::ranges::contains(kUnusedIds, ++id)) {
    }
    catalogue.categories.emplace(std::to_string(id), name);
  }
  for (const JsonValue& result : results) {
    const std::string image = result["image_id"].Text();
    const std::string name = result["file_name"].Text();
    catalogue.images[image].name = !name.empty() ? name : ParseNumber(image) ? Format("{:0>12}.jpg", image) : image;
  }
  return catalogue;
}

void TakeSegmentation(const JsonValue& segmentation, Annotation& annotation) {
  if (segmentation.IsObject()) {
    const std::vector<float> size = NumbersOf(segmentation["size"], "a mask's size");
    if (size.size() != 2) Fail("a mask's size must be [height, width]");
    std::vector<std::uint32_t> counts;
    for (const JsonValue& count : segmentation["counts"].Items())
      counts.push_back(std::max(NumberOf(count, "a count"), 0.0));
    if (counts.empty()) counts = UnpackCocoCounts(segmentation["counts"].Text());
    annotation.mask = MaskOfCocoCounts(std::move(counts), Size(size[1], size[0]));
    return;
  }
  std::vector<JsonValue> lists = segmentation.Items();
  if (!lists.empty() && !lists.front().IsArray()) lists = {segmentation};
  for (const JsonValue& list : lists) {
    const std::vector<float> numbers = NumbersOf(list, "a polygon's coordinate");
    if (numbers.size() % 2 != 0) Fail("a polygon has an odd number of coordinates");
    if (numbers.size() < 6) continue;
    Polygon& polygon = annotation.polygons.emplace_back();
    for (std::size_t i = 0; i < numbers.size(); i += 2) polygon.emplace_back(numbers[i], numbers[i + 1]);
  }
}

class CocoReader {
 public:
  CocoReader(const LabelSource& source, LabelledSet& set) : source_(source), set_(set) {}

  void Read(const JsonValue& root) {
    const std::vector<JsonValue> records = (root.IsArray() ? root : root["annotations"]).Items();
    const auto file = [&] { return source_.path.string(); };
    if (root["images"].IsArray()) {
      Locating(file, [&] {
        catalogue_ = CatalogueOf(root);
        set_.defines_coco_ids = true;
        for (const JsonValue& image : root["images"].Items()) PhotoOf(image["id"]);
      });
    } else if ((root.IsArray() || !records.empty()) && (records.empty() || !records.front()["image_id"].IsNull())) {
      FindCatalogueOfResults(records);
    } else {
      Fail("{} is not COCO: it has neither \"images\" and \"annotations\" nor a list of results", file());
    }
    if (!source_.classes.empty()) NameByClassList(records);
    for (std::size_t i = 0; i < records.size(); ++i) {
      Locating([&] { return Format("{}, annotation {}", file(), i + 1); }, [&] { Add(records[i]); });
    }
  }

 private:
  void FindCatalogueOfResults(const std::vector<JsonValue>& results) {
    if (!source_.reference.empty()) {
      ReadJson(source_.reference, [&](const JsonValue& root) {
        Locating([&] { return source_.reference.string(); }, [&] { catalogue_ = CatalogueOf(root); });
      });
      set_.folder = std::filesystem::absolute(source_.reference).parent_path();
      set_.remarks.push_back(Format("The results were read with the ids of {}.", source_.reference.string()));
      return;
    }
    catalogue_ = StandardCatalogue(results);
    set_.remarks.emplace_back(
        "Results hold only ids, which were taken for COCO's own. For another data set, import them again with "
        "--reference and its annotation file.");
  }

  // The first line is id 1, unless some annotation has id 0.
  void NameByClassList(const std::vector<JsonValue>& records) {
    int id = std::ranges::any_of(records, [](const JsonValue& record) { return record["category_id"].Number() == 0; })
                 ? 0
                 : 1;
    catalogue_.categories.clear();
    for (const std::string& name : ReadClassNames(source_.classes)) catalogue_.categories[std::to_string(id++)] = name;
  }

  std::size_t PhotoOf(const JsonValue& id) {
    const auto image = catalogue_.images.find(id.Text());
    if (image == catalogue_.images.end()) Fail("no image has the id {}", id.IsNull() ? "null" : id.Text());
    return set_.AddPhoto(image->second.name, image->second.size);
  }

  Annotation Describe(const JsonValue& record) const {
    const auto category = catalogue_.categories.find(record["category_id"].Text());
    if (category == catalogue_.categories.end()) {
      Fail("no category has the id {}; for results, give their annotation file with --reference",
           record["category_id"].Text());
    }
    Annotation annotation{.word = category->second,
                          .category_id = record["category_id"].Number(),
                          .crowd = record["iscrowd"].Number() == 1 || record["iscrowd"].Text() == "true"};
    if (!record["score"].IsNull()) annotation.score = NumberOf(record["score"], "the score");
    if (const std::vector<float> box = NumbersOf(record["bbox"], "a side of the bbox"); !box.empty()) {
      if (box.size() != 4) Fail("the bbox must be [x, y, width, height]");
      annotation.box = {box[0], box[1], box[0] + box[2], box[1] + box[3]};
    }
    for (const auto& [name, value] : record["attributes"].Members())
      AddAttribute(annotation.attributes, name, value.Text());
    for (const JsonValue& name : record["attributes"].Items()) AddAttribute(annotation.attributes, "", name.Text());
    return annotation;
  }

  void Add(const JsonValue& record) {
    const std::size_t photo = PhotoOf(record["image_id"]);
    if (record["segments_info"].IsArray()) return AddPanoptic(photo, record);
    if (!record["caption"].IsNull()) Fail("it is a caption; give captions to `wherein index --keywords` as a table");
    Annotation annotation = Describe(record);
    TakeSegmentation(record["segmentation"], annotation);
    if (record["bbox"].Items().empty() && annotation.mask.empty() && annotation.polygons.empty()) {
      Fail("it has neither a bbox nor a segmentation");
    }
    if (set_.stated_size(photo).empty()) set_.AddPhoto(set_.name(photo), annotation.mask.size);
    set_.Add(photo, std::move(annotation));
  }

  // The masks are in a folder named as the file is, a segment's id being its colour with red lowest.
  void AddPanoptic(std::size_t photo, const JsonValue& record) {
    const Path picture = FirstExisting({source_.path.parent_path() / source_.path.stem() / record["file_name"].Text()});
    std::map<std::uint32_t, Mask> masks;
    if (!picture.empty()) {
      PngValues ids = DecodePngValues(ReadFile(picture), picture.native());
      for (std::uint32_t& id : ids.values.cells()) id = ids.is_colour ? std::byteswap(id) >> 8 : id * 0x010101;
      masks = MasksByValue(ids.values);
    }
    for (const JsonValue& segment : record["segments_info"].Items()) {
      Annotation annotation = Describe(segment);
      annotation.mask = masks[NumberOf(segment["id"], "a segment's id")];
      set_.Add(photo, std::move(annotation));
    }
  }

  const LabelSource& source_;
  LabelledSet& set_;
  Catalogue catalogue_;
};

}  // namespace

void ReadCoco(const LabelSource& source, LabelledSet& set) {
  const bool is_folder = set.folder == source.path;
  const std::vector<std::string> files = FilesBelow(source.path, ".json");
  if (files.empty()) Fail("{} holds no COCO file", source.path.string());
  for (const std::string& file : files) {
    LabelSource part = source;
    part.path = file;
    ReadJson(file, [&](const JsonValue& root) {
      if (!is_folder || root["images"].IsArray()) CocoReader(part, set).Read(root);
    });
  }
}

}  // namespace wherein
