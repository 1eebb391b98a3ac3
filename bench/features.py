"""Time every feature through the command line, HTTP and Python, on a library and on one ten times as large.

Run it with `pixi run bench PHOTOS --keywords FILE`. Growth over 10 is faster than the input's.
"""

import argparse
import csv
import http.client
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from harness import PROGRAM, Run, run
from PIL import Image

import wherein

EXPORTS = ["png", "coco", "yolo", "yolo-seg", "voc", "crops", "csv", "xmp"]
IMPORTS = {"png": ".", "coco": "annotations.json", "yolo": ".", "voc": ".", "csv": "boxes.csv"}
UNKNOWN_WORD = "wheelbarrow"
LARGE_PHOTOS = 8
MANY_KEYWORDS = 50

Timings = dict[str, float]


@dataclass
class Subject:
    """A library, with a photo and some queries that suit it."""

    library: Path
    photo: str
    photo_id: int
    word: str
    query: str

    @staticmethod
    def of(library: Path) -> Subject:
        words = [json.loads(line) for line in run(library, "words", "--json").output.splitlines()]
        first, second = (word["word"] for word in sorted(words, key=lambda word: -word["located"])[:2])
        hit = json.loads(run(library, "search", first, "--limit", "1", "--json").output)
        return Subject(library, hit["path"], hit["id"], first, f"{first} left of {second}")


def median_seconds(action: Callable[[], object], times: int = 5) -> float:
    """After one call that is not timed, which loads whatever the action keeps."""
    action()
    seconds = []
    for _ in range(times):
        started = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def time_commands(subject: Subject, scratch: Path) -> Timings:
    quick: dict[str, list[str | Path]] = {
        "status": ["status"],
        "search (a cold start)": ["search", subject.query],
        "search, nobody's keyword": ["search", UNKNOWN_WORD],
        "search --like": ["search", "--like", subject.photo],
        "search --ranking paper": ["search", subject.query, "--ranking", "paper"],
        "search --sheet": ["search", subject.query, "--sheet", scratch / "sheet.jpg"],
        "rare": ["rare"],
        "words": ["words"],
        "show --out": ["show", subject.photo, "--out", scratch / "show.png"],
    }
    timings = {name: median_seconds(partial(run, subject.library, *command), 3) for name, command in quick.items()}
    timings["index --realign"] = run(subject.library, "index", "--realign").seconds
    timings["correct"] = run(subject.library, "correct", subject.photo, "--object", "1", "--reject").seconds
    for form in EXPORTS:
        out = scratch / "export"
        options = ["--format", form, "--out", str(out), "--keep-incomplete"]
        timings[f"export {form}"] = run(subject.library, "export", *options).seconds
        if form in IMPORTS:
            timings[f"import {form}"] = run(
                scratch / "imported", "import", "--format", form, out / IMPORTS[form]
            ).seconds
            shutil.rmtree(scratch / "imported")
        shutil.rmtree(out)
    return timings


@contextmanager
def served(library: Path) -> Iterator[Callable[..., Any]]:
    command = [str(PROGRAM), "serve", "--port", "0", "--json", "--library", str(library)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout is not None
        connection = http.client.HTTPConnection(urlsplit(json.loads(server.stdout.readline())["url"]).netloc)

        def ask(path: str, body: object = None) -> bytes:
            text = None if body is None else json.dumps(body)
            connection.request("POST" if text else "GET", path, text, {"Content-Type": "application/json"})
            response = connection.getresponse()
            answer = response.read()
            if response.status >= 300:
                raise SystemExit(f"{path}: {answer!r}")
            return answer

        try:
            yield ask
        finally:
            server.terminate()


def time_http(subject: Subject) -> Timings:
    photo = f"/api/photos/{subject.photo_id}"
    paths = {
        "search": f"/api/search?q={quote(subject.query)}",
        "search, nobody's keyword": f"/api/search?q={UNKNOWN_WORD}",
        "completions": f"/api/completions?q={quote(subject.word[:2])}",
        "rare": "/api/rare",
        "words": "/api/words",
        "review": f"/api/review?word={quote(subject.word)}",
        "status": "/api/status",
        "photo": photo,
        "thumbnail": f"{photo}/thumbnail",
    }
    with served(subject.library) as ask:
        timings = {name: median_seconds(partial(ask, path)) for name, path in paths.items()}
        timings["example"] = median_seconds(partial(ask, "/api/layout", {"photo": subject.photo_id, "marks": []}))
        correction = {"photo": subject.photo_id, "box": [10, 10, 90, 90], "word": subject.word}
        timings["correct"] = median_seconds(partial(ask, "/api/corrections", correction), 1)
    return {f"HTTP {name}": seconds for name, seconds in timings.items()}


def time_python(subject: Subject) -> Timings:
    library = wherein.Library(subject.library)
    actions: dict[str, Callable[[], object]] = {
        "search": lambda: library.search(subject.query),
        "search to pandas": lambda: library.search(subject.query).to_pandas(),
        "search_like": lambda: library.search_like(subject.photo),
        "rare": library.rare,
        "words": library.words,
        "mask": lambda: library.photo(subject.photo).mask(subject.word),
        "correct": lambda: library.correct(subject.photo, subject.word, [20, 20, 80, 80]),
    }
    return {f"Python {name}": median_seconds(action, 3) for name, action in actions.items()}


def time_hard_photos(photos: list[Path], words: list[str], scratch: Path) -> Timings:
    """Seconds a photo of the whole `index` command."""
    timings = {}
    for suffix in (".jpg", ".heic"):
        folder = scratch / f"large{suffix}"
        folder.mkdir()
        for number, photo in enumerate(photos[:LARGE_PHOTOS]):
            jpeg = scratch / "large.jpg" / f"{number}.jpg"
            if suffix == ".jpg":
                Image.open(photo).convert("RGB").resize((6000, 4000), Image.Resampling.BICUBIC).save(jpeg, quality=92)
            else:
                subprocess.run(
                    ["vips", "heifsave", jpeg, folder / f"{number}.heic", "--effort", "0", "--bitdepth", "8"],
                    check=True,
                )
        timings[f"24-megapixel {suffix}"] = run(scratch / f"library{suffix}", "index", folder).seconds / LARGE_PHOTOS
    table = scratch / "many.csv"
    with table.open("w", newline="") as file:
        rows = [(photo, ";".join((2 * words)[i % len(words) :][:MANY_KEYWORDS])) for i, photo in enumerate(photos)]
        csv.writer(file).writerows([("file", "keywords"), *rows])
    shutil.copytree(scratch / "small", scratch / "many")
    run(scratch / "many", "index", *photos, "--keywords", table)
    timings[f"{MANY_KEYWORDS} keywords, aligning again"] = run(scratch / "many", "index", "--realign").seconds / len(
        photos
    )
    return timings


def grow(photos: list[Path], times: int, scratch: Path) -> Run:
    """Index each photo of the small library so many times over, each time cropped into a new picture."""
    small = wherein.Library(scratch / "small")
    rows = [("file", "keywords")]
    for photo in photos:
        keywords = ";".join(small.photo(photo).to_dict()["keywords"])
        with Image.open(photo) as image:
            for copy in range(times):
                path = scratch / "photos" / str(copy) / photo.name
                path.parent.mkdir(parents=True, exist_ok=True)
                image.crop((copy, copy, image.width, image.height)).save(path, quality=90)
                rows.append((str(path), keywords))
    with (scratch / "grown.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return run(scratch / "large", "index", scratch / "photos", "--keywords", scratch / "grown.csv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of JPEGs")
    parser.add_argument("--keywords", type=Path, required=True)
    parser.add_argument("--scale", type=int, default=10)
    parser.add_argument("--no-hard-photos", action="store_true", help="encoding the HEICs takes minutes")
    arguments = parser.parse_args()
    photos = sorted(arguments.photos.resolve().rglob("*.jpg"))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        indexed = run(scratch / "small", "index", arguments.photos, "--keywords", arguments.keywords)
        if not arguments.no_hard_photos:
            words = [word["word"] for word in wherein.Library(scratch / "small").words()]
            for name, seconds in time_hard_photos(photos, words, scratch).items():
                print(f"index, {name}: {1000 * seconds:.1f} ms a photo", flush=True)
        grown = grow(photos, arguments.scale, scratch)
        subjects = [Subject.of(scratch / name) for name in ("small", "large")]
        small, large = (
            {"index": made.seconds} | time_commands(subject, scratch) | time_http(subject) | time_python(subject)
            for made, subject in zip((indexed, grown), subjects, strict=True)
        )
    print(f"index, peak memory: {indexed.peak_bytes / 1e6:.0f} MB and {grown.peak_bytes / 1e6:.0f} MB")
    print(f"\n| ms | {len(photos):,} photos | {arguments.scale * len(photos):,} photos | growth |")
    print("| --- | --: | --: | --: |")
    for name, seconds in small.items():
        print(f"| {name} | {1000 * seconds:,.1f} | {1000 * large[name]:,.1f} | {large[name] / seconds:.1f} |")


if __name__ == "__main__":
    main()
