wherein_module(perception USES photo networks LINKS hwy::hwy)
# The loops over pixels are written for the vectoriser.
target_compile_options(wherein_perception PRIVATE -O3 -fno-trapping-math)
