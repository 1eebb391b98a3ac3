# `cmake --install`: the program, and the whole library as one shared object that find_package(wherein) finds.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

file(GLOB module_lists ${PROJECT_SOURCE_DIR}/src/wherein/*/CMakeLists.txt)
list(TRANSFORM module_lists REPLACE ".*/([a-z]+)/CMakeLists.txt$" "$<TARGET_OBJECTS:wherein_\\1>" OUTPUT_VARIABLE objects)
add_library(wherein_shared SHARED ${objects})
target_compile_features(wherein_shared INTERFACE cxx_std_23)
target_link_libraries(wherein_shared PRIVATE wherein_library INTERFACE fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(wherein_shared PROPERTIES LINKER_LANGUAGE CXX OUTPUT_NAME wherein EXPORT_NAME wherein
                                                SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# Both go on using the libraries of the environment that built them.
set_target_properties(wherein wherein_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

wherein_find_python_package(openvino_folder openvino)
target_link_options(wherein_shared INTERFACE
                    $<$<PLATFORM_ID:Linux>:LINKER:-rpath-link,${vips_LIBDIR}:${openvino_folder}/libs>)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wherein)
install(TARGETS wherein)
install(TARGETS wherein_shared EXPORT wherein INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src/wherein TYPE INCLUDE FILES_MATCHING PATTERN "*.h" PATTERN "*_testing.h" EXCLUDE)
install(EXPORT wherein NAMESPACE wherein:: FILE wherein-targets.cmake DESTINATION ${package_folder})
configure_file(cmake/wherein-config.cmake.in wherein-config.cmake @ONLY)
write_basic_package_version_file(wherein-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wherein-config.cmake ${PROJECT_BINARY_DIR}/wherein-config-version.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE NOTICE TYPE DOC)
