"""Run clang-tidy on the given sources, or on all, skipping each that has passed as it now stands."""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "release"
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "wherein-tidy"
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


@cache
def includes(source: Path) -> list[Path]:
    names = INCLUDE.findall(source.read_text())
    return [path for name in names for base in (ROOT / "src", ROOT, source.parent) if (path := base / name).is_file()]


def fingerprint(source: Path, version: bytes) -> str:
    reached, waiting = {source}, [source]
    while waiting:
        new = set(includes(waiting.pop())) - reached
        reached |= new
        waiting += new
    contents = [path.read_bytes() for path in (ROOT / ".clang-tidy", source, *sorted(reached))]
    return hashlib.sha256(b"\0".join([version, *contents])).hexdigest()


def check(source: Path, version: bytes) -> bool:
    stamp = PASSED / fingerprint(source, version)
    if stamp.exists():
        return True
    # The environment's gcc looks in its include folder unasked.
    flags = ["-Qunused-arguments", f"-idirafter{sys.prefix}/include"]
    command = ["clang-tidy", "--quiet", "-p", str(BUILD), *(f"--extra-arg={flag}" for flag in flags), str(source)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        print(result.stdout, result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    compiled = {Path(entry["file"]) for entry in json.loads((BUILD / "compile_commands.json").read_text())}
    wanted = [Path(argument).resolve() for argument in sys.argv[1:]] or [ROOT]
    # The build also compiles generated files, and nanobind's own from the environment.
    ours = [s for s in compiled if not s.is_relative_to(BUILD) and not s.is_relative_to(sys.prefix)]
    sources = sorted(s for s in ours if any(map(s.is_relative_to, wanted)))
    version = subprocess.check_output(["clang-tidy", "--version"]).split(b"Host CPU")[0]
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda source: check(source, version), sources))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
