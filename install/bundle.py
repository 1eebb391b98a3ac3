"""Puts the extension module into a wheel's package, with every library that it loads except the system's C library.

    bundle.py MODULE ENVIRONMENT OPENVINO PACKAGE

auditwheel would leave out what is loaded by name (libvips' modules, libheif's plugins, OpenVINO's CPU plugin), and
the C++ runtime, which on most systems is too old.
"""

import json
import re
import shutil
import struct
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

# The process may hold other copies of these libraries, for NumPy or Pillow, and the loader tells them apart by name.
NAME_SUFFIX = "-wherein"

# From the 64-bit ELF format.
DYNAMIC_SYMBOLS, SYMBOL_SIZE = 11, 24
WEAK_BINDING, UNIQUE_BINDING = 2, 10


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def plugins(environment: Path, openvino: Path) -> dict[Path, Path]:
    """The files that are looked for by name, each with its place under the bundle's lib folder."""
    lib = environment / "lib"
    codecs = [*lib.glob("vips-modules-*/vips-heif.so"), *lib.glob("vips-modules-*/vips-jxl.so")]
    found = {path: path.relative_to(lib) for path in (*codecs, *lib.glob("libheif/*.so"))}
    for pattern in ("libopenvino_intel_cpu_plugin.so", "libopenvino_ir_frontend.so.*"):
        found |= {path: Path(path.name) for path in (openvino / "libs").glob(pattern)}
    return found


def needed_libraries(files: Iterable[Path], folders: tuple[Path, ...]) -> dict[str, Path]:
    """By name. The first file's choice wins, as it does in the loader, so there is one TBB."""
    libraries: dict[str, Path] = {}
    for file in files:
        for name, path in re.findall(r"(\S+) => (not found|/.*(?= \())", run("ldd", file)):
            if path == "not found":
                raise SystemExit(f"{file} needs {name}, which is missing")
            if any(Path(path).resolve().is_relative_to(folder.resolve()) for folder in folders):
                libraries.setdefault(name, Path(path))
    return libraries


def renamed(name: str) -> str:
    return name.replace(".so", f"{NAME_SUFFIX}.so", 1)


def with_own_cxx_runtime(elf: bytes) -> bytearray:
    """Keeps our C++ runtime apart from the system's, which NumPy and PyTorch load: sharing half of each crashes.

    Symbols of another version do not bind to each other, but the loader joins "unique" ones by name alone.
    """
    result = bytearray(elf.replace(b"\0GLIBCXX_3", b"\0WHEREIN_3").replace(b"\0CXXABI_", b"\0WHRABI_"))
    (sections_start,) = struct.unpack_from("<Q", result, 0x28)
    section_size, section_count = struct.unpack_from("<HH", result, 0x3A)
    for section in range(section_count):
        kind, start, size = struct.unpack_from("<4xI16xQQ", result, sections_start + section * section_size)
        if kind != DYNAMIC_SYMBOLS:
            continue
        for info in range(start + 4, start + size, SYMBOL_SIZE):
            if result[info] >> 4 == UNIQUE_BINDING:
                result[info] = WEAK_BINDING << 4 | result[info] & 0xF
    return result


def relocate(source: Path, target: Path, lib: Path, libraries: dict[str, Path], environment: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    run("strip", "--strip-debug", "-o", target, source)
    target.chmod(0o755)
    names = {path.resolve(): name for name, path in libraries.items()}
    changes = []
    for needed in run("patchelf", "--print-needed", target).splitlines():
        # A few libraries name what they need by its whole path.
        name = names.get(Path(needed).resolve(), needed) if "/" in needed else needed
        if name in libraries:
            changes += ["--replace-needed", needed, renamed(name)]
    run("patchelf", *changes, "--set-soname", target.name, target)
    run("patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{lib.relative_to(target.parent, walk_up=True)}", target)
    # Paths compiled into conda's libraries would lead back to the environment. As slashes, they lead to the system's
    # own files: /etc/fonts.
    prefix = bytes(environment)
    target.write_bytes(with_own_cxx_runtime(target.read_bytes().replace(prefix, b"/" * len(prefix))))


def list_packages(environment: Path, files: Iterable[Path]) -> str:
    """The conda packages that the files came from, with their licences."""
    ours = {path.resolve() for path in files}
    lines = []
    for record in sorted((environment / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        if any(environment.resolve() / file in ours for file in package["files"] if ".so" in file):
            lines.append(f"{package['name']} {package['version']}: {package.get('license', 'see its source')}\n")
    return "".join(lines)


def main(module: Path, environment: Path, openvino: Path, package: Path) -> None:
    lib = package / "bundle" / "lib"
    places = {module: package / module.name}
    places |= {source: lib / place for source, place in plugins(environment, openvino).items()}
    libraries = needed_libraries(places, (environment, openvino))
    places |= {source: lib / renamed(name) for name, source in libraries.items()}
    for source, target in places.items():
        relocate(source, target, lib, libraries, environment)
    shutil.copy(Path(__file__).parent.parent / "NOTICE", lib.parent)
    (lib.parent / "CONTENTS").write_text(list_packages(environment, places))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
