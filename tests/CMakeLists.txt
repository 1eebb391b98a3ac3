if(NOT WHEREIN_BUILD_TESTS)
  return()
endif()

add_test(NAME program COMMAND ${Python_EXECUTABLE} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(program PROPERTIES TIMEOUT 3600 ENVIRONMENT WHEREIN_PROGRAM=$<TARGET_FILE:wherein>)
