target_link_libraries(wherein_scene PRIVATE Eigen3::Eigen)
