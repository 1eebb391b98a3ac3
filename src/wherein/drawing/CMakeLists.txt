wherein_module(drawing USES model photo LINKS PkgConfig::vips)
