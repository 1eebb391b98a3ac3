wherein_module(alignment USES model lexicon scene LINKS Eigen3::Eigen)
wherein_embed(wherein_alignment AlignmentParameters parameters.bin)
