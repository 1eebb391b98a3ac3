#include "wherein/evaluation/apascal.h"

#include <sstream>

#include "wherein/base/error.h"

namespace wherein {

std::vector<ApascalObject> ParseApascal(std::string_view text, std::string_view name) {
  std::vector<ApascalObject> objects;
  std::istringstream lines{std::string(text)};
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::istringstream fields(line);
    ApascalObject object;
    if (!(fields >> object.image)) continue;
    fields >> object.word >> object.pixels.x0 >> object.pixels.y0 >> object.pixels.x1 >> object.pixels.y1;
    for (int attribute = 0; attribute < kApascalAttributeCount; ++attribute) {
      bool bit = false;
      fields >> bit;
      object.attributes[attribute] = bit;
    }
    if (std::string extra; !fields || fields >> extra) {
      Fail("{}, line {}: expected an image, a class, a box and {} zeros or ones", name, number, kApascalAttributeCount);
    }
    objects.push_back(std::move(object));
  }
  return objects;
}

}  // namespace wherein
