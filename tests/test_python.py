"""The Python package, against the command line where both do the same."""

import io
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import wherein as package
from wherein import Detections, Library, align


@pytest.fixture
def library(indexed):
    return Library(indexed.library)


def test_hits_are_the_command_lines(library, indexed):
    results = library.search("cup")
    assert [hit.to_dict() for hit in results] == indexed.json("search", "cup")
    hit = results[0]
    as_json = hit.to_dict()
    assert (hit.path, hit.score, hit.width) == (as_json["path"], as_json["score"], as_json["width"])
    assert [(m.word, list(m.box)) for m in hit.matches] == [(m["word"], m["box"]) for m in as_json["matches"]]
    assert Path(hit.path).name == "coffee.png"


def test_results_make_a_frame_and_draw_themselves(library):
    results = library.search("cat")
    frame = results.to_pandas()
    assert list(frame.word) == ["cat"]
    assert tuple(frame.loc[0, ["x0", "y0", "x1", "y1"]]) == results[0].matches[0].box
    assert Image.open(io.BytesIO(results._repr_jpeg_())).size == results.draw().shape[1::-1]

    nothing = library.search("giraffe")
    assert list(nothing.to_pandas().columns) == list(frame.columns)
    assert nothing._repr_jpeg_() is None


def test_masks_are_those_of_the_png_export(library, tmp_path):
    photo = library.photo("coffee.png")
    assert photo.keywords["cup"] == "located"
    assert list(photo.to_pandas().word) == [found.word for found in photo.objects]
    library.export(tmp_path / "masks", "png")
    classes = (tmp_path / "masks/classes.txt").read_text().splitlines()
    exported = np.asarray(Image.open(tmp_path / "masks/coffee.png")) == classes.index("cup")
    mask = photo.mask("Cup")
    assert mask.dtype == bool
    assert (mask & exported).sum() / (mask | exported).sum() > 0.97


def test_align_takes_files_pillow_images_and_arrays(photos):
    image = Image.open(photos / "chelsea.png")
    masks = []
    for picture in (photos / "chelsea.png", image, np.asfortranarray(image)):
        photo = align(picture, "cat; 1987")
        assert photo.keywords == {"cat": "located", "1987": "invisible"}
        masks.append(photo.mask("cat"))
    assert masks[0].shape == (image.height, image.width)
    assert masks[0].mean() > 0.4
    assert all((mask == masks[0]).mean() > 0.95 for mask in masks)
    assert photo.draw().ndim == 3
    with pytest.raises(package.UsageError, match="uint8"):
        align(np.zeros((3, 32, 32), np.float32), "cat")


def test_a_detection_places_a_word_that_no_network_knows(photos):
    cup = [170, 15, 415, 300]
    photo = align(photos / "coffee.png", ["zq7", "table"], detections=Detections([cup], "zq7", [0.95]))
    mask = photo.mask("zq7")
    assert mask[cup[1] : cup[3], cup[0] : cup[2]].sum() > 0.8 * mask.sum() > 0


def test_detections_as_objects_keep_their_masks_and_are_replaced(library, photos):
    mask = np.zeros((1, 400, 600), bool)
    mask[0, 10:50, 20:90] = True
    found = {photos / "coffee.png": Detections(np.array([[20, 10, 90, 50]]), ["crumb"], masks=mask)}
    assert library.add_detections(found, "mine", as_objects=True)["with_files"] == 1
    assert (library.photo(library.search("crumb")[0]).mask("crumb") == mask[0]).all()
    assert library.add_detections({photos / "coffee.png": Detections([], [])}, "mine", as_objects=True)["replaced"] == 1
    assert not library.photo("coffee.png").mask("crumb").any()


@pytest.mark.parametrize(
    "arguments",
    [([1, 2, 3, 4], "a"), ([[1, 2, 3, 4]], [7]), ([[1, 2, 3, 4]], "a", [1, 1]), ([[1, 2, 3, 4]], "a", [1], [[1]])],
)
def test_detections_that_do_not_agree_are_refused(arguments):
    with pytest.raises(package.UsageError):
        Detections(*arguments)


def test_corrections_words_and_examples(library, photos):
    correction = library.correct("coffee.png", "espresso", [230, 95, 340, 190])
    assert [Path(hit.path).name for hit in library.search("espresso")][:1] == ["coffee.png"]
    library.undo(correction["id"])
    assert "espresso" not in [found.word for found in library.photo("coffee.png").objects]
    library.set_word("cat", kind="invisible")
    assert next(entry for entry in library.words() if entry["word"] == "cat")["kind"] == "invisible"
    assert (
        Path(library.search_like(photos / "coffee.png", np.array([[170, 15, 415, 300]]), "cup")[0].path).stem
        == "coffee"
    )


def test_errors_are_pythons(library, tmp_path):
    with pytest.raises(package.QueryError) as caught:
        library.search("cup left of spooon")
    assert pickle.loads(pickle.dumps(caught.value)).suggestion == "cup left of spoon"
    with pytest.raises(LookupError, match=r"nowhere\.jpg"):
        library.photo("nowhere.jpg")
    with pytest.raises(ValueError, match="tiff"):
        library.export(tmp_path / "out", "tiff")
    with pytest.raises(ValueError, match="limit"):
        library.search("cat", -1)
    with pytest.raises(package.Error, match="no library"):
        Library(tmp_path / "missing", create=False)
    assert pickle.loads(pickle.dumps(library)).status() == library.status()


def test_index_reports_progress_releases_the_gil_and_keeps_odd_names(photos, tmp_path):
    odd = tmp_path / "photos" / os.fsdecode(b"caf\xe9.png")
    odd.parent.mkdir()
    shutil.copy(photos / "chelsea.png", odd)
    plain = shutil.copy(photos / "coffee.png", odd.parent)
    library, stages, finished = Library(tmp_path / "library"), [], threading.Event()
    ticks = set()

    def tick():
        while not finished.wait(0.005):
            ticks.add(stages[-1] if stages else None)

    ticker = threading.Thread(target=tick)
    ticker.start()
    report = library.index(odd.parent, {plain: ["cup", "a, b"]}, progress=lambda stage, *_: stages.append(stage))
    finished.set()
    ticker.join()
    assert report["perceived"] == 2
    assert "Perceiving" in ticks
    assert "a, b" in library.photo(plain).keywords
    assert Path(library.search("cat")[0].path) == odd


def test_ctrl_c_and_a_failing_callback_stop_indexing(photos, tmp_path):
    library = Library(tmp_path / "library")

    def interrupt(stage, *_):
        if stage == "Perceiving" and not signal_soon.ident:
            signal_soon.start()

    # A shell starts its background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # A little later, so that it arrives while C++ is running.
    signal_soon = threading.Timer(0.01, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        library.index(photos, threads=1, progress=interrupt)
    assert library.status()["waiting"] > 0
    with pytest.raises(ZeroDivisionError):
        library.index(photos, progress=lambda *_: 1 / 0)
    assert library.status()["waiting"] > 0


def test_the_package_has_the_command(indexed):
    environment = os.environ | {"PYTHONPATH": str(Path(package.__file__).parent.parent)}
    command = [sys.executable, "-m", "wherein", "search", "--library", indexed.library]
    result = subprocess.run([*command, "cat", "--json"], capture_output=True, text=True, env=environment, check=True)
    assert [json.loads(line) for line in result.stdout.splitlines()] == indexed.json("search", "cat")
    assert subprocess.run([*command, "--no-such-option"], capture_output=True, env=environment).returncode == 2
