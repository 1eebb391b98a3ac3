#include "wherein/photo/picture.h"

#include <gmock/gmock.h>

#include <exiv2/error.hpp>
#include <exiv2/image.hpp>
#include <random>
#include <vips/vips8>

#include "wherein/base/bytes.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/header.h"
#include "wherein/photo/picture_testing.h"
#include "wherein/photo/png_values.h"

namespace wherein {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using vips::VImage;

VImage ToVips(const Image& image) {
  // Reading a PNG starts libvips as the product does.
  Picture::FromBytes(EncodePng(image), "a.png");
  vips_operation_block_set("VipsForeignSaveJxl", FALSE);
  return VImage::new_from_memory_copy(image.cells().data(), image.cells().size_bytes(), image.width(), image.height(),
                                      3, VIPS_FORMAT_UCHAR)
      .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB));
}

std::string Saved(const VImage& image, const std::string& suffix) {
  void* bytes = nullptr;
  std::size_t size = 0;
  image.write_to_buffer(suffix.c_str(), &bytes, &size);
  const std::string saved(static_cast<char*>(bytes), size);
  g_free(bytes);
  return saved;
}

Image Decoded(std::string bytes, const std::string& name = "a") {
  return Picture::FromBytes(std::move(bytes), name).Decode(1000);
}

constexpr std::string_view kPacket =
    R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
    R"(<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:subject><rdf:Bag>)"
    "<rdf:li>Dänemark</rdf:li></rdf:Bag></dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>";

class FormatTest : public testing::TestWithParam<std::string> {
 protected:
  // libvips writes no orientation into a JPEG XL stream.
  static int LastOrientation() { return GetParam().starts_with(".jxl") ? 1 : 8; }
};

TEST_P(FormatTest, EveryOrientationGivesTheUprightPicture) {
  const Image upright = TestPicture();
  for (int code = 1; code <= LastOrientation(); ++code) {
    VImage stored = ToVips(Orientation::FromExif(code).Inverse().Apply(upright)).copy();
    stored.set("orientation", code);
    const std::string bytes = Saved(stored, GetParam());
    EXPECT_LT(Difference(Decoded(bytes), upright), 4) << code;
    EXPECT_EQ(ReadHeader(bytes, "a").size, upright.size()) << code;
    EXPECT_LT(Difference(Picture::FromBytes(bytes, "a").Decode(12), Resize(upright, {12, 8})), 8) << code;
  }
}

TEST_P(FormatTest, HashFollowsThePictureAndNotItsKeywords) {
  VImage image = ToVips(TestPicture()).copy();
  const Hash plain = Picture::FromBytes(Saved(image, GetParam()), "a").hash();
  EXPECT_NE(Picture::FromBytes(Saved(image.fliphor(), GetParam()), "a").hash(), plain);

  VImage tagged = image.copy();
  vips_image_set_blob_copy(tagged.get_image(), VIPS_META_XMP_NAME, kPacket.data(), kPacket.size());
  const std::string bytes = Saved(tagged, GetParam());
  EXPECT_EQ(Picture::FromBytes(bytes, "b").hash(), plain);
  EXPECT_THAT(ReadHeader(bytes, "b").metadata.keywords, ElementsAre("Dänemark"));

  if (LastOrientation() == 1) return;
  VImage turned = image.copy();
  turned.set("orientation", 3);
  EXPECT_NE(Picture::FromBytes(Saved(turned, GetParam()), "a").hash(), plain);
}

TEST_P(FormatTest, DamageIsAnErrorAndNeverACrash) {
  const std::string sound = Saved(ToVips(TestPicture({48, 32})), GetParam());
  EXPECT_THAT([&] { Decoded(sound.substr(0, sound.size() * 9 / 10 - 30), "cut"); },
              ThrowsMessage<Error>(HasSubstr("cannot read cut")));
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    std::string bytes = sound;
    for (int i = 0; i < 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
    try {
      ReadHeader(bytes, "a");
      const Picture picture = Picture::FromBytes(bytes, "a");
      picture.hash();
      if (picture.size().Count() < 100'000) {
        EXPECT_EQ(picture.Decode(20).size(), FitWithin(picture.size(), 20));
      }
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("cannot read a: "));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, FormatTest,
                         testing::Values(".jpg[Q=95]", ".jpg[Q=95,interlace]", ".png", ".webp[Q=95]", ".tif",
                                         ".tif[tile,compression=lzw]", ".heic[Q=70,effort=0]", ".avif[Q=80,effort=0]",
                                         ".jxl[effort=1]"));

TEST(PictureTest, ExifCodesMeanWhatTheStandardSays) {
  // Where the stored top left and top right corners end up.
  const std::vector<std::pair<Point, Point>> corners{{{0, 0}, {1, 0}}, {{1, 0}, {0, 0}}, {{1, 1}, {0, 1}},
                                                     {{0, 1}, {1, 1}}, {{0, 0}, {0, 1}}, {{1, 0}, {1, 1}},
                                                     {{1, 1}, {1, 0}}, {{0, 1}, {0, 0}}};
  for (int code = 1; code <= 8; ++code) {
    const Orientation orientation = Orientation::FromExif(code);
    EXPECT_EQ(std::pair(orientation.Apply(Point{0, 0}), orientation.Apply(Point{1, 0})), corners[code - 1]) << code;
  }
}

TEST(PictureTest, RetaggingByAnotherProgramKeepsTheHash) {
  Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
  for (const char* suffix : {".jpg", ".png", ".webp", ".tif"}) {
    const std::string before = Saved(ToVips(TestPicture()), suffix);
    const auto file = Exiv2::ImageFactory::open(reinterpret_cast<const Exiv2::byte*>(before.data()), before.size());
    file->readMetadata();
    file->xmpData()["Xmp.dc.subject"] = "hot dog";
    file->exifData()["Exif.Image.Artist"] = "An archive";
    file->writeMetadata();
    const std::string after(reinterpret_cast<const char*>(file->io().mmap()), file->io().size());
    EXPECT_THAT(ReadHeader(after, "a").metadata.keywords, ElementsAre("hot dog")) << suffix;
    EXPECT_EQ(Picture::FromBytes(after, "a").hash(), Picture::FromBytes(before, "a").hash()) << suffix;
  }
}

TEST(PictureTest, EveryKindOfPixelBecomesSrgb) {
  const Rgb colour{180, 90, 60};
  const Image plain({32, 32}, colour);
  const VImage image = ToVips(plain);
  EXPECT_LT(Difference(Decoded(Saved(image.colourspace(VIPS_INTERPRETATION_RGB16), ".png")), plain), 1);
  EXPECT_LT(Difference(Decoded(Saved(image.colourspace(VIPS_INTERPRETATION_scRGB), ".tif")), plain), 2);
  EXPECT_LT(Difference(Decoded(Saved(image.colourspace(VIPS_INTERPRETATION_LAB), ".tif")), plain), 2);
  for (const char* suffix : {".jpg", ".tif"}) {
    EXPECT_LT(Difference(Decoded(Saved(image.icc_transform("cmyk"), suffix)), plain), 8) << suffix;
  }
  for (const char* suffix : {".jpg", ".png", ".tif", ".heic[effort=0]"}) {
    EXPECT_LT(Difference(Decoded(Saved(image.icc_transform("p3"), suffix)), plain), 2.5) << suffix;
    const VImage grey = image.extract_band(1).copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_B_W));
    EXPECT_LT(Difference(Decoded(Saved(grey, suffix)), Image({32, 32}, {90, 90, 90})), 2) << suffix;
  }
  for (const char* suffix : {".png", ".webp[lossless]", ".avif[lossless,effort=0]"}) {
    EXPECT_LT(Difference(Decoded(Saved(image.bandjoin(0), suffix)), Image({32, 32}, {255, 255, 255})), 1) << suffix;
  }
}

// The least that LibRaw takes for a DNG: a JPEG preview, and sensor data in a directory below it.
std::string Dng(const std::string& preview, Size size, int orientation) {
  struct Tag {
    std::uint16_t number;
    std::uint16_t type;
    std::uint32_t count;
    std::uint32_t value;
  };
  constexpr std::uint32_t kSensorAt = 512;
  constexpr std::uint32_t kSensorBytes = 64 * 64 * 2;
  const auto directory = [](const std::vector<Tag>& tags) {
    std::string bytes = std::string{static_cast<char>(tags.size()), 0}.append(AsBytes<Tag>(tags));
    bytes.resize(252);
    return bytes;
  };
  const auto whole = [](std::uint16_t number, std::size_t value) { return Tag(number, 4, 1, value); };
  const auto half = [](std::uint16_t number, int value) { return Tag(number, 3, 1, value); };
  return "II*\0\x08\0\0\0"s +
         directory({whole(254, 1),
                    whole(256, size.width),
                    whole(257, size.height),
                    half(258, 8),
                    half(259, 7),
                    half(262, 6),
                    {271, 2, 4, 0x6D6143},
                    {272, 2, 2, 'X'},
                    whole(273, kSensorAt + kSensorBytes),
                    half(274, orientation),
                    half(277, 3),
                    whole(279, preview.size()),
                    whole(330, 260),
                    {50706, 1, 4, 0x0401}}) +
         directory({whole(254, 0),
                    whole(256, 64),
                    whole(257, 64),
                    half(258, 16),
                    half(259, 1),
                    half(262, 32803),
                    whole(273, kSensorAt),
                    half(277, 1),
                    whole(279, kSensorBytes),
                    {33421, 3, 2, 0x20002},
                    {33422, 1, 4, 0x02010100}}) +
         std::string(kSensorBytes, '\x10') + preview;
}

TEST(PictureTest, ARawIsItsPreviewTurnedUpright) {
  const Image upright = TestPicture();
  for (int code = 1; code <= 8; ++code) {
    const Image stored = Orientation::FromExif(code).Inverse().Apply(upright);
    const std::string raw = Dng(EncodeJpeg(stored, 95), stored.size(), code);
    EXPECT_LT(Difference(Decoded(raw, "a.DNG"), upright), 2) << code;
    EXPECT_EQ(ReadHeader(raw, "a.DNG").size, upright.size());
  }
}

TEST(PictureTest, AJpegMayLackItsEndMarkOrCarryATrailer) {
  const std::string jpeg = EncodeJpeg(TestPicture());
  EXPECT_EQ(Decoded(jpeg.substr(0, jpeg.size() - 2)), Decoded(jpeg));
  EXPECT_EQ(Picture::FromBytes(jpeg + "\xFF\xDA a video", "a").hash(), Picture::FromBytes(jpeg, "a").hash());
}

TEST(PictureTest, RefusesWhatItCannotRead) {
  std::string huge = EncodeJpeg(TestPicture());
  huge.replace(huge.find("\xFF\xC0") + 5, 4, "\xF0\0\xF0\0"s);
  EXPECT_THAT([&] { Picture::FromBytes(huge, "a"); }, ThrowsMessage<Error>(HasSubstr("300 megapixels")));
  EXPECT_THAT([] { Picture::FromBytes("", "a.jpg"); }, ThrowsMessage<Error>(HasSubstr("empty")));
  EXPECT_THAT([] { Picture::FromBytes("<svg xmlns='http://www.w3.org/2000/svg'/>", "a.png"); },
              ThrowsMessage<Error>(HasSubstr("not a JPEG")));
}

TEST(EncodeTest, ResizeAgreesWithAnotherLibrary) {
  const Image image = TestPicture({200, 150});
  const VImage theirs = ToVips(image).resize(0.3, VImage::option()->set("kernel", VIPS_KERNEL_LINEAR)->set("gap", 0.0));
  EXPECT_LT(Difference(Resize(image, {60, 45}), Decoded(Saved(theirs, ".png"))), 1);
  EXPECT_EQ(Resize(Image({1, 1}, {1, 2, 255}), {7, 3}), Image({7, 3}, {1, 2, 255}));
}

TEST(EncodeTest, PngKeepsValues) {
  Grid<std::uint16_t> wide({3, 2}, 300);
  wide(1, 1) = 65535;
  EXPECT_THAT(DecodePngValues(EncodePng(wide), "a").values.cells(), ElementsAre(300, 300, 300, 300, 65535, 300));
  const std::vector<Rgb> palette{{9, 9, 9}, {1, 2, 3}};
  EXPECT_THAT(DecodePngValues(EncodePng(Grid<std::uint8_t>({2, 1}, 1), palette), "a").values.cells(),
              ElementsAre(1, 1));
}

}  // namespace
}  // namespace wherein
