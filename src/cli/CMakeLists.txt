find_package(CLI11 REQUIRED)

# A library, so that the Python package's `wherein` command is the same code.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(wherein_cli STATIC ${sources})
target_compile_definitions(wherein_cli PRIVATE CLI11_COMPILE WHEREIN_VERSION="${PROJECT_VERSION}")
# Parsing options is not hot, and CLI11's templates are slow to optimise.
target_compile_options(wherein_cli PRIVATE -O0)
target_link_libraries(wherein_cli PUBLIC wherein_library $<TARGET_NAME_IF_EXISTS:wherein_server>
                      PRIVATE CLI11::CLI11)

add_executable(wherein main.cc)
target_link_libraries(wherein PRIVATE wherein_cli)
