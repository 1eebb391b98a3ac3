cmake_minimum_required(VERSION 4.4)
project(outside LANGUAGES CXX)

find_package(wherein 0.1 REQUIRED)
add_executable(index_and_search index_and_search.cc)
target_link_libraries(index_and_search PRIVATE wherein::wherein)
