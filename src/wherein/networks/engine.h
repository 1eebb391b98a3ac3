#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/grid.h"
#include "wherein/base/matrix.h"
#include "wherein/base/monitor.h"
#include "wherein/networks/graph.h"

namespace wherein {

// Whether networks run in bf16 here. Every such CPU also sums products of bytes without overflow.
bool HasBfloat16();

// A view of what a graph takes in.
struct Feed {
  Feed(const Matrix& rows);  // Floats: 1, rows, columns.
  Feed(const Image& image);  // Bytes: 1, height, width, 3.

  const void* data;
  std::vector<std::size_t> shape;
};

struct CompiledCache {
  Path folder;  // Empty for none.
  std::string name;
  std::string version;  // Of all that decides the graph.
};

// A graph compiled for this CPU.
class Engine {
 public:
  // Calls `build` unless the cache holds a whole, current copy.
  Engine(const CompiledCache& cache, const std::function<graph::Graph()>& build, const Monitor& monitor = {});
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  // Each output has its last axis for columns. A run takes one core, and as many go at once as there were allowed
  // threads when the engine was made.
  std::vector<Matrix> Run(const std::vector<Feed>& inputs) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace wherein
