wherein_module(search USES scene lexicon)
