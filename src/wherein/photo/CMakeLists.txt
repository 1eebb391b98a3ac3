wherein_module(photo USES model LINKS PkgConfig::vips)
