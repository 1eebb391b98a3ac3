#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/store/store.h"

namespace wherein {

// Values that belong to the whole library: models, manifests, options. A key starts with its module: "search/...".
std::optional<std::string> LoadState(Store& store, std::string_view key);
void SaveState(Store& store, std::string_view key, std::string_view value);
void RemoveState(Store& store, std::string_view key);

// In order.
std::vector<std::string> ListStateKeys(Store& store, std::string_view prefix);

}  // namespace wherein
