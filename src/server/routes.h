#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/http.h"

namespace wherein {
class Library;
}

namespace wherein::server {

// Gives a route's function its library.
template <typename Function>
auto With(Library& library, Function answer) {
  return std::bind_front(answer, std::ref(library));
}

std::vector<Route> SearchRoutes(Library& library);
std::vector<Route> ExampleRoutes(Library& library);
std::vector<Route> PhotoRoutes(Library& library);
std::vector<Route> WordRoutes(Library& library);
std::vector<Route> DownloadRoutes(Library& library);
std::vector<Route> PageRoutes(Library& library, const std::vector<std::string>& suggestions);

// All of the above.
std::vector<Route> AllRoutes(Library& library, const std::vector<std::string>& suggestions);

}  // namespace wherein::server
