"""Whatever stops `index`, the library opens and the same command finishes the work."""

import fcntl
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from conftest import KEYWORDS, Wherein
from PIL import Image

CROPS = 10


@pytest.fixture(scope="module")
def crops(photos, tmp_path_factory):
    folder = tmp_path_factory.mktemp("crops") / "photos"
    folder.mkdir()
    rows = ["file,keywords"]
    for number, (name, words) in zip(range(CROPS), list(KEYWORDS.items()) * CROPS, strict=False):
        Image.open(photos / name).crop((5 * number, 0, 400, 300)).save(folder / f"{number}.jpg")
        rows.append(f"{number}.jpg,{words.split(';')[0]}")
    (folder.parent / "keywords.csv").write_text("\n".join(rows))
    return ["index", folder, "--keywords", folder.parent / "keywords.csv"]


@pytest.fixture(scope="module")
def undisturbed(crops, indexed_once):
    """The finished library's contents, and how long it took to make with the networks' caches warm."""
    wherein = Wherein(crops[1].parent / "library")
    started = time.monotonic()
    wherein(*crops)
    return time.monotonic() - started, contents(wherein, crops)


def contents(wherein, crops):
    scenes = [wherein.json("show", photo)[0]["objects"] for photo in sorted(crops[1].iterdir())]
    return scenes, sorted(wherein.names("cat"))


def assert_sound(wherein):
    if not (wherein.library / "library.db").exists():
        return
    wherein("status")
    assert set(wherein.names("cat")) <= {"2.jpg", "7.jpg"}
    with closing(sqlite3.connect(wherein.library / "library.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def assert_finishes(wherein, crops, expected):
    wherein(*crops)
    assert sorted(wherein.names("cat")) == expected[1]
    wherein("index", "--realign")
    assert contents(wherein, crops) == expected


def interrupt(command, after, how):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            process.wait(after)
        except subprocess.TimeoutExpired:
            process.send_signal(how)
    return process.returncode


@pytest.mark.parametrize("seed", range(3))
def test_killed_at_random_moments(wherein, crops, undisturbed, seed):
    seconds, expected = undisturbed
    chance = random.Random(seed)
    # Early moments are cheap to reach, and hold most of the kinds of write.
    for moment in sorted(seconds * chance.random() ** 3 for _ in range(10)):
        interrupt(wherein.command(*crops), moment, chance.choice([signal.SIGKILL] * 3 + [signal.SIGINT]))
        assert_sound(wherein)
    assert_finishes(wherein, crops, expected)


def test_killed_while_aligning(indexed):
    expected = indexed.json("search", "cup")
    started = time.monotonic()
    indexed("index", "--realign")
    seconds = time.monotonic() - started
    chance = random.Random(0)
    for _ in range(20):
        interrupt(indexed.command("index", "--realign"), seconds * chance.random(), signal.SIGKILL)
        assert indexed.json("search", "cup") == expected


def test_disk_full_at_random_sizes(wherein, crops, undisturbed):
    chance = random.Random(0)
    failures = 0
    for limit in sorted(int(500_000 * chance.random() ** 2) for _ in range(10)):
        result = subprocess.run(
            wherein.command(*crops),
            preexec_fn=lambda limit=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0 or (result.returncode == 1 and "cannot write" in result.stderr), result.stderr
        failures += result.returncode
        assert_sound(wherein)
    assert failures > 0
    assert_finishes(wherein, crops, undisturbed[1])


def test_a_second_index_is_refused_while_search_and_correction_work(indexed, photos):
    with (indexed.library / "index.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "already running" in indexed("index", photos, status=1).stderr
        assert indexed.json("status")[0]["indexing"]
        indexed("correct", photos / "chelsea.png", "--box", "100,50,400,280", "--word", "tabby")
        assert indexed.names("tabby") == ["chelsea.png"]


@pytest.mark.parametrize("damage", ["removed", "cut", "overwritten"])
def test_damaged_derived_files_are_rebuilt(indexed, damage):
    expected = indexed.json("search", "cup")
    derived = [file for file in indexed.library.rglob("*") if file.is_file() and not file.name.startswith("library.db")]
    assert any(file.stat().st_size for file in derived)
    for file in derived:
        size = file.stat().st_size
        if damage == "removed":
            file.unlink()
        else:
            file.write_bytes(
                file.read_bytes()[: size // 2] + (b"\xa5" * (size - size // 2) if damage != "cut" else b"")
            )
    assert indexed.json("search", "cup") == expected


def test_a_damaged_perception_is_made_again(indexed, photos):
    with closing(sqlite3.connect(indexed.library / "library.db")) as database, database:
        database.execute("UPDATE perceptions SET data = substr(data, 1, 999) WHERE rowid = 1")
    assert "damaged" in indexed("index", "--realign").stderr
    assert indexed.json("index", photos)[0]["perceived"] == 1


def test_a_library_from_a_newer_release_is_refused_untouched(indexed):
    with closing(sqlite3.connect(indexed.library / "library.db")) as database:
        database.execute("PRAGMA user_version = 999")
    before = shutil.copy(indexed.library / "library.db", indexed.library.parent / "before.db")
    assert "upgrade wherein" in indexed("search", "cat", status=1).stderr
    assert (indexed.library / "library.db").read_bytes() == before.read_bytes()
