#include "wherein/photo/png_values.h"

#include <png.h>

#include <csetjmp>

#include "wherein/base/error.h"
#include "wherein/photo/codecs/codec.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/picture.h"

namespace wherein {
namespace {

// libpng reports a failure by a jump, which no object that needs destroying may lie across.
template <typename Work>
bool Succeeds(png_structp png, Work work) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  work();
  return true;
}

[[noreturn]] void Jump(png_structp png, const char* /*message*/) { png_longjmp(png, 1); }

void Ignore(png_structp /*png*/, const char* /*message*/) {}

template <typename Cell>
std::string Encode(const Grid<Cell>& cells, int colour_type, std::span<const Rgb> palette = {}) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, Jump, Ignore);
  png_infop info = png_create_info_struct(png);
  const bool written = Succeeds(png, [&] {
    const auto append = [](png_structp self, png_bytep data, std::size_t size) {
      static_cast<std::string*>(png_get_io_ptr(self))->append(reinterpret_cast<const char*>(data), size);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});
    png_set_IHDR(png, info, cells.width(), cells.height(), sizeof(Cell) == 2 ? 16 : 8, colour_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (!palette.empty()) png_set_PLTE(png, info, reinterpret_cast<const png_color*>(palette.data()), palette.size());
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    png_set_swap(png);
    for (int y = 0; y < cells.height(); ++y) png_write_row(png, reinterpret_cast<png_const_bytep>(cells.Row(y).data()));
    png_write_end(png, nullptr);
  });
  png_destroy_write_struct(&png, &info);
  if (!written) Fail("cannot make a PNG of {} by {} pixels", cells.width(), cells.height());
  return bytes;
}

}  // namespace

std::string EncodePng(const Image& image) { return Encode(image, PNG_COLOR_TYPE_RGB); }

std::string EncodePng(const Grid<std::uint8_t>& values) { return Encode(values, PNG_COLOR_TYPE_GRAY); }

std::string EncodePng(const Grid<std::uint16_t>& values) { return Encode(values, PNG_COLOR_TYPE_GRAY); }

std::string EncodePng(const Grid<std::uint8_t>& places, std::span<const Rgb> palette) {
  return Encode(places, PNG_COLOR_TYPE_PALETTE, palette);
}

PngValues DecodePngValues(std::string_view bytes, std::string_view name) {
  if (!bytes.starts_with("\x89PNG")) Fail("cannot read {}: it is not a PNG", name);
  if (BigEndian(bytes, 16, 4) * BigEndian(bytes, 20, 4) > kMostPixels) {
    Fail("cannot read {}: it has more than {} megapixels", name, kMostPixels / 1'000'000);
  }
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, Jump, Ignore);
  png_infop info = png_create_info_struct(png);
  const bool read = Succeeds(png, [&] {
    png_set_read_fn(png, &bytes, [](png_structp self, png_bytep out, std::size_t size) {
      auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(self));
      if (rest.copy(reinterpret_cast<char*>(out), size) < size) png_error(self, "cut short");
      rest.remove_prefix(size);
    });
    png_read_png(png, info, PNG_TRANSFORM_PACKING | PNG_TRANSFORM_STRIP_ALPHA, nullptr);
  });
  PngValues result;
  if (read) {
    result.values = Grid<std::uint32_t>(Size(png_get_image_width(png, info), png_get_image_height(png, info)));
    result.bits = png_get_bit_depth(png, info);
    const int channels = png_get_channels(png, info);
    const std::size_t step = result.bits == 16 ? 2 : 1;
    for (int y = 0; y < result.values.height(); ++y) {
      const png_byte* in = png_get_rows(png, info)[y];
      for (std::uint32_t& value : result.values.Row(y)) {
        value = channels == 3 ? in[0] << 16 | in[step] << 8 | in[2 * step] : step == 2 ? in[0] << 8 | in[1] : in[0];
        in += channels * step;
      }
    }
    if (channels == 3) {
      const std::span<std::uint32_t> cells = result.values.cells();
      result.bits = 8;
      result.is_colour = std::ranges::any_of(cells, [](std::uint32_t rgb) { return rgb != (rgb & 0xFF) * 0x010101; });
      for (std::uint32_t& value : cells) value &= result.is_colour ? 0xFFFFFF : 0xFF;
    }
  }
  png_destroy_read_struct(&png, &info, nullptr);
  if (!read) Fail("cannot read {}: the PNG is cut short or damaged", name);
  return result;
}

}  // namespace wherein
