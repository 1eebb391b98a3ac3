#include "wherein/base/error.h"

#include <fmt/format.h>

namespace wherein {

std::string FormatArguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace wherein
