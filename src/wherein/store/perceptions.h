#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "wherein/store/store.h"

namespace wherein {

// As EncodePerception made it. One a picture: a new version replaces the old.
void SavePerception(Store& store, Hash picture, std::string_view version, std::string_view encoded);

// Encoded, so that the caller can decode many at once on other threads.
std::optional<std::string> LoadEncodedPerception(Store& store, Hash picture);

std::size_t CountPerceptions(Store& store);
bool HasPerception(Store& store, Hash picture);
std::optional<std::string> StoredPerceptionVersion(Store& store, Hash picture);

// For a damaged one: the picture's files wait to be read again.
void DiscardPerception(Store& store, Hash picture);

}  // namespace wherein
