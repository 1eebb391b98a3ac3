cmake_minimum_required(VERSION 4.4)
project(wherein VERSION 0.1.0 LANGUAGES CXX)

option(WHEREIN_BUILD_TESTS "Build the tests, benchmarks and fitting tools" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-sign-compare -fno-math-errno
                    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

include(cmake/dependencies.cmake)
include(cmake/module.cmake)
if(WHEREIN_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
endif()

foreach(module base model photo networks perception lexicon alignment scene search drawing exchange evaluation store
               library)
  add_subdirectory(src/wherein/${module})
endforeach()
foreach(part src/server src/cli python tests tools bench)
  add_subdirectory(${part})
endforeach()
include(cmake/install.cmake)
