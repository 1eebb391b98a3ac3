#include "wherein/lexicon/unlisted.h"

namespace wherein {

std::optional<std::string_view> Translate(std::span<const float>) { return std::nullopt; }

KindPrior KindOfEmbedding(std::span<const float>) { return {0.35F, 0.1F, 0.55F}; }

}  // namespace wherein
