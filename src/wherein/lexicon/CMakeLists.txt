wherein_module(lexicon USES model networks)
