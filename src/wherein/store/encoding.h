#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/model/label.h"
#include "wherein/model/metadata.h"
#include "wherein/model/scene.h"

namespace wherein {

// The bytes of the values in a library's tables: part of its format. No bytes decode to an empty value.

std::string EncodeMetadata(const Metadata& metadata);
Metadata DecodeMetadata(std::string_view bytes);

std::string EncodeLabels(std::span<const Label> labels);
std::vector<Label> DecodeLabels(std::string_view bytes);

std::string EncodeScene(const Scene& scene);
Scene DecodeScene(std::string_view bytes);

}  // namespace wherein
