wherein_module(library
  USES alignment drawing evaluation exchange lexicon networks perception photo scene search store
  LINKS TBB::tbb)

file(GLOB additions CONFIGURE_DEPENDS *.cmake)
foreach(addition ${additions})
  include(${addition})
endforeach()
target_link_libraries(wherein_library PUBLIC nlohmann_json::nlohmann_json)
