#include <array>
#include <mutex>
#include <utility>
#include <vips/vips8>

#include "wherein/base/error.h"
#include "wherein/photo/codecs/codec.h"
#include "wherein/photo/codecs/containers.h"

namespace wherein {
namespace {

using vips::VImage;

struct Loader {
  const char* format;
  const char* operation;
  void (*hash)(std::string_view, Hasher&);
};

// In the order of VipsFormat. Each loader is called by name, so libvips never picks one by itself.
constexpr std::array<Loader, 5> kLoaders{{{"JPEG", "jpegload_source", nullptr},
                                          {"PNG", "pngload_source", HashPng},
                                          {"WebP", "webpload_source", HashWebp},
                                          {"TIFF", "tiffload_source", HashTiff},
                                          {"JPEG XL", "jxlload_source", HashJxl}}};

void StartVips() {
  static std::once_flag once;
  std::call_once(once, [] {
    const auto quiet = [](const char*, GLogLevelFlags, const char*, void*) {};
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, quiet, nullptr);
    if (VIPS_INIT("wherein") != 0) Fail("libvips did not start: {}", vips_error_buffer());
    vips_block_untrusted_set(TRUE);
    vips_operation_block_set("VipsForeignLoadJxl", FALSE);
    // Photos are decoded side by side, each once.
    vips_concurrency_set(1);
    vips_cache_set_max(0);
  });
}

class VipsCodec : public Codec {
 public:
  VipsCodec(FileView file, VipsFormat format) : file_(std::move(file)), loader_(kLoaders[std::to_underlying(format)]) {
    StartVips();
    Guarded([&] {
      const VImage image = Load();
      stored_size = {image.width(), image.height()};
      // JPEG XL comes upright from its decoder, and its Exif only repeats the turn.
      if (format != VipsFormat::kJxl)
        orientation = Orientation::FromExif(vips_image_get_orientation(image.get_image()));
    });
  }

  void HashPicture(Hasher& hasher) const override { loader_.hash(file_.bytes, hasher); }

  StoredPixels Decode(Size least) const override {
    StoredPixels pixels;
    Guarded([&] {
      VImage image = Load(
          std::min(1.0, 2.0 * std::max(least.width, least.height) / std::max(stored_size.width, stored_size.height)));
      if (image.has_alpha()) {
        const bool is_ink = image.interpretation() == VIPS_INTERPRETATION_CMYK;
        const double full = vips_interpretation_max_alpha(image.interpretation());
        image = image.flatten(VImage::option()->set("background", is_ink ? 0 : full)->set("max_alpha", full));
      }
      // Streamed, so only the small result is ever whole in memory. The rest is left to a better filter.
      const int shrink = std::min(image.width() / least.width, image.height() / least.height) / 2;
      if (shrink > 1 && image.coding() == VIPS_CODING_NONE) image = image.shrink(shrink, shrink);
      if (image.interpretation() == VIPS_INTERPRETATION_CMYK) {
        image = image.icc_transform("srgb", VImage::option()->set("embedded", true)->set("input_profile", "cmyk"));
      } else if (image.get_typeof(VIPS_META_ICC_NAME) != 0 && image.interpretation() != VIPS_INTERPRETATION_scRGB) {
        std::size_t size = 0;
        const void* profile = image.get_blob(VIPS_META_ICC_NAME, &size);
        pixels.profile.assign(static_cast<const char*>(profile), size);
      }
      image = image.colourspace(VIPS_INTERPRETATION_sRGB).extract_band(0, VImage::option()->set("n", 3));
      pixels.image = Image({image.width(), image.height()});
      const std::span<Rgb> cells = pixels.image.cells();
      image.cast(VIPS_FORMAT_UCHAR)
          .write(VImage::new_from_memory(cells.data(), cells.size_bytes(), image.width(), image.height(), 3,
                                         VIPS_FORMAT_UCHAR));
    });
    return pixels;
  }

 private:
  // Only WebP can scale as it decodes.
  VImage Load(double scale = 1) const {
    const vips::VSource source = file_.mapping != nullptr
                                     ? vips::VSource::new_from_file(file_.name.c_str())
                                     : vips::VSource::new_from_memory(file_.bytes.data(), file_.bytes.size());
    VImage image;
    vips::VOption* options = VImage::option()
                                 ->set("source", source)
                                 ->set("access", VIPS_ACCESS_SEQUENTIAL)
                                 ->set("fail_on", VIPS_FAIL_ON_TRUNCATED)
                                 ->set("out", &image);
    if (loader_.hash == HashWebp && scale * std::min(stored_size.width, stored_size.height) >= 1)
      options->set("scale", scale);
    VImage::call(loader_.operation, options);
    return image;
  }

  template <typename Work>
  void Guarded(Work work) const {
    try {
      work();
    } catch (const vips::VError& error) {
      const std::string_view what = error.what();
      const std::string cause(what.substr(0, what.find('\n')));
      vips_error_clear();
      Fail("the {} is cut short or damaged ({})", loader_.format, cause);
    }
  }

  FileView file_;
  const Loader& loader_;
};

}  // namespace

std::unique_ptr<Codec> OpenWithVips(const FileView& file, VipsFormat format) {
  return std::make_unique<VipsCodec>(file, format);
}

}  // namespace wherein
