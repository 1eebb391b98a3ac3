"""Living with an archive: changes, moves, unplugged drives and shards."""

import os
import shutil
import sqlite3
from pathlib import Path

import pytest
from conftest import Wherein
from PIL import Image, PngImagePlugin


def xmp(*keywords):
    items = "".join(f"<rdf:li>{keyword}</rdf:li>" for keyword in keywords)
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<dc:subject><rdf:Bag>{items}</rdf:Bag></dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>"
    )


def index(wherein, *arguments):
    return wherein.json("index", *arguments)[0]


def status(wherein):
    return wherein.json("status")[0]


def words(wherein, photo, source):
    return {item["word"] for item in wherein.json("show", photo)[0]["objects"] if item["source"] == source}


@pytest.fixture
def archive(indexed, photos, tmp_path):
    """A folder that may be changed. The library knows its pictures already, so no network runs."""
    folder = shutil.copytree(photos, tmp_path / "archive")
    with sqlite3.connect(indexed.library / "library.db") as database:
        for table in ("files", "folders"):
            database.execute(f"UPDATE {table} SET path = replace(path, ?, ?)", (str(photos), str(folder)))
        database.execute("INSERT OR REPLACE INTO stale SELECT id, 0 FROM photos")
    database.close()
    assert index(indexed, folder)["perceived"] == 0
    return folder


def test_an_unchanged_folder_needs_no_work(indexed, photos):
    report = index(indexed, photos)
    assert (report["found"], report["changed"], report["recognised"], report["refreshed"]) == (5, 0, 0, 0)
    assert indexed.names("cat") == ["chelsea.png"], "a keyword table holds until another replaces it"


def test_a_moved_and_retagged_photo_keeps_its_perception_corrections_and_keywords(indexed, archive):
    indexed("correct", archive / "chelsea.png", "--box", "100,50,400,280", "--word", "tabby")
    moved = archive / "pets" / "kitty.png"
    moved.parent.mkdir()
    info = PngImagePlugin.PngInfo()
    info.add_itxt("XML:com.adobe.xmp", xmp("1987"))
    original = (archive / "chelsea.png").read_bytes()
    with moved.open("wb") as file:
        end_of_header = 33
        file.write(original[:end_of_header])
        PngImagePlugin.putchunk(file, *info.chunks[0][:2])
        file.write(original[end_of_header:])
    (archive / "chelsea.png").unlink()

    report = index(indexed, archive)
    assert (report["perceived"], report["recognised"], report["missing"]) == (0, 1, 0)
    assert words(indexed, moved, "corrected") == {"tabby"}
    assert indexed.names("1987") == indexed.names("cat") == ["kitty.png"]
    assert (status(indexed)["photos"], status(indexed)["files"]) == (5, 5)


def test_a_sidecar_edit_is_seen(indexed, archive):
    (archive / "rocket.xmp").write_text(xmp("Florida"))
    assert index(indexed, archive)["changed"] == 1
    assert indexed.names("Florida") == ["rocket.jpg"]


def test_copies_are_one_photo(indexed, archive):
    shutil.copy(archive / "chelsea.png", archive / "copy.png")
    assert index(indexed, archive)["perceived"] == 0
    assert (status(indexed)["photos"], status(indexed)["files"]) == (5, 6)
    assert indexed.names("cat") == ["chelsea.png"]
    (archive / "chelsea.png").unlink()
    index(indexed, archive)
    assert indexed.names("cat") == ["copy.png"]


def test_swapping_two_names_swaps_no_correction(indexed, archive):
    indexed("correct", archive / "chelsea.png", "--box", "100,50,400,280", "--word", "tabby")
    for old, new in (("chelsea.png", "swap"), ("coffee.png", "chelsea.png"), ("swap", "coffee.png")):
        (archive / old).rename(archive / new)
    assert index(indexed, archive)["perceived"] == 0
    assert words(indexed, archive / "coffee.png", "corrected") == {"tabby"}
    assert words(indexed, archive / "chelsea.png", "corrected") == set()


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_an_unplugged_drive_is_offline_until_pruned_by_name(indexed, archive, mount_point_stays):
    archive.rename(archive.with_name("elsewhere"))
    if mount_point_stays:
        archive.mkdir()
    index(indexed, archive)
    indexed("prune", "--yes")
    assert status(indexed)["offline"] == [{"path": str(archive), "files": 5}]
    assert indexed.names("cat") == ["chelsea.png"]
    indexed("prune", archive, "--yes")
    assert (status(indexed)["photos"], indexed.names("cat")) == (0, [])


def test_prune_says_what_it_will_forget_and_waits_to_be_told(indexed, archive):
    (archive / "chelsea.png").unlink()
    assert index(indexed, archive)["missing"] == 1
    assert indexed("prune", input="").stdout.splitlines() == [str(archive / "chelsea.png")]
    assert indexed.names("cat") == ["chelsea.png"]
    indexed("prune", "--yes")
    assert (status(indexed)["photos"], indexed.names("cat")) == (4, [])


def test_bad_files_are_listed_with_reasons_and_the_run_goes_on(indexed, archive):
    (archive / "empty.jpg").touch()
    (archive / "notes.png").write_text("not a picture")
    (archive / "loop").symlink_to(archive)
    odd = archive / os.fsdecode(b"caf\xe9 \x1b[31m.png")
    (archive / "coffee.png").rename(odd)
    report = index(indexed, archive)
    assert [Path(file["path"]).name for file in report["skipped"]] == ["empty.jpg", "notes.png"]
    assert all(file["reason"] for file in report["skipped"])
    assert status(indexed)["skipped"] == report["skipped"]
    assert indexed.names("cup") == [odd.name]


def test_a_mistyped_folder_is_an_error(wherein, tmp_path):
    assert "no folder" in wherein("index", tmp_path / "missing", status=1).stderr


def test_keywords_are_searchable_before_their_photos_are_perceived(wherein, photos):
    table = photos.parent / "keywords.csv"
    report = index(wherein, photos, "--keywords", table, "--first", "cats", "--sample", "1", "--exclude", "ROCKET.*")
    assert (report["found"], report["perceived"], report["waiting"]) == (4, 1, 3)
    assert words(wherein, photos / "chelsea.png", "keyword") == {"cat"}
    assert wherein.names("spoon") == ["coffee.png"]


def test_labels_imported_before_their_photo_join_it(wherein, photos, tmp_path):
    (tmp_path / "boxes.csv").write_text("file,label,xmin,ymin,xmax,ymax\nchelsea.png,eye,140,85,205,145\n")
    wherein("import", "--format", "csv", tmp_path / "boxes.csv")
    index(wherein, photos / "chelsea.png")
    boxes = [
        item["box"] for item in wherein.json("show", photos / "chelsea.png")[0]["objects"] if item["word"] == "eye"
    ]
    assert boxes == [pytest.approx([140, 85, 205, 145], abs=0.1)]
    assert status(wherein)["photos"] == 1


def test_an_edited_picture_is_perceived_again(indexed, archive):
    Image.open(archive / "chelsea.png").transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(archive / "chelsea.png")
    assert index(indexed, archive)["perceived"] == 1
    assert (status(indexed)["photos"], indexed.names("cat")) == (5, ["chelsea.png"])
    assert indexed.json("prune")[0]["photos"] == 1


def test_merged_shards_equal_one_run_and_merging_twice_changes_nothing(indexed_once, wherein, photos, tmp_path):
    shards = [Wherein(tmp_path / f"shard{number}") for number in range(2)]
    table = photos.parent / "keywords.csv"
    found = [index(shard, photos, "--keywords", table, "--shard", f"{i}/2")["found"] for i, shard in enumerate(shards)]
    assert sum(found) == 5
    folders = [shard.library for shard in reversed(shards)]
    assert wherein.json("merge", *folders)[0]["perceptions"] == 5
    assert wherein.json("merge", *folders) == [{"files": 0, "perceptions": 0, "refreshed": 0}]
    for photo in photos.iterdir():
        assert wherein.json("show", photo)[0]["objects"] == Wherein(indexed_once).json("show", photo)[0]["objects"]
