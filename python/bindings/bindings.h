#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "wherein/base/grid.h"
#include "wherein/base/ids.h"
#include "wherein/library/json.h"
#include "wherein/library/library.h"

// The private module wherein._core, which _core.pyi describes. Names, defaults and help are in the Python beside it.
namespace wherein::python {

namespace nb = nanobind;

// x0, y0, x1, y1
using PixelBox = std::array<float, 4>;

inline Box ToBox(const PixelBox& box) { return {box[0], box[1], box[2], box[3]}; }

// Bytes that are not UTF-8 come out as os.fsdecode gives them, so that any file name can be opened.
nb::object ToPython(std::string_view text);
nb::object ToPython(const Json& json);
nb::object ToArray(Image image);
nb::object ToArray(Grid<std::uint8_t> cells);

void BindErrors();
void BindLibrary(nb::module_& module);
void BindSearch(nb::module_& module);
void BindPhotos(nb::module_& module);

}  // namespace wherein::python

// A photo's id is a plain int in Python.
template <>
struct nanobind::detail::type_caster<wherein::PhotoId> {
  NB_TYPE_CASTER(wherein::PhotoId, const_name("int"))

  bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
    make_caster<std::uint32_t> number;
    if (!number.from_python(source, flags, cleanup)) return false;
    value = wherein::PhotoId{number.value};
    return true;
  }
  static handle from_cpp(wherein::PhotoId id, rv_policy, cleanup_list*) noexcept {
    return PyLong_FromUnsignedLong(static_cast<std::uint32_t>(id));
  }
};
