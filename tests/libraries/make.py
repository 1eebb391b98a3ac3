"""Keep a small library of the present format: `python tests/libraries/make.py tests/libraries/format-N`.

Its two pictures are scikit-image's chelsea.png and coffee.png (CC0). A released format's folder is never made again.
"""

import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from conftest import SAMPLES, Wherein

NAMES = ["chelsea.png", "coffee.png"]


def fill(wherein, folder):
    for name in NAMES:
        shutil.copy(SAMPLES / name, folder)
    rows = "chelsea.png,animal|cat;1987,A cat,1987-06-21,4\ncoffee.png,cup;spoon,,,\n"
    (folder / "keywords.csv").write_text("file,keywords,caption,date,rating\n" + rows)
    (folder / "boxes.csv").write_text(
        "file,label,xmin,ymin,xmax,ymax,width,height\nfield.jpg,cow,10,20,60,80,100,100\n"
    )
    wherein("index", folder, "--keywords", folder / "keywords.csv")
    wherein("import", "--format", "csv", folder / "boxes.csv")
    wherein("correct", folder / "chelsea.png", "--box", "140,85,205,145", "--word", "eye")
    wherein("words", "cup", "--same-as", "mug")


def main(out):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "photos"
        folder.mkdir()
        wherein = Wherein(Path(scratch) / "library")
        fill(wherein, folder)
        with closing(sqlite3.connect(wherein.library / "library.db", isolation_level=None)) as database:
            for table in ("files", "folders"):
                database.execute(f"UPDATE {table} SET path = replace(path, ?, '/photos')", (str(folder),))
            # Imported labels name the file that they came from. Another name of the same length keeps their encoding.
            origin = str(folder).encode()
            for photo, labels in database.execute("SELECT id, labels FROM photos WHERE labels NOT NULL").fetchall():
                renamed = labels.replace(origin, b"/photos".ljust(len(origin), b"_"))
                database.execute("UPDATE photos SET labels = ? WHERE id = ?", (renamed, photo))
            database.execute("VACUUM")
        out.mkdir()
        shutil.copy(wherein.library / "library.db", out)
        shown = {name: wherein.json("show", name)[0]["objects"] for name in [*NAMES, "field.jpg"]}
        objects = {
            name: [[item["word"], item["source"], item["box"]] for item in items] for name, items in shown.items()
        }
        (out / "objects.json").write_text(json.dumps(objects) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
