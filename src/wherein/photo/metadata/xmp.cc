#include "wherein/photo/metadata/xmp.h"

#include <array>
#include <cmath>
#include <pugixml.hpp>

#include "wherein/base/error.h"
#include "wherein/photo/header.h"
#include "wherein/photo/polygon.h"
#include "wherein/photo/text.h"

// Read as plain XML: Adobe's toolkit is not thread-safe, and drops a whole packet for one repeated property.
namespace wherein {
namespace {

// The starts of the namespaces' addresses, which writers end in various ways.
constexpr std::string_view kDublinCore = "http://purl.org/dc/elements/1.1";
constexpr std::string_view kBasic = "http://ns.adobe.com/xap/1.0";
constexpr std::string_view kPhotoshop = "http://ns.adobe.com/photoshop/1.0";
constexpr std::string_view kExif = "http://ns.adobe.com/exif/1.0";
constexpr std::string_view kLightroom = "http://ns.adobe.com/lightroom/1.0";
constexpr std::string_view kDigikam = "http://www.digikam.org/ns/1.0";
constexpr std::string_view kMicrosoft = "http://ns.microsoft.com/photo/1.";
constexpr std::string_view kMwg = "http://www.metadataworkinggroup.com/schemas/";
constexpr std::string_view kIptc = "http://iptc.org/std/Iptc4xmpExt/";

std::string_view LocalName(std::string_view name) { return name.substr(name.find(':') + 1); }

bool IsIn(pugi::xml_node scope, std::string_view name, std::string_view space) {
  if (space.empty()) return true;
  const std::string declaration = name.contains(':') ? "xmlns:" + std::string(name.substr(0, name.find(':'))) : "xmlns";
  while (scope && !scope.attribute(declaration.c_str())) scope = scope.parent();
  return std::string_view(scope.attribute(declaration.c_str()).value()).starts_with(space);
}

// A value, a list or a structure, in whichever of RDF's spellings.
class Property {
 public:
  Property() = default;
  explicit Property(pugi::xml_node node) : node_(node), text_(node.text().get()) {}

  // Every field of this name, and in this namespace if one is given.
  std::vector<Property> All(std::string_view name, std::string_view space = {}) const {
    std::vector<Property> found;
    Collect(node_, name, space, found);
    for (const pugi::xml_node child : node_.children()) {
      if (LocalName(child.name()) == "Description") Collect(child, name, space, found);
    }
    return found;
  }

  Property Field(std::string_view name, std::string_view space = {}) const {
    const std::vector<Property> found = All(name, space);
    return found.empty() ? Property() : found.front();
  }

  // A lone value is a list of one. The default language comes first.
  std::vector<Property> Items() const {
    const pugi::xml_node list = node_.find_child([](pugi::xml_node child) {
      return std::ranges::contains(std::array<std::string_view, 3>{"Bag", "Seq", "Alt"}, LocalName(child.name()));
    });
    if (!list) return {*this};
    std::vector<Property> items;
    for (const pugi::xml_node item : list.children()) {
      const bool is_default = std::string_view(item.attribute("xml:lang").value()) == "x-default";
      items.emplace(is_default ? items.begin() : items.end(), item);
    }
    return items;
  }

  std::string Text() const {
    const std::vector<Property> items = Items();
    return items.empty() ? "" : TidyText(items.front().text_);
  }
  float Number() const { return ParseNumber(text_).value_or(NAN); }

 private:
  static void Collect(pugi::xml_node node, std::string_view name, std::string_view space,
                      std::vector<Property>& found) {
    for (const pugi::xml_attribute attribute : node.attributes()) {
      if (LocalName(attribute.name()) == name && IsIn(node, attribute.name(), space)) {
        found.emplace_back().text_ = attribute.value();
      }
    }
    for (const pugi::xml_node child : node.children()) {
      if (LocalName(child.name()) == name && IsIn(child, child.name(), space)) found.emplace_back(child);
    }
  }

  pugi::xml_node node_;
  std::string_view text_;
};

void AddMwgKeywords(const Property& list, const std::string& above, int depth, std::vector<std::string>& keywords) {
  for (const Property& item : list.Items()) {
    const std::string keyword = above + '|' + item.Field("Keyword").Text();
    const std::vector<Property> children = item.All("Children");
    if (children.empty() || depth == 0) {
      AddKeyword(keywords, keyword);
    } else {
      AddMwgKeywords(children.front(), keyword, depth - 1, keywords);
    }
  }
}

Metadata MetadataOf(const Property& root) {
  Metadata metadata;
  const auto add_keywords = [&](std::string_view name, std::string_view space, char separator) {
    for (const Property& list : root.All(name, space)) {
      for (const Property& item : list.Items()) AddKeyword(metadata.keywords, item.Text(), separator);
    }
  };
  add_keywords("subject", kDublinCore, '|');
  add_keywords("hierarchicalSubject", kLightroom, '|');
  add_keywords("TagsList", kDigikam, '/');
  add_keywords("LastKeywordXMP", kMicrosoft, '/');
  AddMwgKeywords(root.Field("Keywords", kMwg).Field("Hierarchy"), "", 32, metadata.keywords);

  using Name = std::pair<std::string_view, std::string_view>;
  const auto first_of = [&](std::initializer_list<Name> names) -> std::string {
    for (const auto& [name, space] : names) {
      if (std::string text = root.Field(name, space).Text(); !text.empty()) return text;
    }
    return {};
  };
  metadata.caption = first_of({{"description", kDublinCore}, {"Headline", kPhotoshop}, {"title", kDublinCore}});
  metadata.credit = first_of({{"Credit", kPhotoshop}, {"creator", kDublinCore}, {"rights", kDublinCore}});
  metadata.taken = IsoDate(first_of({{"DateCreated", kPhotoshop}, {"DateTimeOriginal", kExif}}));
  if (const float rating = root.Field("Rating", kBasic).Number(); rating >= -1 && rating <= 5) metadata.rating = rating;
  return metadata;
}

class RegionReader {
 public:
  RegionReader(Size size, Orientation orientation) : size_(size), orientation_(orientation) {}

  std::vector<Label> Read(const Property& root) {
    const Property regions = root.Field("Regions", kMwg);
    for (const Property& region : regions.Field("RegionList").Items())
      AddMwg(region, regions.Field("AppliedToDimensions"));
    for (const Property& region : root.Field("ImageRegion", kIptc).Items()) AddIptc(region);
    // Those who write both write the same faces twice.
    if (!labels_.empty()) return std::move(labels_);
    for (const Property& region : root.Field("RegionInfo", kMicrosoft).Field("Regions").Items()) {
      std::vector<float> sides;
      for (const auto& side : SplitTidy(region.Field("Rectangle").Text(), ","))
        sides.push_back(ParseNumber(side).value_or(NAN));
      if (sides.size() != 4) continue;
      Add(region.Field("PersonDisplayName").Text(), {sides[0], sides[1], sides[0] + sides[2], sides[1] + sides[3]});
    }
    return std::move(labels_);
  }

 private:
  void AddMwg(const Property& region, const Property& dimensions) {
    const std::string type = region.Field("Type").Text();
    if (type == "Focus" || type == "BarCode") return;
    const Property area = region.Field("Area");
    const bool in_pixels = area.Field("unit").Text() == "pixel";
    const float width = in_pixels ? dimensions.Field("w").Number() : 1;
    const float height = in_pixels ? dimensions.Field("h").Number() : 1;
    const auto half = [&](std::string_view side) {
      return area.Field(area.All(side).empty() ? "d" : side).Number() / 2;
    };
    const Point centre{area.Field("x").Number(), area.Field("y").Number()};
    Add(region.Field("Name").Text(), {(centre.x - half("w")) / width, (centre.y - half("h")) / height,
                                      (centre.x + half("w")) / width, (centre.y + half("h")) / height});
  }

  void AddIptc(const Property& region) {
    for (const Property& role : region.Field("rRole").Items()) {
      // A suggested crop or a space for text is not something in the picture.
      const std::string id = LowerAscii(role.Field("Identifier").Text());
      if (id.ends_with("cropping") || id.ends_with("copyspace")) return;
    }
    std::string word = region.Field("PersonInImage").Text();
    if (word.empty()) word = region.Field("Name").Text();
    if (word.empty()) word = region.Field("subject").Text();
    const Property boundary = region.Field("RegionBoundary");
    const bool in_pixels = boundary.Field("rbUnit").Text() == "pixel";
    const Point unit = in_pixels ? Point(size_.width, size_.height) : Point{1, 1};
    const auto point = [&](const Property& of, std::string_view x, std::string_view y) {
      return Point{of.Field(x).Number() / unit.x, of.Field(y).Number() / unit.y};
    };
    const Point at = point(boundary, "rbX", "rbY");
    const std::string shape = boundary.Field("rbShape").Text();
    if (shape == "polygon") {
      Polygon corners;
      for (const Property& vertex : boundary.Field("rbVertices").Items())
        corners.push_back(point(vertex, "rbX", "rbY"));
      if (std::ranges::any_of(corners, [](Point corner) { return !std::isfinite(corner.x + corner.y); })) return;
      if (!Add(word, BoundsOf({&corners, 1})) || size_.empty()) return;
      for (Point& corner : corners) corner = orientation_.Apply(corner);
      labels_.back().mask = FillPolygons({&corners, 1}, FitWithin(orientation_.Apply(size_), 2048));
    } else if (shape == "circle") {
      const float across = point(boundary, "rbRx", "rbRx").x;
      const float down = across * size_.width / size_.height;
      Add(word, {at.x - across, at.y - down, at.x + across, at.y + down});
    } else {
      const Point sides = point(boundary, "rbW", "rbH");
      Add(word, {at.x, at.y, at.x + sides.x, at.y + sides.y});
    }
  }

  bool Add(std::string word, const Box& stored) {
    const Box box = Intersection(stored, kWholeFrame);
    if (word.empty() || stored.empty() || box.empty()) return false;
    labels_.push_back(
        {.word = std::move(word), .box = orientation_.Apply(box), .origin = std::string(kMetadataOrigin)});
    return true;
  }

  Size size_;
  Orientation orientation_;
  std::vector<Label> labels_;
};

}  // namespace

XmpContents ParseXmp(std::string_view packet, Size size, Orientation orientation) {
  if (Trimmed(packet).empty()) return {};
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(packet.data(), packet.size());
  const pugi::xml_node rdf = document.find_node([](pugi::xml_node node) { return LocalName(node.name()) == "RDF"; });
  // Padding after the packet is not always white.
  const bool is_whole = parsed || parsed.offset > static_cast<std::ptrdiff_t>(packet.rfind(":RDF>")) + 4;
  if (!is_whole || (!parsed && !packet.contains(":RDF>"))) Fail("its XMP is damaged ({})", parsed.description());
  const Property root(rdf);
  return {MetadataOf(root), RegionReader(size, orientation).Read(root)};
}

}  // namespace wherein
