#include "wherein/photo/codecs/jpeg_means.h"

#include <gmock/gmock.h>
#include <turbojpeg.h>

#include <memory>
#include <random>

#include "wherein/photo/picture_testing.h"

namespace wherein {
namespace {

using Turbo = std::unique_ptr<void, decltype(&tj3Destroy)>;

// From plain to pure noise, which fills blocks to their last coefficient and needs the longest codes.
std::string RandomJpeg(std::mt19937& random, bool progressive) {
  Image image = TestPicture(Size(1 + random() % 150, 1 + random() % 150));
  const int noise = 1 << random() % 9;
  for (Rgb& pixel : image.cells())
    pixel = Rgb(pixel.red + random() % noise, pixel.green + random() % noise, pixel.blue);
  const Turbo turbo(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(turbo.get(), TJPARAM_QUALITY, 100 - random() % 4 * 8);
  tj3Set(turbo.get(), TJPARAM_SUBSAMP, random() % (TJSAMP_411 + 1));
  tj3Set(turbo.get(), TJPARAM_OPTIMIZE, random() % 2);
  tj3Set(turbo.get(), TJPARAM_RESTARTBLOCKS, random() % 3 * 5);
  tj3Set(turbo.get(), TJPARAM_PROGRESSIVE, progressive ? 1 : 0);
  unsigned char* bytes = nullptr;
  std::size_t size = 0;
  tj3Compress8(turbo.get(), &image(0, 0).red, image.width(), 0, image.height(), TJPF_RGB, &bytes, &size);
  const Turbo owner(bytes, tj3Free);
  return {reinterpret_cast<const char*>(bytes), size};
}

Grid<std::uint8_t> LibrarysMeans(const std::string& jpeg) {
  const Turbo turbo(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  const auto* data = reinterpret_cast<const unsigned char*>(jpeg.data());
  tj3DecompressHeader(turbo.get(), data, jpeg.size());
  tj3SetScalingFactor(turbo.get(), {1, 8});
  Grid<std::uint8_t> grey(
      {(tj3Get(turbo.get(), TJPARAM_JPEGWIDTH) + 7) / 8, (tj3Get(turbo.get(), TJPARAM_JPEGHEIGHT) + 7) / 8});
  tj3Decompress8(turbo.get(), data, jpeg.size(), grey.cells().data(), 0, TJPF_GRAY);
  return grey;
}

TEST(JpegMeansTest, AgreeWithTheLibrary) {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    const bool progressive = round % 2 == 1;
    const std::string jpeg = RandomJpeg(random, progressive);
    const auto means = ReadBlockMeans(jpeg);
    ASSERT_FALSE(means.empty()) << round;
    const Grid<std::uint8_t> expected = LibrarysMeans(jpeg);
    for (int y = 0; y < expected.height(); ++y) {
      for (int x = 0; x < expected.width(); ++x)
        ASSERT_NEAR(means[0](x, y), expected(x, y), progressive ? 1 : 0) << round;
    }
  }
}

TEST(JpegMeansTest, LeaveACutFileToTheLibraryAndSurviveAnyDamage) {
  std::mt19937 random(4);
  for (int round = 0; round < 300; ++round) {
    std::string jpeg = RandomJpeg(random, round % 2 == 1);
    EXPECT_TRUE(ReadBlockMeans(jpeg.substr(0, random() % jpeg.size())).empty());
    for (int i = 0; i < 3; ++i) jpeg[random() % std::min<std::size_t>(jpeg.size(), 900)] = static_cast<char>(random());
    EXPECT_THAT(ReadBlockMeans(jpeg).size(), testing::AnyOf(0, 1, 3));
  }
}

}  // namespace
}  // namespace wherein
