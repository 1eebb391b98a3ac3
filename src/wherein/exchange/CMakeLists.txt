find_package(ICU REQUIRED COMPONENTS uc)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(yaml-cpp REQUIRED)
wherein_module(exchange USES model photo LINKS ICU::uc nlohmann_json::nlohmann_json pugixml::pugixml simdjson::simdjson
  yaml-cpp::yaml-cpp)
