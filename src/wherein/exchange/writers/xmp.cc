#include "wherein/base/error.h"
#include "wherein/exchange/writers/writers.h"
#include "wherein/exchange/writers/xml.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

void AddBag(pugi::xml_node parent, const char* name, const std::vector<std::string>& items) {
  if (items.empty()) return;
  const pugi::xml_node bag = parent.append_child(name).append_child("rdf:Bag");
  for (const std::string& item : items) AddElement(bag, "rdf:li", item);
}

pugi::xml_node AddStructure(pugi::xml_node parent, const char* name) {
  pugi::xml_node structure = parent.append_child(name);
  structure.append_attribute("rdf:parseType") = "Resource";
  return structure;
}

pugi::xml_node AddDescription(pugi::xml_document& document) {
  pugi::xml_node meta = document.append_child("x:xmpmeta");
  meta.append_attribute("xmlns:x") = "adobe:ns:meta/";
  pugi::xml_node rdf = meta.append_child("rdf:RDF");
  rdf.append_attribute("xmlns:rdf") = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
  pugi::xml_node description = rdf.append_child("rdf:Description");
  description.append_attribute("rdf:about") = "";
  description.append_attribute("xmlns:dc") = "http://purl.org/dc/elements/1.1/";
  description.append_attribute("xmlns:lr") = "http://ns.adobe.com/lightroom/1.0/";
  description.append_attribute("xmlns:mwg-rs") = "http://www.metadataworkinggroup.com/schemas/regions/";
  description.append_attribute("xmlns:stArea") = "http://ns.adobe.com/xmp/sType/Area#";
  description.append_attribute("xmlns:stDim") = "http://ns.adobe.com/xap/1.0/sType/Dimensions#";
  return description;
}

class XmpWriter : public FormatWriter {
 public:
  using FormatWriter::FormatWriter;

  void WritePhoto(const ExportedPhoto& photo) const override {
    pugi::xml_document document;
    const pugi::xml_node description = AddDescription(document);
    std::vector<std::string> words;
    for (const std::string& keyword : photo.metadata.keywords) {
      for (const std::string& level : SplitTidy(keyword, "|")) AddKeyword(words, level);
    }
    AddBag(description, "dc:subject", words);
    AddBag(description, "lr:hierarchicalSubject", photo.metadata.keywords);
    if (!photo.objects.empty()) AddRegions(AddStructure(description, "mwg-rs:Regions"), photo);
    folder_.Write(photo.stem + ".xmp", XmlText(document));
  }

 private:
  // MWG regions lie on the picture as it is stored, before it is turned upright.
  void AddRegions(pugi::xml_node regions, const ExportedPhoto& photo) const {
    const Orientation back = photo.orientation.Inverse();
    const pugi::xml_node dimensions = AddStructure(regions, "mwg-rs:AppliedToDimensions");
    AddElement(dimensions, "stDim:w", std::to_string(back.Apply(photo.size).width));
    AddElement(dimensions, "stDim:h", std::to_string(back.Apply(photo.size).height));
    AddElement(dimensions, "stDim:unit", "pixel");
    const pugi::xml_node list = regions.append_child("mwg-rs:RegionList").append_child("rdf:Bag");
    for (const ExportedObject& object : photo.objects) {
      const pugi::xml_node region = AddStructure(list, "rdf:li");
      AddElement(region, "mwg-rs:Name", ClassName(object));
      const pugi::xml_node area = AddStructure(region, "mwg-rs:Area");
      const Box box = back.Apply(object.box);
      AddElement(area, "stArea:x", Format("{:.6f}", box.Centre().x));
      AddElement(area, "stArea:y", Format("{:.6f}", box.Centre().y));
      AddElement(area, "stArea:w", Format("{:.6f}", box.Width()));
      AddElement(area, "stArea:h", Format("{:.6f}", box.Height()));
      AddElement(area, "stArea:unit", "normalized");
    }
  }
};

}  // namespace

std::unique_ptr<FormatWriter> MakeXmpWriter(ExportFolder& folder, const DatasetPlan& plan) {
  return std::make_unique<XmpWriter>(folder, plan);
}

}  // namespace wherein
