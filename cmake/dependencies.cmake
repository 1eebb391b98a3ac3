# Libraries that several modules use. One that a single module needs is found in that module's folder.
find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Python 3.14 REQUIRED COMPONENTS Interpreter)
find_package(TBB REQUIRED)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips-cpp)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# The header alone: the package's target turns on TLS and compression, which a local server has no use for.
find_path(httplib_INCLUDE_DIR httplib.h REQUIRED)
add_library(httplib INTERFACE IMPORTED)
target_include_directories(httplib INTERFACE ${httplib_INCLUDE_DIR})

# Sets `variable` to the folder of an installed Python package, without importing the package.
function(wherein_find_python_package variable package)
  execute_process(
    COMMAND ${Python_EXECUTABLE} -c
            "import importlib.util as u; print(u.find_spec('${package}').submodule_search_locations[0], end='')"
    OUTPUT_VARIABLE folder COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()
