#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/matrix.h"

namespace wherein {

// The 32-bit float tensors of a safetensors file, read in place.
class Safetensors {
 public:
  explicit Safetensors(const Path& path);

  std::span<const float> Values(const std::string& name) const;
  std::vector<float> Vector(const std::string& name) const;
  // One row for each step of the first axis that is longer than one.
  Matrix Rows(const std::string& name) const;

  // Gives back the memory of what has been read.
  void Release() const { file_.Release(); }

 private:
  struct Tensor {
    std::span<const float> values;
    int rows;
  };
  const Tensor& Find(const std::string& name) const;

  Path path_;
  MappedFile file_;
  std::map<std::string, Tensor> tensors_;
};

}  // namespace wherein
