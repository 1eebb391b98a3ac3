"""What the benchmarks share: running the program, and growing a library without running the networks."""

import os
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

PROGRAM = Path(os.environ.get("WHEREIN_PROGRAM", Path(__file__).resolve().parent.parent / "build/release/bin/wherein"))


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    output: str


def run(library: Path, *arguments: str | Path) -> Run:
    """Time one whole command."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as remarks:
        started = time.perf_counter()
        process = subprocess.Popen([PROGRAM, *arguments, "--library", library], stdout=output, stderr=remarks)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        remarks.seek(0)
        if process.returncode:
            raise SystemExit(f"wherein {' '.join(map(str, arguments))} failed:\n{remarks.read()}")
        return Run(seconds, 1024 * usage.ru_maxrss, output.read())


def repeat_library(source: Path, target: Path, photos: int, folder: Path) -> list[tuple[Path, Path]]:
    """Make a library whose photos repeat the source's under new hashes, perceived and not aligned.

    Returns each new path, which lies in `folder` and does not exist, with the file that it repeats.
    """
    with tempfile.TemporaryDirectory() as nothing:
        run(target, "index", nothing)
    with closing(sqlite3.connect(target / "library.db")) as database, database:
        database.execute("ATTACH ? AS source", (str(source / "library.db"),))
        database.execute("DELETE FROM folders")
        database.execute("INSERT INTO embeddings SELECT * FROM source.embeddings")
        originals = database.execute(
            "SELECT path, width, height, version, data, stamp, listed, metadata FROM source.files "
            "JOIN source.photos ON id = photo JOIN source.perceptions USING (hash) ORDER BY path"
        ).fetchall()
        paths = []
        for number in range(photos):
            copy, original = divmod(number, len(originals))
            path, width, height, version, data, stamp, listed, metadata = originals[original]
            picture, new_path = os.urandom(16), folder / str(copy) / Path(path).name
            photo = database.execute(
                "INSERT INTO photos VALUES (NULL, ?, NULL, ?, ?, 1, NULL)", (picture, width, height)
            )
            database.execute(
                "INSERT INTO files VALUES (?, ?, ?, 1, 1, 0, ?, ?, x'', '')",
                (str(new_path), photo.lastrowid, stamp, listed, metadata),
            )
            database.execute("INSERT INTO perceptions VALUES (?, ?, ?)", (picture, version, data))
            paths.append((new_path, Path(path)))
    return paths
