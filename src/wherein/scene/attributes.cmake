target_link_libraries(wherein_scene PRIVATE Eigen3::Eigen)
wherein_embed(wherein_scene AttributeModel attribute_model.bin)
