wherein_module(exchange USES model photo)
