#include "wherein/networks/safetensors.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "wherein/base/bytes.h"

namespace wherein {

Safetensors::Safetensors(const Path& path) : path_(path), file_(path) {
  try {
    ByteReader reader(file_.bytes());
    const std::string_view header = reader.Take(reader.Get<std::uint64_t>());
    const std::string_view data = file_.bytes().substr(sizeof(std::uint64_t) + header.size());
    const auto entries = nlohmann::json::parse(header);
    for (const auto& [name, entry] : entries.items()) {
      if (entry.value("dtype", "") != "F32") continue;
      const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
      if (begin > end || end > data.size()) throw DamagedError("a tensor lies past the end");
      const auto shape = entry.at("shape").get<std::vector<int>>();
      const auto axis = std::ranges::find_if(shape, [](int length) { return length > 1; });
      tensors_[name] = {{reinterpret_cast<const float*>(data.data() + begin), (end - begin) / sizeof(float)},
                        axis == shape.end() ? 1 : *axis};
    }
  } catch (const std::exception&) {
    Fail("{} is not a whole safetensors file. Delete or replace it", path.string());
  }
}

const Safetensors::Tensor& Safetensors::Find(const std::string& name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) Fail("{} has no tensor {}. Delete or replace it", path_.string(), name);
  return found->second;
}

std::span<const float> Safetensors::Values(const std::string& name) const { return Find(name).values; }

std::vector<float> Safetensors::Vector(const std::string& name) const {
  const std::span<const float> values = Values(name);
  return {values.begin(), values.end()};
}

Matrix Safetensors::Rows(const std::string& name) const {
  const Tensor& tensor = Find(name);
  Matrix matrix(tensor.rows, static_cast<int>(tensor.values.size() / tensor.rows));
  std::ranges::copy(tensor.values.first(matrix.values().size()), matrix.values().begin());
  return matrix;
}

}  // namespace wherein
