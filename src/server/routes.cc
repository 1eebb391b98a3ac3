#include "server/routes.h"

namespace wherein::server {

std::vector<Route> AllRoutes(Library& library, const std::vector<std::string>& suggestions) {
  std::vector<Route> all;
  for (const auto& routes : {SearchRoutes(library), PhotoRoutes(library), ExampleRoutes(library), WordRoutes(library),
                             DownloadRoutes(library), PageRoutes(library, suggestions)}) {
    all.insert(all.end(), routes.begin(), routes.end());
  }
  return all;
}

}  // namespace wherein::server
