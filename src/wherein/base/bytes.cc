#include "wherein/base/bytes.h"

#include <zstd.h>

#include <memory>

namespace wherein {
namespace {

// Nothing that we compress is this large, so a larger claim is damage.
constexpr std::size_t kLargestDecompressed = std::size_t{1} << 31;

[[noreturn]] void FailCutShort() { Fail<DamagedError>("stored data is cut short or damaged"); }

}  // namespace

void ByteWriter::PutCount(std::uint64_t count) {
  for (; count >= 0x80; count >>= 7) bytes_.push_back(static_cast<char>(count | 0x80));
  bytes_.push_back(static_cast<char>(count));
}

void ByteWriter::PutText(std::string_view text) {
  PutCount(text.size());
  bytes_.append(text);
}

void ByteWriter::PutTexts(std::span<const std::string> texts) {
  PutCount(texts.size());
  for (const std::string& text : texts) PutText(text);
}

std::uint64_t ByteReader::GetCount() {
  std::uint64_t count = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = Get<std::uint8_t>();
    count |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return count;
  }
  FailCutShort();
}

std::size_t ByteReader::GetLength() {
  const std::uint64_t length = GetCount();
  if (length > rest_.size()) FailCutShort();
  return length;
}

std::vector<std::string> ByteReader::GetTexts() {
  std::vector<std::string> texts(GetLength());
  for (std::string& text : texts) text = GetText();
  return texts;
}

std::string_view ByteReader::Take(std::size_t count) {
  if (count > rest_.size()) FailCutShort();
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::string Compress(std::string_view bytes, int level) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string compressed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), compressed.data(), compressed.size(), bytes.data(), bytes.size());
  Check(ZSTD_isError(size) == 0, "compression to fit its bound");
  compressed.resize(size);
  return compressed;
}

std::string Decompress(std::string_view compressed) {
  const auto size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  if (size > kLargestDecompressed) FailCutShort();
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), size, compressed.data(), compressed.size()) != size) FailCutShort();
  return bytes;
}

}  // namespace wherein
