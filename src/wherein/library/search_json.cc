#include <nlohmann/json.hpp>

#include "wherein/library/example.h"
#include "wherein/library/rare.h"
#include "wherein/library/search.h"

namespace wherein {
namespace {

Json ThingJson(const Thing& thing) {
  const auto box = thing.box.transform(
      [](const Box& b) { return Json::array({Rounded(b.x0), Rounded(b.y0), Rounded(b.x1), Rounded(b.y1)}); });
  return {{"words", thing.words},
          {"attributes", thing.attributes},
          {"places", ToJsonArray(thing.places, [](Place place) { return Name(place); })},
          {"box", box.value_or(Json())},
          {"least", thing.count.least},
          {"most", thing.count.most == Count::kUnlimited ? Json() : Json(thing.count.most)},
          {"absent", thing.absent},
          {"whole_photo", thing.whole_photo}};
}

Json LinkJson(const Link& link) {
  Json objects = Json::array({link.object});
  if (link.second_object >= 0) objects.push_back(link.second_object);
  return {
      {"subject", link.subject}, {"relation", Name(link.relation)}, {"objects", objects}, {"negated", link.negated}};
}

}  // namespace

Json ToJson(const Match& match, Size frame) {
  return {{"word", match.word},           {"box", ToJson(match.box, frame)},
          {"source", Name(match.source)}, {"confidence", Rounded(match.confidence)},
          {"thing", match.thing},         {"object", match.object ? Json(*match.object) : Json()}};
}

Json ToJson(const Hit& hit) {
  return {{"id", std::to_underlying(hit.photo)},
          {"path", hit.path},
          {"score", Rounded(hit.score)},
          {"partial", hit.partial},
          {"unmet", hit.unmet},
          {"matches", ToJsonArray(hit.matches, [&](const Match& match) { return ToJson(match, hit.size); })},
          {"width", hit.size.width},
          {"height", hit.size.height},
          {"caption", hit.caption},
          {"credit", hit.credit},
          {"has_file", hit.has_file}};
}

Json ToJson(const Query& query) {
  const auto part_json = [](const QueryPart& part) {
    return Json{{"kind", Name(part.kind)}, {"text", part.text}, {"things", part.things}};
  };
  return {{"text", ToText(query)},
          {"parts", ToJsonArray(PartsOf(query), part_json)},
          {"things", ToJsonArray(query.things, ThingJson)},
          {"relations", ToJsonArray(query.links, LinkJson)},
          {"filters", ToJsonArray(query.filters, [](const Filter& filter) { return ToText(filter); })}};
}

Json ToJson(const SearchResult& result) {
  return {{"query", ToJson(result.query)},
          {"hits", ToJsonArray(result.hits)},
          {"more", result.more},
          {"waiting", result.waiting},
          {"notes", result.notes}};
}

Json ToJson(const Completion& completion) {
  return {{"text", completion.text}, {"word", completion.word}, {"photos", completion.photos}};
}

Json ToJson(const Example& example) {
  const auto object_json = [&](const Object& object) {
    Json attributes = Json::array();
    for (const Attribute& attribute : object.attributes) {
      if (attribute.confidence >= 0.5F) attributes.push_back(attribute.name);
    }
    return Json{{"word", object.word},
                {"box", ToJson(object.extent.box, example.size)},
                {"source", Name(object.source)},
                {"confidence", Rounded(object.confidence)},
                {"attributes", attributes}};
  };
  return {{"id", example.photo ? Json(std::to_underlying(*example.photo)) : Json()},
          {"width", example.size.width},
          {"height", example.size.height},
          {"objects", ToJsonArray(example.scene.objects, object_json)}};
}

Json ToJson(const ExampleQuery& query, Size frame) {
  const auto mark_json = [&](const Mark& mark) {
    return Json{{"box", ToJson(mark.box, frame)},
                {"word", mark.word},
                {"attributes", mark.attributes.value_or(std::vector<std::string>())}};
  };
  return {{"text", query.text}, {"marks", ToJsonArray(query.marks, mark_json)}};
}

Json ToJson(const RareLayout& rare) {
  Json json = ToJson(rare.hit);
  json["layout"] = rare.layout;
  json["count"] = rare.count;
  json["of"] = rare.of;
  return json;
}

}  // namespace wherein
