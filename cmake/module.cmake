# Makes the calling folder the library wherein_NAME, and its *_test.cc files the test NAME.
# USES names the modules that it may call and LINKS outside libraries, so a wrong dependency fails to link.
function(wherein_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS;TEST_LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
  set(tests ${sources})
  list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
  list(FILTER tests INCLUDE REGEX "_test\\.cc$")
  list(TRANSFORM arg_USES PREPEND wherein_)

  add_library(wherein_${name} STATIC ${sources})
  target_include_directories(wherein_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(wherein_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})

  if(WHEREIN_BUILD_TESTS AND tests)
    add_executable(${name}_test ${tests})
    # Tests spend their time in the library, and compile three times faster unoptimised.
    target_compile_options(${name}_test PRIVATE -O0 -U_FORTIFY_SOURCE)
    target_link_libraries(${name}_test PRIVATE wherein_${name} ${arg_TEST_LINKS} GTest::gmock_main)
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND ${name}_test)
  endif()
endfunction()

# Builds `file` into `target`. C++ reaches it by declaring `std::string_view wherein::embedded::FUNCTION();`.
function(wherein_embed target function file)
  cmake_path(ABSOLUTE_PATH file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cc)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_VARIABLE relative_file)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cc.in ${source} @ONLY)
  # ccache does not see what #embed reads.
  add_library(embedded_${function} OBJECT ${source})
  set_target_properties(embedded_${function} PROPERTIES CXX_COMPILER_LAUNCHER "")
  target_compile_options(embedded_${function} PRIVATE -w)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_link_libraries(${target} PRIVATE embedded_${function})
endfunction()

# Makes each NAME.cc of the calling folder a program that may call the whole library.
function(wherein_programs)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE wherein_library)
  endforeach()
endfunction()
