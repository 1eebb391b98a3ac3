#include "wherein/networks/engine.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <openvino/core/version.hpp>
#include <openvino/runtime/core.hpp>
#include <optional>
#include <sstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "wherein/base/bytes.h"
#include "wherein/base/ids.h"
#include "wherein/base/parallel.h"

namespace wherein {
namespace {

// OpenVINO and the oneDNN inside it each read a cap on the instruction set, and fail unless the two agree.
void MatchInstructionCaps() {
  constexpr std::array kNames{"ONEDNN_MAX_CPU_ISA", "OV_CPU_MAX_ISA"};
  for (const char* name : kNames) {
    const auto cap = Environment(name);
    for (const char* other : kNames) {
      if (cap && !Environment(other)) setenv(other, cap->c_str(), 1);
    }
  }
}

// OpenVINO frees and takes back megabytes in every run, and glibc would hand each to the system, which costs a
// twentieth of the time. These are the most that glibc's own adjustment would set.
void KeepFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

// Never destroyed: OpenVINO's threads and plug-ins must outlive every engine, whenever the host lets go of it.
ov::Core& Runtime() {
  static auto* core = [] {
    MatchInstructionCaps();
    KeepFreedMemory();
    return new ov::Core;
  }();
  return *core;
}

ov::AnyMap Settings() {
  const int threads = AllowedThreads();
  return {ov::hint::inference_precision(HasBfloat16() ? ov::element::bf16 : ov::element::f32), ov::num_streams(threads),
          ov::inference_num_threads(threads), ov::hint::enable_cpu_pinning(false),
          ov::hint::enable_hyper_threading(true)};
}

// Machines that share a home folder each keep their own copy.
Path CacheFile(const CompiledCache& cache) {
  std::string cpu = Runtime().get_property("CPU", ov::device::full_name);
  for (const std::string& feature : Runtime().get_property("CPU", ov::device::capabilities)) cpu += feature;
  return cache.folder / Format("{}-{}.bin", cache.name, ToHex(HashBytes(cpu)).substr(0, 8));
}

// Ends a cache file, and vouches for both its bytes and its version.
Hash Seal(std::string_view compiled, const CompiledCache& cache) {
  return HashBytes(compiled, HashBytes(cache.version + ov::get_openvino_version().buildNumber));
}

}  // namespace

bool HasBfloat16() {
  return std::ranges::contains(Runtime().get_property("CPU", ov::device::capabilities), ov::device::capability::BF16);
}

Feed::Feed(const Matrix& rows)
    : data(rows.values().data()),
      shape{1, static_cast<std::size_t>(rows.rows()), static_cast<std::size_t>(rows.columns())} {}

Feed::Feed(const Image& image)
    : data(image.cells().data()),
      shape{1, static_cast<std::size_t>(image.height()), static_cast<std::size_t>(image.width()), 3} {}

struct Engine::Parts {
  std::optional<MappedFile> file;  // The model reads its weights from here.
  ov::CompiledModel model;
  std::mutex mutex;
  std::vector<ov::InferRequest> idle;

  bool Load(const CompiledCache& cache) {
    try {
      MappedFile mapped(CacheFile(cache));
      ByteReader reader(mapped.bytes());
      const std::string_view compiled = reader.Take(mapped.bytes().size() - sizeof(Hash));
      if (reader.Get<Hash>() != Seal(compiled, cache)) return false;
      const ov::Tensor bytes(ov::element::u8, {compiled.size()}, static_cast<const void*>(compiled.data()));
      model = Runtime().import_model(bytes, "CPU", Settings());
      mapped.Release();
      file = std::move(mapped);
      return true;
    } catch (const std::runtime_error&) {
      return false;
    }
  }

  void Save(const CompiledCache& cache, const Monitor& monitor) {
    std::ostringstream stream;
    model.export_model(stream);
    const Hash seal = Seal(stream.view(), cache);
    stream.seekp(0, std::ios::end);  // OpenVINO goes back to fill in its header.
    stream << AsBytes(std::span(&seal, 1));
    try {
      WriteFileDurably(CacheFile(cache), stream.view());
    } catch (const std::runtime_error& error) {
      monitor.Remark(Format("The network {} will be compiled again next time: {}", cache.name, error.what()));
    }
  }

  ov::InferRequest TakeRequest() {
    const std::scoped_lock lock(mutex);
    if (idle.empty()) return model.create_infer_request();
    ov::InferRequest request = std::move(idle.back());
    idle.pop_back();
    return request;
  }
};

Engine::Engine(const CompiledCache& cache, const std::function<graph::Graph()>& build, const Monitor& monitor)
    : parts_(std::make_unique<Parts>()) {
  const bool cached = !cache.folder.empty();
  if (cached && parts_->Load(cache)) return;
  monitor.ThrowIfStopping();
  monitor.Remark(Format("Compiling the network {} for this CPU, once", cache.name));
  parts_->model = Runtime().compile_model(graph::ToModel(build()), "CPU", Settings());
  if (!cached) return;
  parts_->Save(cache, monitor);
  // The mapped copy needs less memory, and makes the first run the same as every later one.
  parts_->Load(cache);
}

Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

std::vector<Matrix> Engine::Run(const std::vector<Feed>& inputs) const {
  ov::InferRequest request = parts_->TakeRequest();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    // OpenVINO only reads an input, but asks for a tensor that it could write.
    request.set_input_tensor(
        i, ov::Tensor(parts_->model.input(i).get_element_type(), inputs[i].shape, const_cast<void*>(inputs[i].data)));
  }
  // A blocking call would tie each calling thread to one stream, which two of them might share.
  request.start_async();
  request.wait();

  std::vector<Matrix> outputs;
  for (std::size_t i = 0; i < parts_->model.outputs().size(); ++i) {
    const ov::Tensor tensor = request.get_output_tensor(i);
    const int columns = static_cast<int>(tensor.get_shape().back());
    Matrix& output = outputs.emplace_back(static_cast<int>(tensor.get_size() / columns), columns);
    std::copy_n(tensor.data<const float>(), tensor.get_size(), output.values().begin());
  }
  const std::scoped_lock lock(parts_->mutex);
  parts_->idle.push_back(std::move(request));
  return outputs;
}

}  // namespace wherein
