wherein_module(library
  USES alignment drawing evaluation exchange lexicon networks perception photo scene search store
  LINKS nlohmann_json::nlohmann_json TBB::tbb)
