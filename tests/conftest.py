"""Runs the built program as a user would, on public-domain photos from scikit-image."""

import importlib.util
import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

PROGRAM = Path(os.environ.get("WHEREIN_PROGRAM", Path(__file__).parent.parent / "build/release/bin/wherein"))
SAMPLES = Path(importlib.util.find_spec("skimage").origin).parent / "data"
KEYWORDS = {
    "astronaut.png": "person;flag;helmet",
    "camera.png": "man;camera;tripod;sky;grass",
    "chelsea.png": "cat",
    "coffee.png": "cup;spoon;table",
    "rocket.jpg": "rocket;sky;tower",
}


@dataclass
class Wherein:
    """The command line, on one library."""

    library: Path

    def command(self, *arguments):
        return [str(PROGRAM), *map(os.fspath, arguments), "--library", str(self.library)]

    def __call__(self, *arguments, status=0, **options):
        result = subprocess.run(
            self.command(*arguments), capture_output=True, text=True, errors="surrogateescape", **options
        )
        assert result.returncode == status, result.stderr
        return result

    def json(self, *arguments):
        return [json.loads(line) for line in self(*arguments, "--json").stdout.splitlines()]

    def names(self, query):
        """The file names that a search returns, best first."""
        return [Path(line).name for line in self("search", query).stdout.splitlines()]


@pytest.fixture
def wherein(tmp_path):
    """With a library that does not exist yet."""
    return Wherein(tmp_path / "library")


@pytest.fixture(scope="session")
def photos(tmp_path_factory):
    """A folder of five photos, with keywords.csv beside it. Shared, so leave it as it is."""
    folder = tmp_path_factory.mktemp("samples") / "photos"
    folder.mkdir()
    for name in KEYWORDS:
        shutil.copy(SAMPLES / name, folder)
    rows = "".join(f"{name},{words}\n" for name, words in KEYWORDS.items())
    (folder.parent / "keywords.csv").write_text("file,keywords\n" + rows)
    return folder


@pytest.fixture(scope="session")
def indexed_once(photos):
    wherein = Wherein(photos.parent / "library")
    wherein("index", photos, "--keywords", photos.parent / "keywords.csv")
    return wherein.library


@pytest.fixture
def indexed(indexed_once, wherein):
    """With its own copy of the library of `photos`."""
    shutil.copytree(indexed_once, wherein.library)
    return wherein
