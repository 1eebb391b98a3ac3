#pragma once

#include <span>
#include <string>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"

namespace wherein {

// The files of one photo.
struct FoundFile {
  Path path;  // Absolute.
  std::vector<Path> sidecars;
  std::vector<Path> companions;  // The RAW of a RAW and JPEG pair. Its metadata counts; its pixels do not.
  Hash stamp;                    // Of the sizes and times of all of them.
};

// A file or folder that could not be read.
struct Problem {
  Path path;
  std::string reason;
};

struct FoundFiles {
  std::vector<Path> roots;       // Those asked for, then the folders that links led to. Canonical.
  std::vector<FoundFile> files;  // Sorted by the bytes of their paths, each once.
  // A missing root is one. What lies under a folder listed here is unknown, not gone.
  std::vector<Problem> problems;
};

// Lists the photos at or under `roots`, opening none of them. Hidden files and thumbnail folders are passed over, and
// a folder that links lead to is visited once. An exclude is a shell pattern, in either case, for a name ("*.png",
// "drafts") or the end of a path ("2019/raw").
FoundFiles FindPhotos(std::span<const Path> roots, std::span<const std::string> excludes = {},
                      const Monitor& monitor = {});

// One file, with its sidecars and companions. Throws if it is not there.
FoundFile FilesOfPhoto(const Path& path);

// The spelling that FindPhotos gives `path`, which need not exist: absolute, with the links among its folders resolved.
Path CanonicalPath(const Path& path);

// By its extension.
bool IsPhotoName(std::string_view name);
bool IsRawName(std::string_view name);

}  // namespace wherein
