"""Time the upkeep of a large archive: checking an unchanged tree, one huge folder, and merging shards.

PHOTOS gives real perceptions. At the default size the scratch folder needs 16 GB.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from harness import repeat_library, run
from PIL import Image

SHARDS = 4


def make_tree(root: Path, files: int, per_folder: int) -> None:
    """Small JPEGs of a few pictures: a file's size does not matter until it is opened."""
    root.mkdir()
    for number in range(files):
        path = root / str(number // per_folder) / f"IMG_{number:06}.jpg"
        if number % per_folder == 0:
            path.parent.mkdir()
        if number < 20:
            Image.new("RGB", (64, 48), (12 * number, 90, 160)).save(path)
        else:
            shutil.copyfile(root / "0" / f"IMG_{number % 20:06}.jpg", path)


def time_tree(scratch: Path, files: int, per_folder: int) -> None:
    tree, library = scratch / "tree", scratch / "tree-library"
    make_tree(tree, files, per_folder)
    first = run(library, "index", tree).seconds
    again = min(run(library, "index", tree).seconds for _ in range(3))
    print(
        f"{files:,} files, {per_folder:,} a folder: first read {1e6 * first / files:.0f} us a file; "
        f"unchanged {again:.2f} s, {1e6 * again / files:.1f} us a file",
        flush=True,
    )
    shutil.rmtree(tree)
    shutil.rmtree(library)


def time_merge(scratch: Path, source: Path, photos: int) -> None:
    shards = [scratch / f"shard-{number}" for number in range(SHARDS)]
    for shard in shards:
        repeat_library(source, shard, photos // SHARDS, scratch / "photos" / shard.name)
    for attempt in ("merge", "merge again"):
        merged = run(scratch / "whole", "merge", *shards, "--no-align", "--json")
        print(
            f"{attempt}, {photos:,} photos: {merged.seconds:.1f} s, {merged.peak_bytes / 1e6:.0f} MB, {merged.output}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--keywords", type=Path, required=True)
    parser.add_argument("--files", type=int, default=200_000)
    parser.add_argument("--only", choices=["tree", "merge"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if arguments.only != "merge":
            time_tree(scratch, arguments.files, 500)
            time_tree(scratch, arguments.files // 2, arguments.files // 2)
        if arguments.only != "tree":
            run(scratch / "source", "index", arguments.photos, "--keywords", arguments.keywords)
            status = json.loads(run(scratch / "source", "status", "--json").output)
            print(f"library: {status['bytes'] / status['photos'] / 1000:.1f} KB a photo, of {status['photos']} photos")
            time_merge(scratch, scratch / "source", arguments.files)


if __name__ == "__main__":
    main()
