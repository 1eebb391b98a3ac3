#include "wherein/photo/colour.h"

#include <lcms2.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <optional>

#include "wherein/base/ids.h"

namespace wherein {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Transform = std::shared_ptr<void>;

// Most embedded profiles are sRGB under another name, and need no pass over the pixels.
bool ChangesColours(const Transform& transform) {
  for (int code = 0; code < 64; ++code) {
    const auto level = [&](int shift) { return static_cast<std::uint8_t>(30 + 65 * (code >> shift & 3)); };
    const Rgb before{level(0), level(2), level(4)};
    Rgb after;
    cmsDoTransform(transform.get(), &before, &after, 1);
    if (std::abs(after.red - before.red) + std::abs(after.green - before.green) + std::abs(after.blue - before.blue) >
        2) {
      return true;
    }
  }
  return false;
}

Transform TransformFrom(std::string_view profile) {
  const Profile from(cmsOpenProfileFromMem(profile.data(), profile.size()), cmsCloseProfile);
  if (!from || cmsGetColorSpace(from.get()) != cmsSigRgbData) return nullptr;
  const Profile to(cmsCreate_sRGBProfile(), cmsCloseProfile);
  void* made = cmsCreateTransform(from.get(), TYPE_RGB_8, to.get(), TYPE_RGB_8, INTENT_RELATIVE_COLORIMETRIC, 0);
  if (made == nullptr) return nullptr;
  const Transform transform(made, cmsDeleteTransform);
  return ChangesColours(transform) ? transform : nullptr;
}

}  // namespace

void ConvertToSrgb(Image& image, std::string_view profile) {
  if (profile.empty()) return;
  // Making a transform takes longer than using it, and neighbouring photos share a profile.
  thread_local std::optional<Hash> last_profile;
  thread_local Transform transform;
  if (const Hash hash = HashBytes(profile); hash != last_profile) {
    transform = TransformFrom(profile);
    last_profile = hash;
  }
  if (transform) cmsDoTransform(transform.get(), image.cells().data(), image.cells().data(), image.cells().size());
}

std::string ProfileOfPrimaries(Point red, Point green, Point blue) {
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  auto* curve = static_cast<cmsToneCurve*>(cmsReadTag(srgb.get(), cmsSigRedTRCTag));
  const std::array curves{curve, curve, curve};
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{red.x, red.y, 1}, {green.x, green.y, 1}, {blue.x, blue.y, 1}};
  const Profile profile(cmsCreateRGBProfile(&white, &primaries, curves.data()), cmsCloseProfile);
  cmsUInt32Number size = 0;
  if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &size) == 0) return {};
  std::string bytes(size, '\0');
  cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
  return bytes;
}

}  // namespace wherein
