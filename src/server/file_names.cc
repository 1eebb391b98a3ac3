#include "server/file_names.h"

#include "wherein/base/error.h"
#include "wherein/base/file.h"
#include "wherein/photo/text.h"

namespace wherein::server {

std::string PortableName(std::string_view name) {
  constexpr std::string_view kReserved = "/\\:*?\"<>|\x7f";
  std::string portable = TidyText(name);
  for (char& letter : portable) {
    if (static_cast<unsigned char>(letter) < ' ' || kReserved.contains(letter)) letter = '_';
  }
  if (portable.empty() || portable.starts_with('.')) portable.insert(0, "_");
  return portable;
}

std::string DistinctNames::Take(std::string_view name) {
  const Path wanted = PortableName(name);
  std::string given = wanted;
  for (int copy = 2; !taken_.insert(FoldedText(given)).second; ++copy) {
    given = Format("{} ({}){}", wanted.stem().native(), copy, wanted.extension().native());
  }
  return given;
}

}  // namespace wherein::server
