wherein_module(perception USES photo networks)
