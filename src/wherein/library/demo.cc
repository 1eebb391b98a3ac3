#include "wherein/library/demo.h"

#include <array>
#include <nlohmann/json.hpp>

#include "wherein/library/index.h"
#include "wherein/library/search.h"

namespace wherein {
namespace embedded {

std::string_view DemoAstronaut();
std::string_view DemoCameraman();
std::string_view DemoCat();
std::string_view DemoCoffee();
std::string_view DemoRocket();

}  // namespace embedded

namespace {

struct DemoPhoto {
  std::string_view name;
  std::string_view (*bytes)();
  std::string_view keywords;
  std::string_view credit;  // With its terms, as scikit-image states them.
};

constexpr std::array<DemoPhoto, 5> kPhotos{{
    {"astronaut.png", embedded::DemoAstronaut, "astronaut;flag;helmet;space shuttle;NASA", "NASA (public domain)"},
    {"cameraman.png", embedded::DemoCameraman, "man;camera;tripod;sky;grass;buildings", "Lav Varshney (CC0)"},
    {"cat.png", embedded::DemoCat, "cat;Chelsea", "Stefan van der Walt (CC0)"},
    {"coffee.png", embedded::DemoCoffee, "cup;spoon;saucer;table", "Rachel Michetti (CC0)"},
    {"rocket.jpg", embedded::DemoRocket, "rocket;sky;tower;Florida;2015", "SpaceX (public domain)"},
}};

// Each shows another part of the query language. Those with no hit are not offered.
constexpr std::array kSearches{
    "flag left of a person",     "cup on a table", "man left of a tripod", "rocket between towers",
    "sky at the top, no people", "animal",         "spoon next to a cup",  "helmet at the bottom"};

// An unchanged file is left alone, so that it is not read again.
void Provide(const Path& path, std::string_view bytes) {
  std::error_code missing;
  if (!std::filesystem::exists(path, missing) || ReadFile(path) != bytes) WriteFile(path, bytes);
}

}  // namespace

Path DemoLibraryFolder() { return UserDataFolder() / "demo" / "library"; }

DemoReport Demo(Library& library, const Monitor& monitor) {
  DemoReport report{.library = library.folder(), .photos_folder = library.folder() / "demo-photos"};
  std::string table = "file,keywords,credit\n";
  for (const DemoPhoto& photo : kPhotos) {
    Provide(report.photos_folder / photo.name, photo.bytes());
    table += Format("{},{},{}\n", photo.name, photo.keywords, photo.credit);
  }
  Provide(report.photos_folder / "keywords.csv", table);
  report.photos =
      Index(library, {.paths = {report.photos_folder}, .keywords = report.photos_folder / "keywords.csv"}, monitor)
          .found;
  for (const char* text : kSearches) {
    const SearchResult result = Search(library, {.text = text, .limit = 1, .partial = false}, monitor);
    if (!result.hits.empty()) report.searches.push_back({text, result.hits.front().path});
  }
  return report;
}

Json ToJson(const DemoReport& report) {
  Json searches = Json::array();
  for (const DemoSearch& search : report.searches) searches.push_back({{"text", search.text}, {"best", search.best}});
  return {{"library", report.library.string()},
          {"photos_folder", report.photos_folder.string()},
          {"photos", report.photos},
          {"searches", searches}};
}

}  // namespace wherein
