if(WHEREIN_BUILD_TESTS)
  wherein_programs()
  target_link_libraries(fit_patch_projection PRIVATE Eigen3::Eigen)
endif()
