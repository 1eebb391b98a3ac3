#include "wherein/library/perceiving.h"

#include <mutex>

#include "wherein/model/perception_codec.h"

namespace wherein {
namespace {

struct LoadedPerceiver {
  std::mutex mutex;
  PerceptionOptions options;
  std::shared_ptr<const Perceiver> perceiver;
};

}  // namespace

std::shared_ptr<const Perceiver> LibraryPerceiver(Library& library, const PerceptionOptions& options,
                                                  const Monitor& monitor) {
  auto& loaded = library.Cache<LoadedPerceiver>();
  const std::scoped_lock lock(loaded.mutex);
  if (!loaded.perceiver || loaded.options != options) {
    loaded.perceiver.reset();
    loaded.perceiver = std::make_shared<Perceiver>(options, WeightsOptions{library.weights_folder()}, monitor);
    loaded.options = options;
  }
  return loaded.perceiver;
}

Perception PerceiveImage(Library& library, const Image& image, const Monitor& monitor) {
  return DecodePerception(EncodePerception(LibraryPerceiver(library, {}, monitor)->Perceive(image)));
}

}  // namespace wherein
