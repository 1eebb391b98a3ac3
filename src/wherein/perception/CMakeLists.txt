wherein_module(perception USES photo networks LINKS hwy::hwy)
wherein_embed(wherein_perception PatchProjection patch_projection.bin)
# The loops over pixels are written for the vectoriser.
target_compile_options(wherein_perception PRIVATE -O3 -fno-trapping-math)
if(TARGET perception_test)
  wherein_find_python_package(skimage_folder skimage)
  target_compile_definitions(perception_test PRIVATE WHEREIN_SAMPLES="${skimage_folder}/data")
endif()
