wherein_module(scene USES model lexicon)
