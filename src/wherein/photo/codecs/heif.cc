#include <libheif/heif.h>
#include <libheif/heif_items.h>
#include <libheif/heif_properties.h>

#include <array>
#include <mutex>
#include <vector>

#include "wherein/base/error.h"
#include "wherein/photo/codecs/codec.h"
#include "wherein/photo/colour.h"

namespace wherein {
namespace {

using Handle = std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)>;

void Expect(const heif_error& error) {
  if (error.code != heif_error_Ok) Fail("the HEIC or AVIF is damaged or of an unknown kind ({})", error.message);
}

Size SizeOf(const Handle& handle) {
  return {heif_image_handle_get_width(handle.get()), heif_image_handle_get_height(handle.get())};
}

std::string ProfileOf(const Handle& handle) {
  std::string profile(heif_image_handle_get_raw_color_profile_size(handle.get()), '\0');
  if (!profile.empty()) {
    Expect(heif_image_handle_get_raw_color_profile(handle.get(), profile.data()));
    return profile;
  }
  heif_color_profile_nclx* codes = nullptr;
  if (heif_image_handle_get_nclx_color_profile(handle.get(), &codes).code != heif_error_Ok) return {};
  if (codes->color_primaries == heif_color_primaries_SMPTE_EG_432_1 ||
      codes->color_primaries == heif_color_primaries_ITU_R_BT_2020_2_and_2100_0) {
    profile = ProfileOfPrimaries({codes->color_primary_red_x, codes->color_primary_red_y},
                                 {codes->color_primary_green_x, codes->color_primary_green_y},
                                 {codes->color_primary_blue_x, codes->color_primary_blue_y});
  }
  heif_nclx_color_profile_free(codes);
  return profile;
}

// libheif turns the picture as its container says. The Exif orientation only repeats that, so it is not applied.
class HeifCodec : public Codec {
 public:
  explicit HeifCodec(std::string_view bytes) {
    static const heif_error kStarted = heif_init(nullptr);
    Expect(kStarted);
    heif_context_set_max_decoding_threads(context_.get(), 0);
    Expect(heif_context_read_from_memory_without_copy(context_.get(), bytes.data(), bytes.size(), nullptr));
    heif_image_handle* primary = nullptr;
    Expect(heif_context_get_primary_image_handle(context_.get(), &primary));
    primary_.reset(primary);
    stored_size = SizeOf(primary_);
  }

  void HashPicture(Hasher& hasher) const override {
    const std::scoped_lock lock(mutex_);
    std::vector<heif_item_id> items(heif_context_get_number_of_items(context_.get()));
    heif_context_get_list_of_item_IDs(context_.get(), items.data(), items.size());
    for (const heif_item_id item : items) {
      const std::uint32_t type = heif_item_get_item_type(context_.get(), item);
      if (type == BigEndian("Exif", 0, 4) || type == BigEndian("mime", 0, 4) || type == BigEndian("uri ", 0, 4))
        continue;
      std::uint8_t* data = nullptr;
      std::size_t size = 0;
      if (heif_item_get_item_data(context_.get(), item, nullptr, &data, &size).code != heif_error_Ok) continue;
      hasher.Add({reinterpret_cast<const char*>(data), size});
      heif_release_item_data(context_.get(), &data);
    }
    const heif_item_id primary = heif_image_handle_get_item_id(primary_.get());
    std::array<heif_property_id, 8> turns{};
    const int count = heif_item_get_transformation_properties(context_.get(), primary, turns.data(), turns.size());
    for (const heif_property_id turn : std::span(turns).first(count)) {
      const heif_item_property_type type = heif_item_get_property_type(context_.get(), primary, turn);
      if (type == heif_item_property_type_transform_rotation) {
        hasher.Add(Format("turn {}", heif_item_get_property_transform_rotation_ccw(context_.get(), primary, turn)));
      } else if (type == heif_item_property_type_transform_mirror) {
        hasher.Add(Format("mirror {}", +heif_item_get_property_transform_mirror(context_.get(), primary, turn)));
      }
    }
  }

  StoredPixels Decode(Size least) const override {
    const std::scoped_lock lock(mutex_);
    const Handle thumbnail = ThumbnailOf(least);
    const Handle& handle = thumbnail ? thumbnail : primary_;
    const bool has_alpha = heif_image_handle_has_alpha_channel(handle.get()) != 0;
    const std::unique_ptr<heif_decoding_options, decltype(&heif_decoding_options_free)> options(
        heif_decoding_options_alloc(), heif_decoding_options_free);
    options->convert_hdr_to_8bit = 1;
    options->color_conversion_options.preferred_chroma_upsampling_algorithm = heif_chroma_upsampling_nearest_neighbor;
    heif_image* decoded = nullptr;
    Expect(heif_decode_image(handle.get(), &decoded, heif_colorspace_RGB,
                             has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB, options.get()));
    const std::unique_ptr<heif_image, decltype(&heif_image_release)> owner(decoded, heif_image_release);
    int stride = 0;
    const std::uint8_t* plane = heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride);
    Image image({heif_image_get_width(decoded, heif_channel_interleaved),
                 heif_image_get_height(decoded, heif_channel_interleaved)});
    for (int y = 0; y < image.height(); ++y) {
      const std::uint8_t* in = plane + static_cast<std::size_t>(y) * stride;
      if (!has_alpha) {
        std::copy_n(in, 3 * image.width(), &image(0, y).red);
        continue;
      }
      for (Rgb& pixel : image.Row(y)) {
        const auto on_white = [&](int value) { return static_cast<std::uint8_t>(255 - (255 - value) * in[3] / 255); };
        pixel = {on_white(in[0]), on_white(in[1]), on_white(in[2])};
        in += 4;
      }
    }
    return {std::move(image), ProfileOf(primary_)};
  }

 private:
  // An embedded thumbnail of the picture's shape that is large enough, if there is one.
  Handle ThumbnailOf(Size least) const {
    std::vector<heif_item_id> ids(heif_image_handle_get_number_of_thumbnails(primary_.get()));
    heif_image_handle_get_list_of_thumbnail_IDs(primary_.get(), ids.data(), ids.size());
    for (const heif_item_id id : ids) {
      heif_image_handle* found = nullptr;
      if (heif_image_handle_get_thumbnail(primary_.get(), id, &found).code != heif_error_Ok) continue;
      Handle thumbnail(found, heif_image_handle_release);
      const Size size = SizeOf(thumbnail);
      const Size expected = FitWithin(stored_size, std::max(size.width, size.height));
      const bool same_shape = std::abs(size.width - expected.width) + std::abs(size.height - expected.height) <= 2;
      if (same_shape && size.width >= least.width && size.height >= least.height) return thumbnail;
    }
    return {nullptr, heif_image_handle_release};
  }

  std::unique_ptr<heif_context, decltype(&heif_context_free)> context_{heif_context_alloc(), heif_context_free};
  Handle primary_{nullptr, heif_image_handle_release};
  mutable std::mutex mutex_;
};

}  // namespace

std::unique_ptr<Codec> OpenHeif(std::string_view bytes) { return std::make_unique<HeifCodec>(bytes); }

}  // namespace wherein
