#include <gtest/gtest.h>

#include <random>

#include "wherein/base/bytes.h"
#include "wherein/base/file.h"
#include "wherein/base/mask.h"
#include "wherein/base/matrix.h"

namespace wherein {
namespace {

Matrix RandomMatrix(int rows, int columns, std::mt19937& random) {
  Matrix matrix(rows, columns);
  for (float& value : matrix.values()) value = std::uniform_real_distribution<float>(-1, 1)(random);
  return matrix;
}

Matrix Transposed(const Matrix& matrix) {
  Matrix transposed(matrix.columns(), matrix.rows());
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int j = 0; j < matrix.columns(); ++j) transposed(j, i) = matrix(i, j);
  }
  return transposed;
}

TEST(Matrix, ProductsEqualPlainLoopsAtEverySize) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const Matrix a = RandomMatrix(1 + random() % 11, 1 + random() % 70, random);
    const Matrix b = RandomMatrix(a.columns(), 1 + random() % 150, random);
    const Matrix product = Multiply(a, b);
    const Matrix dots = RowDots(a, Transposed(b));
    Matrix sum(a.rows(), b.columns(), 1);
    AddOuterProducts(sum, Transposed(a), b);
    for (int i = 0; i < a.rows(); ++i) {
      for (int j = 0; j < b.columns(); ++j) {
        float expected = 0;
        for (int k = 0; k < a.columns(); ++k) expected += a(i, k) * b(k, j);
        ASSERT_NEAR(product(i, j), expected, 1e-4);
        ASSERT_NEAR(dots(i, j), expected, 1e-4);
        ASSERT_NEAR(sum(i, j), expected + 1, 1e-4);
      }
    }
  }
}

TEST(Mask, KeepsEveryCell) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 50; ++trial) {
    Grid<std::uint8_t> cells(Size(1 + random() % 9, 1 + random() % 9));
    for (auto& cell : cells.cells()) cell = random() % 2;
    EXPECT_EQ(ToCells(ToMask(cells), cells.size()), cells);
  }
}

TEST(Mask, OfABoxHasThatBoxAsItsExtentAtAnySize) {
  const Box box{0.25, 0.5, 0.75, 1};
  const Mask mask = ToMask(box, {8, 4});
  EXPECT_EQ(ExtentOf(mask), Extent::Of(box));
  EXPECT_EQ(ExtentOf(ToMask(ToCells(mask, {80, 40}))).box, box);
}

TEST(Bytes, ReadBackWhatWasWrittenAndNoMore) {
  ByteWriter writer;
  writer.PutCount(1ULL << 40);
  writer.PutText("Dänemark");
  writer.PutArray(std::vector{1.5F, 2.5F});
  const std::string bytes = Decompress(Compress(writer.Finish()));
  ByteReader reader(bytes);
  EXPECT_EQ(reader.GetCount(), 1ULL << 40);
  EXPECT_EQ(reader.GetText(), "Dänemark");
  EXPECT_EQ(reader.GetArray<float>(), (std::vector{1.5F, 2.5F}));
  EXPECT_THROW(reader.GetCount(), DamagedError);
}

TEST(Bytes, DamageToCompressedDataIsNoticed) {
  std::string compressed = Compress("a few words that are stored as they are");
  compressed[compressed.size() / 2] ^= 1;
  EXPECT_THROW(Decompress(compressed), DamagedError);
}

TEST(File, ALockHasOneHolder) {
  const TemporaryFolder folder;
  {
    const FileLock held = FileLock::Wait(folder.path() / "lock");
    EXPECT_FALSE(FileLock::Try(folder.path() / "lock"));
  }
  EXPECT_TRUE(FileLock::Try(folder.path() / "lock"));
}

TEST(File, ADurableWriteReplacesTheFileAndLeavesNoDraft) {
  const TemporaryFolder folder;
  WriteFile(folder.path() / "a", "old");
  WriteFileDurably(folder.path() / "a", "new");
  EXPECT_EQ(ReadFile(folder.path() / "a"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace wherein
