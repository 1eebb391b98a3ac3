# SQLiteCpp's own CMake package names a deprecated target and warns at every configure.
find_library(SQLiteCpp_LIBRARY SQLiteCpp REQUIRED)
pkg_check_modules(sqlite3 REQUIRED IMPORTED_TARGET sqlite3)
wherein_module(store USES model LINKS ${SQLiteCpp_LIBRARY} PkgConfig::sqlite3)
