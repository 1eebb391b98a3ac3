"""The two segmenters, and the command that scores them."""

import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def disc(tmp_path):
    """Folders with a picture of a red disc on blue, and two people's segmentations of it."""
    y, x = np.mgrid[:240, :360]
    inside = np.hypot(x - 150, y - 110) < 70
    photos, truth = tmp_path / "photos", tmp_path / "truth"
    photos.mkdir()
    truth.mkdir()
    Image.fromarray(np.where(inside[..., None], [200, 40, 40], [40, 80, 200]).astype(np.uint8)).save(photos / "a_b.png")
    Image.fromarray(inside.astype(np.uint8)).save(truth / "a_b_1.png")
    Image.fromarray(inside.astype(np.uint8) * 9).save(truth / "a_b_2.png")
    return photos, truth


def test_both_segmenters_find_a_border_that_tiles_miss(wherein, disc):
    rows = {row["segmenter"]: row for row in wherein.json("evaluate", "segmentation", *disc)}
    for name in ("ward", "ncut"):
        assert rows[name]["ceiling"] > 0.99
        assert rows[name]["boundary_recall"] > 0.95
    assert rows["ward"]["covering"] != rows["ncut"]["covering"]
    assert rows["tiles"]["boundary_recall"] < 0.6
    assert not wherein.library.exists()


def test_truth_for_other_photos_is_refused(wherein, disc, photos):
    assert "STEM.png" in wherein("evaluate", "segmentation", photos, disc[1], status=1).stderr


def test_a_library_can_be_indexed_by_normalized_cuts(wherein, photos):
    wherein("index", photos / "chelsea.png", "--keywords", photos.parent / "keywords.csv", "--segmenter", "ncut")
    [photo] = wherein.json("show", photos / "chelsea.png")
    assert [found["word"] for found in photo["objects"] if found["source"] == "keyword"] == ["cat"]
