find_package(Python 3.14 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
wherein_find_python_package(nanobind_folder nanobind)
find_package(nanobind CONFIG REQUIRED HINTS ${nanobind_folder}/cmake)
pkg_check_modules(heif REQUIRED IMPORTED_TARGET libheif)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cc)
nanobind_add_module(wherein_python STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(wherein_python PRIVATE wherein_cli PkgConfig::heif PkgConfig::vips)
target_link_options(wherein_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# The build folder holds a package that can be imported, for the tests.
set(package ${CMAKE_CURRENT_BINARY_DIR}/wherein)
set_target_properties(wherein_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/wherein wherein/*.py)
foreach(module ${modules})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/wherein/${module} ${package}/${module} SYMBOLIC)
endforeach()

if(SKBUILD)
  wherein_find_python_package(openvino_folder openvino)
  install(
    CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
            \"${Python_EXECUTABLE}\" \"${PROJECT_SOURCE_DIR}/install/bundle.py\" \"$<TARGET_FILE:wherein_python>\"
            \"${vips_PREFIX}\" \"${openvino_folder}\" \"\${CMAKE_INSTALL_PREFIX}/wherein\")"
    COMPONENT python)
endif()
