wherein_module(alignment USES model lexicon)
