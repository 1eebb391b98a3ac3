#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/error.h"
#include "wherein/exchange/labelled_set.h"

namespace wherein {

void ReadBoxTable(const LabelSource& source, LabelledSet& set);
void ReadCoco(const LabelSource& source, LabelledSet& set);
void ReadVoc(const LabelSource& source, LabelledSet& set);
void ReadYolo(const LabelSource& source, LabelledSet& set);
void ReadMasks(const LabelSource& source, LabelledSet& set);
void ReadScoreMaps(const LabelSource& source, LabelledSet& set);

// `path` if it is a file; else the files below it with this extension, in order. Hidden ones are passed over.
std::vector<std::string> FilesBelow(const Path& path, std::string_view extension);

// The first of these that exists, else an empty path.
Path FirstExisting(std::initializer_list<Path> paths);

// Adds the attribute that a name and its value stand for: "occluded" if that is true, "red" if the colour is red.
void AddAttribute(std::vector<std::string>& attributes, std::string_view name, std::string_view value);

// Puts the place that `where()` names before the message of any Error.
template <typename Where, typename Work>
void Locating(Where where, Work work) {
  try {
    work();
  } catch (const Error& error) {
    Fail("{}: {}", where(), error.what());
  }
}

}  // namespace wherein
