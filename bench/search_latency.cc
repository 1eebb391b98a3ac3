// Times searches in a running process: search_latency LIBRARY < QUERIES
// Prints, for each line, the milliseconds of its second run and its number of hits.

#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "wherein/library/library.h"
#include "wherein/library/search.h"

int main(int argc, char** argv) {
  using namespace wherein;
  if (argc != 2) {
    std::cerr << "usage: search_latency LIBRARY < QUERIES\n";
    return 2;
  }
  Library library({.folder = argv[1], .create = false});
  std::vector<std::string> queries;
  for (std::string line; std::getline(std::cin, line);) queries.push_back(line);
  for (const std::string& text : queries) Search(library, {.text = text});
  for (const std::string& text : queries) {
    const auto start = std::chrono::steady_clock::now();
    const SearchResult result = Search(library, {.text = text});
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
    std::cout << took.count() << ' ' << result.hits.size() << '\n';
  }
}
