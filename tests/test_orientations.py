"""One picture, stored in each of the eight ways that Exif allows, is seen as one picture."""

import numpy as np
import pytest
from conftest import KEYWORDS, SAMPLES
from PIL import ExifTags, Image

Turn = Image.Transpose
# How each orientation stores an upright picture.
STORED = {
    1: None,
    2: Turn.FLIP_LEFT_RIGHT,
    3: Turn.ROTATE_180,
    4: Turn.FLIP_TOP_BOTTOM,
    5: Turn.TRANSPOSE,
    6: Turn.ROTATE_90,
    7: Turn.TRANSVERSE,
    8: Turn.ROTATE_270,
}


def objects_in_each_orientation(wherein, folder, sample, suffix):
    folder.mkdir()
    upright = Image.open(SAMPLES / sample).convert("RGB")
    for orientation, turn in STORED.items():
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        stored = upright if turn is None else upright.transpose(turn)
        stored.save(folder / f"{orientation}{suffix}", exif=exif, quality=92)
    table = folder / "keywords.csv"
    table.write_text("file,keywords\n" + "".join(f"{number}{suffix},{KEYWORDS[sample]}\n" for number in STORED))
    wherein("index", folder, "--keywords", table)
    return [wherein.json("show", folder / f"{number}{suffix}")[0]["objects"] for number in STORED]


def test_the_same_pixels_give_the_same_objects(wherein, tmp_path):
    first, *others = objects_in_each_orientation(wherein, tmp_path / "turned", "coffee.png", ".png")
    assert len(first) >= 3
    for objects in others:
        assert [(found["word"], found["box"]) for found in objects] == [
            (found["word"], found["box"]) for found in first
        ]


@pytest.mark.parametrize(("sample", "share"), [("coffee.png", 0.97), ("rocket.jpg", 0.9)])
def test_keywords_get_the_same_pixels_though_each_jpeg_differs(wherein, tmp_path, sample, share):
    for objects in objects_in_each_orientation(wherein, tmp_path / "turned", sample, ".jpg"):
        assert {found["word"] for found in objects if found["source"] == "keyword"} == set(KEYWORDS[sample].split(";"))
    wherein("export", "--format", "png", "--out", tmp_path / "masks")
    first, *others = (np.asarray(Image.open(tmp_path / "masks" / f"{number}.png")) for number in STORED)
    for labels in others:
        assert (labels == first).mean() > share
