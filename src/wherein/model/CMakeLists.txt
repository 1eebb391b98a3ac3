wherein_module(model USES base)
