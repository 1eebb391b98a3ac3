#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/model/word_setting.h"
#include "wherein/store/store.h"

namespace wherein {

// In order of word.
std::vector<WordSetting> LoadWordSettings(Store& store);

// A setting that says nothing is removed.
void SaveWordSetting(Store& store, const WordSetting& setting);

// As the lexicon encodes them.
std::optional<std::string> LoadEmbedding(Store& store, std::string_view text);
void SaveEmbedding(Store& store, std::string_view text, std::string_view encoded);

}  // namespace wherein
