find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED)
pkg_check_modules(sentencepiece REQUIRED IMPORTED_TARGET sentencepiece)

# The wheel's own CMake package would bring the wheel's TBB, and only one TBB may load. Every program needs the
# environment's directly and looks there first, so the loader has it when OpenVINO asks for one of the same name.
wherein_find_python_package(openvino_folder openvino)
file(GLOB openvino_name RELATIVE ${openvino_folder}/libs ${openvino_folder}/libs/libopenvino.so.*)
add_library(openvino INTERFACE IMPORTED GLOBAL)
target_include_directories(openvino INTERFACE ${openvino_folder}/include)
target_link_libraries(openvino INTERFACE "-Wl,--push-state,--no-as-needed,$<TARGET_FILE:TBB::tbb>,--pop-state"
                                         "-Wl,${openvino_folder}/libs/${openvino_name}")
target_link_options(openvino INTERFACE "LINKER:-rpath,$<TARGET_FILE_DIR:TBB::tbb>:${openvino_folder}/libs")

wherein_module(networks USES base
  LINKS openvino CURL::libcurl OpenSSL::Crypto PkgConfig::sentencepiece nlohmann_json::nlohmann_json
  TEST_LINKS httplib)
wherein_embed(wherein_networks ActivationRanges activation_ranges.bin)
if(TARGET networks_test)
  target_compile_definitions(networks_test PRIVATE WHEREIN_REFERENCE="${CMAKE_CURRENT_SOURCE_DIR}/reference.safetensors")
endif()
