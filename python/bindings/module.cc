#include <libheif/heif.h>

#include "bindings.h"
#include "cli/run.h"
#include "watcher.h"

// Declared here because vips.h is slow to compile.
extern "C" int vips_init(const char* program);

NB_MODULE(_core, module) {
  using namespace wherein;
  using namespace wherein::python;
  // Libraries and results may outlive the interpreter's last collection, which is no leak worth reporting.
  nb::set_leak_warnings(false);
  BindErrors();
  BindLibrary(module);
  BindSearch(module);
  BindPhotos(module);

  module.def("load_codecs", [] {
    if (heif_init(nullptr).code != heif_error_Ok || vips_init("wherein") != 0) Fail("the picture codecs did not load");
  });
  module.def("run_command_line", [](const std::vector<Path>& arguments) {
    return Unlocked([&] { return RunCommandLine({arguments.begin(), arguments.end()}); });
  });
}
