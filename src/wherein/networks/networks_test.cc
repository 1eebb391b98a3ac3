#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "wherein/networks/detr.h"
#include "wherein/networks/dinov2.h"
#include "wherein/networks/siglip.h"
#include "wherein/networks/text_encoder.h"

// The real networks, against what bench/record_reference.py recorded from `transformers`.
namespace wherein {
namespace {

Matrix Recorded(const std::string& name) { return Safetensors(WHEREIN_REFERENCE).Rows(name); }

Image RecordedPicture(Size size) {
  const Matrix packed = Recorded("picture");
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const auto rgb =
          static_cast<unsigned>(packed(y * packed.rows() / size.height, x * packed.columns() / size.width));
      image(x, y) = {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                     static_cast<std::uint8_t>(rgb)};
    }
  }
  return image;
}

float Cosine(std::span<const float> a, std::span<const float> b) {
  return Dot(a, b) / std::sqrt(Dot(a, a) * Dot(b, b));
}

class NetworkTest : public testing::TestWithParam<Precision> {
 protected:
  static NetworkOptions Options() { return {.precision = GetParam()}; }
  static float Allowed(float in_float, float in_integers) {
    return GetParam() == Precision::kFloat ? in_float : in_integers;
  }
};

INSTANTIATE_TEST_SUITE_P(Precisions, NetworkTest, testing::Values(Precision::kFloat, Precision::kInteger));

TEST_P(NetworkTest, SiglipEmbedsThePictureAsRecorded) {
  const Siglip siglip(Options());
  Matrix whole;
  whole.AppendRow(siglip.Run(RecordedPicture(Siglip::kInput)).whole);
  EXPECT_GT(Cosine(siglip.Describe(whole).values(), Recorded("siglip").values()), Allowed(0.999F, 0.97F));
}

TEST_P(NetworkTest, Dinov2DescribesPatchesAsRecorded) {
  const Matrix patches = Dinov2(Options()).Run(RecordedPicture({252, 196}));
  const Matrix recorded = Recorded("dinov2");
  ASSERT_EQ(patches.rows(), 18 * 14);
  for (int row = 0; row < recorded.rows(); ++row) {
    EXPECT_GT(Cosine(patches.Row(row * 29), recorded.Row(row)), Allowed(0.997F, 0.95F)) << row;
  }
}

TEST_P(NetworkTest, DetrFindsThePersonAsRecorded) {
  const auto [probabilities, boxes] = Detr(Options()).Run(RecordedPicture({384, 320}));
  const Matrix person = Recorded("detr.person");
  const auto best = static_cast<int>(std::ranges::max_element(person.values()) - person.values().begin());
  ASSERT_GT(person(best, 0), 0.9F);
  EXPECT_NEAR(probabilities(best, 0), person(best, 0), Allowed(0.01F, 0.05F));
  const Matrix recorded = Recorded("detr.boxes");
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(boxes(best, i), recorded(best, i), Allowed(0.01F, 0.03F));
  EXPECT_GT(Cosine(boxes.values(), recorded.values()), Allowed(0.997F, 0.98F));
}

TEST(TextEncoderTest, EmbedsTextsAsRecorded) {
  std::vector<std::string> texts{"a photo of a cow.", "räucherstäbchen", "富士山", "", ""};
  for (int i = 0; i < 100; ++i) texts.back() += "very ";
  texts.back() += "long";
  const TextEncoder encoder;
  const Matrix embeddings = encoder.Embed(texts);
  const Matrix recorded = Recorded("text");
  for (int row = 0; row < recorded.rows(); ++row) {
    EXPECT_GT(Cosine(embeddings.Row(row), recorded.Row(row)), 0.999F) << texts[row];
    EXPECT_NEAR(Dot(embeddings.Row(row), embeddings.Row(row)), 1, 1e-4F);
  }
  EXPECT_TRUE(encoder.Embed({}).empty());
}

}  // namespace
}  // namespace wherein
