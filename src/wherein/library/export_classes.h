#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wherein/exchange/writer.h"
#include "wherein/lexicon/lexicon.h"
#include "wherein/library/export.h"

namespace wherein {

// Decides which class of an export, if any, each word belongs to.
class ExportClasses {
 public:
  // Words to be classed, with how often each is an object and the id that it was imported under.
  struct Usage {
    std::size_t objects = 0;
    std::optional<std::int64_t> imported_id;
  };

  ExportClasses(const ExportOptions& options, Lexicon lexicon);

  // Call once, with every word that the photos have. Without a list of the user's, this makes the classes.
  void Learn(const std::map<std::string, Usage>& words);

  std::optional<int> Of(const std::string& word) const;
  // By its word, else by another keyword that names it.
  std::optional<int> Of(const Object& object) const;

  const std::vector<ExportedClass>& classes() const { return classes_; }
  std::optional<int> background() const { return background_; }

 private:
  void MakeClasses(const std::map<std::string, Usage>& words);
  void NumberForCoco(const std::map<std::string, Usage>& words);
  std::optional<int> Nearest(const std::string& word, std::span<const std::string> names) const;

  Lexicon lexicon_;
  std::vector<std::string> chosen_;  // By --word.
  std::vector<std::string> names_;
  bool is_fixed_;
  std::vector<ExportedClass> classes_;
  std::optional<int> background_;
  std::map<std::string, int> class_of_word_;
};

}  // namespace wherein
