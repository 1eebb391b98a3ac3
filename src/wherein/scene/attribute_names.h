#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wherein {

// Every attribute that DescribeObjects can give: colours, "large" and "small", materials, and the shapes and parts of
// Farhadi et al. 2009. A part is "with" and a noun ("with wheel"); the others are one adjective each.
std::span<const std::string> AttributeNames();

inline bool IsPart(std::string_view attribute) { return attribute.starts_with("with "); }

// The one of AttributeNames() that some words mean: "Gray" is "grey", "big" is "large", "wood" is "wooden", and
// "winged" and "with wings" are "with wing".
std::optional<std::string> AttributeNamed(std::string_view adjective);

// The 64 of Farhadi et al., in their order.
std::span<const std::string_view> LearnedAttributeNames();

// What things are made of. Most are among the learned attributes too.
std::span<const std::string_view> MaterialNames();

}  // namespace wherein
