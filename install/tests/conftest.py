"""Installs wherein as a user would, outside the checkout and without pixi's environment: pixi run test-installed."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CHECKOUT = HERE.parent.parent
OUTSIDE = HERE / ".pixi/envs/default/bin"
NEWEST_PYTHON = HERE / ".pixi/envs/newest/bin/python"
SAMPLES = Path(importlib.util.find_spec("skimage").origin).parent / "data"
# A file of each codec that libvips or libheif loads by name.
PHOTOS = {
    "cat.heic": ("chelsea.png", "cat"),
    "coffee.jxl": ("coffee.png", "cup;spoon"),
    "astronaut.avif": ("astronaut.png", "person;flag"),
    "rocket.jpg": ("rocket.jpg", "rocket;sky;launch gantry"),
}


def run(*command, **options):
    result = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


@pytest.fixture(scope="session")
def photos(tmp_path_factory):
    """With keywords.csv beside it."""
    folder = tmp_path_factory.mktemp("samples") / "photos"
    folder.mkdir()
    for name, (sample, _) in PHOTOS.items():
        run("vips", "copy", SAMPLES / sample, folder / name)
    rows = "".join(f"{name},{words}\n" for name, (_, words) in PHOTOS.items())
    (folder.parent / "keywords.csv").write_text("file,keywords\n" + rows)
    return folder


@pytest.fixture
def bare(tmp_path):
    """Options for `run`: an empty home, and of this machine's settings only where the weights are."""
    home = tmp_path / "home"
    home.mkdir()
    cache = os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache"))
    kept = {
        name: os.environ[name] for name in ("WHEREIN_WEIGHTS", "HF_ENDPOINT", "SSL_CERT_FILE") if name in os.environ
    }
    return {"cwd": home, "env": {"PATH": "/usr/bin:/bin", "HOME": str(home), "XDG_CACHE_HOME": cache, **kept}}


@pytest.fixture(scope="session")
def loopback_only():
    """Goes before a command to give it a network of its own, so that its servers are out of everyone's reach."""
    command = ["unshare", "--map-root-user", "--net", sys.executable, HERE / "loopback.py"]
    if subprocess.run([*command, "true"], capture_output=True).returncode != 0:
        pytest.skip("this system does not let users make a network namespace")
    return command


def make_venv(folder, *requirements, python=OUTSIDE / "python"):
    run(python, "-m", "venv", folder)
    if requirements:
        run(folder / "bin/pip", "install", "--no-compile", "--only-binary", ":all:", *requirements)
    return folder / "bin"


@pytest.fixture(scope="session")
def wheel():
    return max((CHECKOUT / "dist").glob("wherein-*.whl"), key=lambda path: path.stat().st_mtime)
