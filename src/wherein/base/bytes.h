#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "wherein/base/error.h"

namespace wherein {

static_assert(std::endian::native == std::endian::little, "stored values are little-endian");

template <typename T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

template <Plain T>
std::string_view AsBytes(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

// Writes the values that ByteReader reads back in the same order.
class ByteWriter {
 public:
  template <Plain T>
  void Put(const T& value) {
    bytes_.append(AsBytes(std::span(&value, 1)));
  }
  // Seven bits a byte, so that small numbers are short.
  void PutCount(std::uint64_t count);
  void PutText(std::string_view text);
  void PutTexts(std::span<const std::string> texts);
  template <Plain T>
  void PutArray(std::span<const T> values) {
    PutText(AsBytes(values));
  }
  template <Plain T>
  void PutArray(const std::vector<T>& values) {
    PutArray(std::span(values));
  }

  std::string Finish() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

// Throws DamagedError rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <Plain T>
  T Get() {
    T value;
    std::memcpy(&value, Take(sizeof(T)).data(), sizeof(T));
    return value;
  }
  std::uint64_t GetCount();
  // The count of items that follow, each of a byte or more: safe to allocate.
  std::size_t GetLength();
  std::string_view GetText() { return Take(GetCount()); }
  std::vector<std::string> GetTexts();
  template <Plain T>
  std::vector<T> GetArray() {
    const std::string_view bytes = GetText();
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
    return values;
  }

  std::string_view Take(std::size_t count);
  bool done() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

// Zstandard, with a checksum.
std::string Compress(std::string_view bytes, int level = 3);
std::string Decompress(std::string_view compressed);

}  // namespace wherein
