#pragma once

#include <string_view>

#include "wherein/photo/codecs/codec.h"

// Each feeds a hasher the parts of a file that code its picture.
namespace wherein {

void HashPng(std::string_view bytes, Hasher& hasher);
void HashWebp(std::string_view bytes, Hasher& hasher);
void HashJxl(std::string_view bytes, Hasher& hasher);
void HashTiff(std::string_view bytes, Hasher& hasher);

}  // namespace wherein
