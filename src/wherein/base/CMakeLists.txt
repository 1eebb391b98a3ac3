wherein_module(base LINKS hwy::hwy TBB::tbb PkgConfig::xxhash PkgConfig::zstd)
target_link_libraries(wherein_base PUBLIC fmt::fmt)
