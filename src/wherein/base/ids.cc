#include "wherein/base/ids.h"

#include <xxhash.h>

#include "wherein/base/error.h"

namespace wherein {

Hash HashBytes(std::string_view bytes, Hash seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed.low);
  return {hash.high64 ^ seed.high, hash.low64};
}

std::string ToHex(Hash hash) { return Format("{:016x}{:016x}", hash.high, hash.low); }

}  // namespace wherein
