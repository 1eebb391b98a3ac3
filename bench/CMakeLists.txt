if(WHEREIN_BUILD_TESTS)
  wherein_programs()
endif()
