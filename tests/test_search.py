"""Search through the command line: imported boxes for exact answers, and real photos for words nobody tagged."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

HEADER = "file,label,xmin,ymin,xmax,ymax,width,height\n"
BOXES = """\
farm/left.jpg,cow,10,100,110,200,400,300
farm/left.jpg,tree,250,20,390,280,400,300
farm/right.jpg,cow,290,100,390,200,400,300
farm/right.jpg,tree,10,20,150,280,400,300
farm/right.jpg,person,180,100,220,250,400,300
town/dogs.jpg,dog,20,200,100,280,300,400
town/dogs.jpg,dog,150,200,250,280,300,400
town/dogs.jpg,sofa,0,240,300,390,300,400
"""


@pytest.fixture
def boxes(wherein, tmp_path):
    (tmp_path / "boxes.csv").write_text(HEADER + BOXES)
    wherein("import", "--format", "csv", tmp_path / "boxes.csv")
    return wherein


def test_full_matches_come_first_with_their_boxes(boxes):
    first, second = boxes.json("search", "a cow to the left of a tree")
    assert (first["path"], first["partial"], second["partial"]) == ("farm/left.jpg", False, True)
    assert first["score"] > 0.5 > second["score"]
    assert [(match["word"], match["box"]) for match in first["matches"]] == [
        ("cow", pytest.approx([10, 100, 110, 200], abs=0.02)),
        ("tree", pytest.approx([250, 20, 390, 280], abs=0.02)),
    ]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("cow, no people", ["left.jpg"]),
        ("two dogs on a sofa", ["dogs.jpg"]),
        ("animal, vertical", ["dogs.jpg"]),
        ("animal in folder town", ["dogs.jpg"]),
        ("giraffe", []),
    ],
)
def test_queries(boxes, query, names):
    assert boxes.names(query) == names


def test_a_typo_is_pointed_at(boxes):
    remarks = boxes("search", "cow left of a tere", status=2).stderr
    assert 'Did you mean "tree"?' in remarks
    assert "  cow left of a tere\n                ^^^^" in remarks


def flip_bytes(library):
    for file in (library / "search").iterdir():
        file.write_bytes(bytes(byte ^ 1 for byte in file.read_bytes()))


def cut_short(library):
    for file in (library / "search").iterdir():
        file.write_bytes(file.read_bytes()[:100])


def remove_files(library):
    for file in (library / "search").iterdir():
        file.unlink()


def spoil_manifest(library):
    with closing(sqlite3.connect(library / "library.db")) as database, database:
        database.execute("UPDATE state SET value = x'00' WHERE key = 'search/manifest'")


def remove_manifest(library):
    with closing(sqlite3.connect(library / "library.db")) as database, database:
        database.execute("DELETE FROM state WHERE key = 'search/manifest'")


@pytest.mark.parametrize("damage", [flip_bytes, cut_short, remove_files, spoil_manifest, remove_manifest])
@pytest.mark.parametrize("then_import", [False, True])
def test_a_damaged_index_is_made_again(boxes, tmp_path, damage, then_import):
    before = boxes.json("search", "cow left of tree")
    damage(boxes.library)
    if then_import:
        (tmp_path / "more.csv").write_text(HEADER + "kite.jpg,kite,1,1,9,9,10,10\n")
        boxes("import", "--format", "csv", tmp_path / "more.csv")
    assert boxes.json("search", "cow left of tree") == before
    assert "damaged" not in boxes("search", "cow").stderr


def test_known_words_load_no_network(indexed, tmp_path):
    result = indexed("search", "cup above table, no cat", "--weights", tmp_path / "no weights here")
    assert Path(result.stdout.splitlines()[0]).name == "coffee.png"


def test_words_that_are_nobodys_keyword(indexed):
    assert indexed.names("saucer")[0] == "coffee.png"
    assert indexed.names("giraffe") == []
    result = indexed("search", "space launch")
    assert Path(result.stdout.splitlines()[0]).name == "rocket.jpg"
    assert "whole photo" in result.stderr
