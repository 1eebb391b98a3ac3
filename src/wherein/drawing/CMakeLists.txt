pkg_check_modules(pangocairo REQUIRED IMPORTED_TARGET pangocairo)
wherein_module(drawing USES model photo LINKS PkgConfig::pangocairo)
