#pragma once

#include <pugixml.hpp>
#include <sstream>
#include <string>

namespace wherein {

inline pugi::xml_node AddElement(pugi::xml_node parent, const char* name, const std::string& text) {
  const pugi::xml_node element = parent.append_child(name);
  element.text().set(text.c_str());
  return element;
}

inline std::string XmlText(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration | pugi::format_skip_control_chars);
  return std::move(text).str();
}

}  // namespace wherein
