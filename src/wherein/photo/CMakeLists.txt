find_package(exiv2 REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET lcms2 libheif libpng libraw_r libtiff-4 libturbojpeg)
wherein_module(photo USES model LINKS Exiv2::exiv2lib PkgConfig::codecs PkgConfig::vips pugixml::pugixml
  TEST_LINKS Exiv2::exiv2lib PkgConfig::codecs PkgConfig::vips)
