"""A library of every released format opens whole."""

import json
import shutil
from pathlib import Path

import pytest

KEPT = sorted((Path(__file__).parent / "libraries").glob("format-*"))


def test_the_present_format_is_kept(indexed):
    assert f"format-{indexed.json('status')[0]['format']}" in [folder.name for folder in KEPT]


@pytest.mark.parametrize("kept", KEPT, ids=lambda folder: folder.name)
def test_a_kept_library_opens_whole(wherein, kept):
    shutil.copytree(kept, wherein.library)
    for name, objects in json.loads((kept / "objects.json").read_text()).items():
        shown = wherein.json("show", name)[0]["objects"]
        assert [[item["word"], item["source"], item["box"]] for item in shown] == objects

    # The photos are offline, so this works from the stored perceptions alone.
    wherein("index", "--realign")
    cat = wherein.json("show", "chelsea.png")[0]
    assert (cat["caption"], cat["taken"], cat["rating"], cat["perceived"]) == ("A cat", "1987-06-21", 4, True)
    assert wherein.names("cat, 1987") == wherein.names("eye") == ["chelsea.png"]
    assert wherein.names("mug") == ["coffee.png"]
    assert wherein.names("cow") == ["field.jpg"]
    assert [correction["word"] for correction in wherein.json("correct", "--list")] == ["eye"]
    assert "mug" in [word["setting"]["same_as"] for word in wherein.json("words", "cup")]
