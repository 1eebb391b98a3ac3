#include "wherein/library/example.h"

#include <cmath>

#include "wherein/lexicon/spelling.h"
#include "wherein/library/aligner.h"
#include "wherein/library/perceiving.h"
#include "wherein/library/photos.h"
#include "wherein/library/search_view.h"
#include "wherein/photo/picture.h"
#include "wherein/search/marks.h"
#include "wherein/search/nouns.h"
#include "wherein/store/photos.h"

namespace wherein {
namespace {

Example Perceived(Library& library, const Picture& picture, Photo photo, const Monitor& monitor) {
  const Image image = picture.Decode(LibraryPerceiver(library, {}, monitor)->LongestSide());
  auto perception = std::make_shared<const Perception>(PerceiveImage(library, image, monitor));
  photo.size = picture.size();
  return {.size = photo.size, .scene = StoredAligner(library).Apply(photo, *perception), .perception = perception};
}

Example FromPicture(Library& library, const Picture& picture, const Monitor& monitor) {
  if (const auto id = PhotoWithHash(*library.Connect(), picture.hash()); id && LoadPhoto(*library.Connect(), *id)) {
    return LoadExample(library, *id, monitor);
  }
  return Perceived(library, picture, {.paths = {"example"}, .has_file = true}, monitor);
}

MarkedObject ReadUserMark(const Mark& mark, std::size_t number, const Example& example, const Lexicon& lexicon) {
  const Box box = Intersection(mark.box, kWholeFrame);
  if (!std::isfinite(mark.box.x0 + mark.box.y0 + mark.box.x1 + mark.box.y1) || box.empty()) {
    Fail<UsageError>("box {} is empty or outside the picture; give its left, top, right and bottom", number);
  }
  if (mark.attributes && mark.attributes->size() > kMostDetails) {
    Fail<UsageError>("box {} is past the limit of {} attributes", number, kMostDetails);
  }
  MarkedObject read = ReadMark(box, Fold(mark.word), example.scene, example.perception.get(), lexicon);
  if (read.word.empty()) Fail<UsageError>("box {} has nothing under it to go by; give it a word", number);
  if (!mark.attributes) return read;
  read.attributes.clear();
  for (const std::string& attribute : *mark.attributes) {
    if (const std::string folded = Fold(attribute); !folded.empty()) read.attributes.push_back(AttributeOf(folded));
  }
  return read;
}

}  // namespace

Example LoadExample(Library& library, std::string_view path, const Monitor& monitor) {
  if (const auto id = FindPhoto(library, path)) return LoadExample(library, *id, monitor);
  return FromPicture(library, Picture::Read(path), monitor);
}

Example LoadExample(Library& library, PhotoId photo, const Monitor& monitor) {
  const Photo record = GetPhoto(library, photo);
  Example example{.size = record.size, .scene = GetScene(library, record)};
  if (auto perception = GetPerception(library, record)) {
    example.perception = std::make_shared<const Perception>(std::move(*perception));
  } else if (const auto file = ReachableFile(record)) {
    example = Perceived(library, Picture::Read(*file), record, monitor);
  }
  example.photo = photo;
  return example;
}

Example ExampleFromBytes(Library& library, std::string bytes, const Monitor& monitor) {
  return FromPicture(library, Picture::FromBytes(std::move(bytes), "the example"), monitor);
}

Layout LayoutNamed(std::string_view name) {
  if (name == "relative") return Layout::kRelative;
  if (name == "absolute") return Layout::kAbsolute;
  Fail<UsageError>("\"{}\" is not a layout; use relative or absolute", name);
}

ExampleQuery QueryFromExample(Library& library, const Example& example, std::span<const Mark> marks, Layout layout) {
  if (marks.size() > kMostThings)
    Fail<UsageError>("there are {} boxes, and the limit is {}", marks.size(), kMostThings);
  std::vector<MarkedObject> objects;
  ReadSearchView(library, {}, [&](const SearchView& view) {
    objects.clear();
    for (const Mark& mark : marks)
      objects.push_back(ReadUserMark(mark, objects.size() + 1, example, view.words.lexicon()));
  });
  if (marks.empty()) objects = MainObjects(example.scene);
  if (objects.empty()) Fail<UsageError>("the example has no objects to search by; draw a box on it");
  ExampleQuery query{.text = ToText(layout == Layout::kRelative ? RelativeQuery(objects) : AbsoluteQuery(objects))};
  for (MarkedObject& object : objects) {
    query.marks.push_back({object.extent.box, std::move(object.word), std::move(object.attributes)});
  }
  return query;
}

}  // namespace wherein
