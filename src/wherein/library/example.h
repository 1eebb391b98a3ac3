#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/library/json.h"
#include "wherein/model/perception.h"
#include "wherein/model/photo.h"
#include "wherein/model/scene.h"
#include "wherein/search/query.h"

namespace wherein {

class Library;

// A picture to mark regions on. Load it once; making queries from it then takes a millisecond. Example{} is a blank
// canvas.
struct Example {
  std::optional<PhotoId> photo;  // Set if the library has the picture.
  Size size;
  Scene scene;
  std::shared_ptr<const Perception> perception;  // Null for a canvas, or a photo known only from its labels.
};

// A photo of the library, else a picture file. One that is not perceived yet is perceived now, and not stored.
Example LoadExample(Library& library, std::string_view path, const Monitor& monitor = {});
Example LoadExample(Library& library, PhotoId photo, const Monitor& monitor = {});
Example ExampleFromBytes(Library& library, std::string bytes, const Monitor& monitor = {});

// A region that the user marked.
struct Mark {
  Box box;                                             // Fractions.
  std::string word;                                    // Named automatically when empty.
  std::optional<std::vector<std::string>> attributes;  // Described automatically when unset.
};

enum class Layout : std::uint8_t {
  kRelative,  // How the marks lie to one another.
  kAbsolute,  // Where each lies in the frame.
};

// "relative" or "absolute". Throws UsageError.
Layout LayoutNamed(std::string_view name);

struct ExampleQuery {
  std::vector<Mark> marks;  // All named and described; marks[i] is the query's thing i.
  std::string text;         // For SearchOptions::text.
};

// With no marks, the example's main objects. Throws UsageError for a mark that cannot be named.
ExampleQuery QueryFromExample(Library& library, const Example& example, std::span<const Mark> marks,
                              Layout layout = Layout::kRelative);

// {id (or null), width, height, objects: [{word, box, source, confidence, attributes}]}
Json ToJson(const Example& example);
// {text, marks: [{box, word, attributes}]}, with boxes in pixels of `frame`; {1, 1} keeps fractions.
Json ToJson(const ExampleQuery& query, Size frame);

}  // namespace wherein
