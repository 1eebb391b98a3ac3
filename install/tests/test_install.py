import json
import os
import sys
from pathlib import Path

import pytest
from conftest import CHECKOUT, HERE, NEWEST_PYTHON, PHOTOS, make_venv, run

USE_PACKAGE = """
import ctypes, json, sys
import numpy
ctypes.CDLL("libstdc++.so.6", ctypes.RTLD_GLOBAL)  # As PyTorch does.
import wherein

library = wherein.Library("library")
report = library.index(sys.argv[1], sys.argv[2])
hits = library.search("cat")
print(json.dumps({
    "perceived": report["perceived"],
    "hits": [hit.path for hit in hits],
    "cat": float(library.photo(hits[0]).mask("cat").mean()),
    "drawn": hits.draw().size,
    "loaded": sorted({line.split()[-1] for line in open("/proc/self/maps") if ".so" in line}),
}))
"""


def check_package(programs, photos, bare):
    found = json.loads(run(programs / "python", "-c", USE_PACKAGE, photos, photos.parent / "keywords.csv", **bare))
    assert found["perceived"] == len(PHOTOS)
    assert found["hits"] == [str(photos / "cat.heic")]
    assert found["cat"] > 0.3
    assert found["drawn"] > 0
    assert [path for path in found["loaded"] if Path(path).is_relative_to(sys.prefix)] == []
    assert len([path for path in found["loaded"] if "/libtbb" in path and "malloc" not in path]) == 1

    run(programs / "wherein", "index", photos / "coffee.jxl", "--library", "other", **bare)
    assert run(programs / "wherein", "search", "cup", "--library", "other", **bare) == f"{photos / 'coffee.jxl'}\n"


def test_wheel_on_the_newest_python(wheel, photos, bare, tmp_path):
    check_package(make_venv(tmp_path / "venv", wheel, python=NEWEST_PYTHON), photos, bare)


def test_pip_install_from_git(photos, bare, tmp_path):
    """It installs the last commit, not the files as they stand."""
    programs = make_venv(tmp_path / "venv")
    (tmp_path / "pip").mkdir()
    shared_cache = {"TMPDIR": str(tmp_path / "pip"), "CCACHE_BASEDIR": str(tmp_path), "CCACHE_NOHASHDIR": "1"}
    run(programs / "pip", "install", f"git+file://{CHECKOUT}", env=os.environ | shared_cache)
    check_package(programs, photos, bare)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", CHECKOUT / "build/release", "--prefix", folder)
    return folder


def test_installed_program(prefix, photos, bare):
    run(prefix / "bin/wherein", "index", photos, "--keywords", photos.parent / "keywords.csv", **bare)
    assert run(prefix / "bin/wherein", "search", "cat", **bare) == f"{photos / 'cat.heic'}\n"


def test_outside_program_finds_and_links_the_library(prefix, photos, bare, tmp_path):
    build = tmp_path / "build"
    run("cmake", "-GNinja", "-S", HERE / "outside_program", "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", build)
    hits = run(build / "index_and_search", "library", photos, photos.parent / "keywords.csv", "cat", **bare)
    assert hits == f"{photos / 'cat.heic'}\n"
