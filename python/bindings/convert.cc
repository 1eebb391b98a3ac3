#include <nlohmann/json.hpp>

#include "bindings.h"
#include "wherein/search/query.h"

namespace wherein::python {
namespace {

// The array takes over the grid's memory.
template <typename Value, typename Cell>
nb::object Adopt(Grid<Cell> grid, std::initializer_list<std::size_t> shape) {
  auto* kept = new Grid<Cell>(std::move(grid));
  const nb::capsule owner(kept, [](void* pointer) noexcept { delete static_cast<Grid<Cell>*>(pointer); });
  return nb::cast(nb::ndarray<nb::numpy, Value>(kept->cells().data(), shape, owner));
}

template <typename... Details>
void Raise(const char* kind, const std::exception& error, Details... details) {
  const nb::object type = nb::module_::import_("wherein.errors").attr(kind);
  PyErr_SetObject(type.ptr(), type(ToPython(std::string_view(error.what())), details...).ptr());
}

}  // namespace

nb::object ToPython(std::string_view text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), text.size(), "surrogateescape"));
}

nb::object ToPython(const Json& json) {
  if (json.is_string()) return ToPython(std::string_view(json.get_ref<const std::string&>()));
  if (json.is_boolean()) return nb::bool_(json.get<bool>());
  if (json.is_number_integer()) return nb::int_(json.get<std::int64_t>());
  if (json.is_number()) return nb::float_(json.get<double>());
  if (json.is_array()) {
    nb::list list;
    for (const Json& item : json) list.append(ToPython(item));
    return list;
  }
  if (!json.is_object()) return nb::none();
  nb::dict dict;
  for (const auto& [key, value] : json.items()) dict[ToPython(std::string_view(key))] = ToPython(value);
  return dict;
}

nb::object ToArray(Image image) {
  const std::size_t height = image.height();
  const std::size_t width = image.width();
  return Adopt<std::uint8_t>(std::move(image), {height, width, 3});
}

nb::object ToArray(Grid<std::uint8_t> cells) {
  const std::size_t height = cells.height();
  const std::size_t width = cells.width();
  return Adopt<bool>(std::move(cells), {height, width});
}

void BindErrors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const QueryError& error) {
      Raise("QueryError", error, error.suggestion);
    } catch (const UsageError& error) {
      Raise("UsageError", error);
    } catch (const NotFoundError& error) {
      Raise("NotFoundError", error);
    } catch (const Error& error) {
      Raise("Error", error);
    } catch (const std::filesystem::filesystem_error& error) {
      Raise("Error", error);
    }
  });
}

}  // namespace wherein::python
