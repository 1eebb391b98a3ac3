wherein_module(networks USES base)
