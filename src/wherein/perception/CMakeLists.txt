wherein_module(perception USES photo networks LINKS hwy::hwy)
wherein_embed(wherein_perception PatchProjection patch_projection.bin)
# The loops over pixels are written for the vectoriser.
target_compile_options(wherein_perception PRIVATE -O3 -fno-trapping-math)
