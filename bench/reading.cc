// What finding and reading photos costs, apart from the networks. Usage: reading FOLDER [MOST_PHOTOS_TO_READ]

#include <fmt/base.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <map>
#include <string>

#include "wherein/photo/header.h"
#include "wherein/photo/picture.h"

namespace wherein {
namespace {

constexpr int kDecodedSide = 640;

struct Costs {
  int photos = 0;
  double megapixels = 0;
  double header = 0;
  double read = 0;
  double hash = 0;
  double decode = 0;
};

// Adds the milliseconds of processor time since the last call.
void Charge(double& total) {
  static std::clock_t last = 0;
  const std::clock_t now = std::clock();
  total += 1e3 * (now - last) / CLOCKS_PER_SEC;
  last = now;
}

void Measure(const FoundFile& file, Costs& costs) {
  double before = 0;
  Charge(before);
  ReadHeader(file);
  Charge(costs.header);
  const Picture picture = Picture::Read(file.path);
  Charge(costs.read);
  picture.hash();
  Charge(costs.hash);
  picture.Decode(kDecodedSide);
  Charge(costs.decode);
  costs.megapixels += picture.size().Count() / 1e6;
  ++costs.photos;
}

void Run(const Path& folder, std::size_t most) {
  const auto start = std::chrono::steady_clock::now();
  const FoundFiles found = FindPhotos({&folder, 1});
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  fmt::println("listed and stamped {} photos in {:.2f} s", found.files.size(), taken.count());
  std::map<std::string, Costs> by_extension;
  for (const FoundFile& file : std::span(found.files).first(std::min(most, found.files.size()))) {
    try {
      Measure(file, by_extension[file.path.extension()]);
    } catch (const Error& error) {
      fmt::println("{}", error.what());
    }
  }
  for (const auto& [extension, costs] : by_extension) {
    const double count = std::max(costs.photos, 1);
    fmt::println("{} {} of {:.1f} megapixels: header {:.1f} ms, read {:.1f} ms, hash {:.1f} ms, decode {:.1f} ms",
                 costs.photos, extension, costs.megapixels / count, costs.header / count, costs.read / count,
                 costs.hash / count, costs.decode / count);
  }
}

}  // namespace
}  // namespace wherein

int main(int count, char** arguments) {
  if (count < 2) {
    fmt::println(stderr, "usage: reading FOLDER [MOST_PHOTOS_TO_READ]");
    return 2;
  }
  wherein::Run(arguments[1], count > 2 ? std::stoul(arguments[2]) : SIZE_MAX);
}
