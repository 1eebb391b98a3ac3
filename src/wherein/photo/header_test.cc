#include "wherein/photo/header.h"

#include <gmock/gmock.h>

#include <exiv2/image.hpp>

#include "wherein/photo/encode.h"
#include "wherein/photo/picture_testing.h"

namespace wherein {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string Packet(const std::string& properties) {
  return R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:other="http://ns.adobe.com/lightroom/1.0/"
      xmlns:digiKam="http://www.digikam.org/ns/1.0/" xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:x2="urn:x2"
      xmlns:rs="http://www.metadataworkinggroup.com/schemas/regions/" xmlns:a="http://ns.adobe.com/xmp/sType/Area#"
      xmlns:ext="http://iptc.org/std/Iptc4xmpExt/2008-02-29/" xmp:Rating="4">)" +
         properties + "</rdf:Description></rdf:RDF></x:xmpmeta>";
}

std::string Bag(const std::string& name, std::initializer_list<std::string> items) {
  std::string bag;
  for (const std::string& item : items) bag += "<rdf:li>" + item + "</rdf:li>";
  return "<" + name + "><rdf:Bag>" + bag + "</rdf:Bag></" + name + ">";
}

std::string WithXmp(const std::string& properties, int orientation = 1) {
  return WithOrientation(
      WithSegment(EncodeJpeg(TestPicture()), '\xE1', "http://ns.adobe.com/xap/1.0/\0"s + Packet(properties)),
      orientation);
}

TEST(HeaderTest, TakesEveryKeywordFieldOfXmp) {
  const PhotoHeader header = ReadHeader(
      WithXmp(Bag("dc:subject",
                  {"hot dog", "1987", "Da\u0308nemark", "Smith, John", "AC/DC", " ", "darktable", "exported"}) +
              Bag("dc:subject", {"repeated &amp; kept"}) + Bag("x2:subject", {"not a keyword"}) +
              Bag("other:hierarchicalSubject", {"animal|dog", "darktable|exported"}) +
              Bag("digiKam:TagsList", {"animal/dog", "places/Paris"})),
      "a");
  EXPECT_THAT(header.metadata.keywords, ElementsAre("hot dog", "1987", "Dänemark", "Smith, John", "AC/DC",
                                                    "repeated & kept", "animal|dog", "places|Paris"));
  EXPECT_EQ(header.metadata.rating, 4);
}

TEST(HeaderTest, TakesIptcAndWindowsKeywordsInTheirEncodings) {
  const std::string plain = EncodeJpeg(TestPicture());
  const auto file = Exiv2::ImageFactory::open(reinterpret_cast<const Exiv2::byte*>(plain.data()), plain.size());
  for (const char* keyword : {"Výlet", "caf\xE9"}) {
    const Exiv2::StringValue value(keyword);
    file->iptcData().add(Exiv2::IptcKey("Iptc.Application2.Keywords"), &value);
  }
  file->exifData()["Exif.Image.XPKeywords"] = "196 0 59 0 98 0 0 0";
  file->exifData()["Exif.Image.ImageDescription"] = "OLYMPUS DIGITAL CAMERA   ";
  file->exifData()["Exif.Photo.DateTimeOriginal"] = "1987:06:21 14:30:00";
  file->writeMetadata();
  const Metadata metadata =
      ReadHeader({reinterpret_cast<const char*>(file->io().mmap()), file->io().size()}, "a").metadata;
  EXPECT_THAT(metadata.keywords, UnorderedElementsAre("Výlet", "café", "Ä", "b"));
  EXPECT_EQ(metadata.taken, "1987-06-21T14:30:00");
  EXPECT_THAT(metadata.caption, IsEmpty());
}

std::string MwgRegions() {
  return R"(<rs:Regions rdf:parseType="Resource">)" +
         Bag("rs:RegionList",
             {R"(<rdf:Description rs:Name="dog"><rs:Area a:x="0.25" a:y="0.125" a:w="0.5" a:h="0.25"/></rdf:Description>)",
              R"(<rs:Type>Face</rs:Type><rs:Area a:x="0.5" a:y="0.5" a:w="0.1" a:h="0.1"/>)",
              R"(<rs:Name>nowhere</rs:Name><rs:Area a:x="NaN" a:y="0.5" a:w="0.1" a:h="0.1"/>)"}) +
         "</rs:Regions>";
}

TEST(HeaderTest, NamedRegionsAreTurnedUpright) {
  const std::vector<Label> labels = ReadHeader(WithXmp(MwgRegions(), 6), "a").labels;
  ASSERT_EQ(labels.size(), 1);
  EXPECT_EQ(labels[0].word, "dog");
  EXPECT_EQ(labels[0].box, (Box{0.75, 0, 1, 0.5}));
}

TEST(HeaderTest, IptcRegionsThatAreCropsAreNotObjects) {
  const std::string boundary =
      R"(<ext:RegionBoundary ext:rbShape="rectangle" ext:rbUnit="pixel" ext:rbX="24" ext:rbY="16" ext:rbW="24" ext:rbH="48"/>)";
  const std::string crop =
      Bag("ext:rRole", {Bag("xmp:Identifier", {"http://cv.iptc.org/newscodes/imageregionrole/cropping"})});
  const std::string triangle = R"(<ext:RegionBoundary ext:rbShape="polygon" ext:rbUnit="relative">)" +
                               Bag("ext:rbVertices", {R"(<rdf:Description ext:rbX="0" ext:rbY="0"/>)",
                                                      R"(<rdf:Description ext:rbX="1" ext:rbY="0"/>)",
                                                      R"(<rdf:Description ext:rbX="0" ext:rbY="1"/>)"}) +
                               "</ext:RegionBoundary>";
  const std::vector<Label> labels =
      ReadHeader(WithXmp(Bag("ext:ImageRegion",
                             {boundary + "<ext:Name>boat</ext:Name>", boundary + crop + "<ext:Name>banner</ext:Name>",
                              triangle + "<ext:Name>sail</ext:Name>"})),
                 "a")
          .labels;
  ASSERT_EQ(labels.size(), 2);
  EXPECT_EQ(labels[0].box, (Box{0.25, 0.25, 0.5, 1}));
  EXPECT_NEAR(ExtentOf(labels[1].mask).area, 0.5, 0.01);
}

TEST(HeaderTest, SidecarsAddToTheFileAndADamagedOneIsReported) {
  const TemporaryFolder folder;
  // The metadata lies beyond the first piece that is read.
  WriteFile(folder.path() / "a.jpg",
            WithSegment(WithXmp(Bag("dc:subject", {"inside"}) + MwgRegions()), '\xEC', std::string(60'000, 'x')));
  WriteFile(folder.path() / "a.xmp", Packet(Bag("dc:subject", {"beside"}) + MwgRegions()));
  WriteFile(folder.path() / "a.jpg.xmp", Packet(Bag("dc:subject", {"lost"})).substr(0, 300));
  const PhotoHeader header = ReadHeader(FilesOfPhoto(folder.path() / "a.jpg"));
  EXPECT_THAT(header.metadata.keywords, ElementsAre("beside", "inside"));
  EXPECT_EQ(header.labels.size(), 1);
  ASSERT_EQ(header.problems.size(), 1);
  EXPECT_EQ(header.problems[0].path.filename(), "a.jpg.xmp");
}

}  // namespace
}  // namespace wherein
