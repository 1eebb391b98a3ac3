"""Exports, read back by the tools that users feed them to."""

import csv
import shutil
import warnings
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageOps
from pycocotools.coco import COCO

with warnings.catch_warnings(action="ignore"):
    import supervision as sv

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")

ODD_WORDS = ["=1+1", "../x", "<b>", 'a "b", c: d']


def export(wherein, out, format, *options):
    [report] = wherein.json("export", "--format", format, "--out", out, *options)
    return report


def import_boxes(wherein, table, rows):
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([["file", "label", "xmin", "ymin", "xmax", "ymax", "width", "height"], *rows])
    wherein("import", "--format", "csv", table)


def load_yolo(out):
    """Every split's (stem, detections), and the classes."""
    sets = [
        sv.DetectionDataset.from_yolo(str(images), str(out / "labels" / images.name), str(out / "data.yaml"))
        for images in (out / "images").iterdir()
    ]
    return {Path(path).stem: found for one in sets for path, _, found in one}, sets[0].classes


def test_every_format_holds_the_objects_that_show_lists(indexed, photos, tmp_path):
    for format in ["png", "coco", "yolo", "yolo-seg", "voc"]:
        assert export(indexed, tmp_path / format, format, "--keep-incomplete")["photos"] == 5
    coco = COCO(tmp_path / "coco/annotations.json")
    classes = (tmp_path / "png/classes.txt").read_text().splitlines()
    loaded = sv.DetectionDataset.from_coco(str(tmp_path / "coco/images"), str(tmp_path / "coco/annotations.json"))
    from_coco = {Path(path).stem: found for path, _, found in loaded}
    voc = sv.DetectionDataset.from_pascal_voc(str(tmp_path / "voc/JPEGImages"), str(tmp_path / "voc/Annotations"))
    from_voc = {Path(path).stem: found for path, _, found in voc}
    boxes, yolo_classes = load_yolo(tmp_path / "yolo")
    polygons, _ = load_yolo(tmp_path / "yolo-seg")

    for image in coco.imgs.values():
        stem = Path(image["file_name"]).stem
        [shown] = indexed.json("show", photos / image["file_name"])
        objects = [item for item in shown["objects"] if item["source"] == "keyword"]
        words = [item["word"] for item in objects]
        annotations = coco.imgToAnns[image["id"]]
        assert words
        assert [coco.cats[item["category_id"]]["name"] for item in annotations] == words
        assert [yolo_classes[i] for i in boxes[stem].class_id] == words
        assert [voc.classes[i] for i in from_voc[stem].class_id] == words
        assert not any(item["iscrowd"] for item in annotations)
        for found in (from_coco[stem], from_voc[stem], boxes[stem]):
            np.testing.assert_allclose(found.xyxy, [item["box"] for item in objects], atol=2)
        np.testing.assert_allclose(from_voc[stem].xyxy, from_coco[stem].xyxy, atol=0.01)

        masks = np.array([coco.annToMask(item) for item in annotations], bool)
        np.testing.assert_array_equal(from_coco[stem].mask, masks)
        painted = np.full(masks[0].shape, 255)
        for word, mask, polygon in zip(words, masks, polygons[stem].mask, strict=True):
            painted[mask] = classes.index(word)
            # Filling a polygon in whole pixels may add or lose those on its border and its cuts.
            border = np.count_nonzero(np.diff(mask, axis=0)) + np.count_nonzero(np.diff(mask, axis=1))
            assert np.count_nonzero(mask ^ polygon) <= 1.5 * border
        np.testing.assert_array_equal(Image.open(tmp_path / f"png/{stem}.png"), painted)
        np.testing.assert_array_equal(Image.open(tmp_path / f"voc/SegmentationClass/{stem}.png"), (painted + 1) % 256)


def test_classes_fix_ids_and_negatives_stay(indexed, tmp_path):
    (tmp_path / "classes.txt").write_text("giraffe\nanimal\n")
    report = export(indexed, tmp_path / "out", "yolo", "--classes", tmp_path / "classes.txt")
    found, classes = load_yolo(tmp_path / "out")
    assert classes == ["giraffe", "animal"]
    assert set(found["chelsea"].class_id) == {1}
    assert len(found["coffee"]) == 0
    assert report["split"] == {"train": 4, "val": 1}
    assert export(indexed, tmp_path / "cups", "crops", "--query", "cup", "--word", "cup")["photos"] == 1
    assert [path.name for path in (tmp_path / "cups").glob("[!.]*")] == ["cup"]


def test_a_keyword_that_was_not_located_teaches_no_background(indexed, photos, tmp_path):
    (tmp_path / "keywords.csv").write_text("file,keywords\nrocket.jpg,rocket;sky;cat\n")
    indexed("index", photos, "--keywords", tmp_path / "keywords.csv")
    [left_out] = export(indexed, tmp_path / "coco", "coco", "--word", "cat")["left_out"]
    assert Path(left_out["path"]).name == "rocket.jpg"
    assert not (tmp_path / "coco/images/rocket.jpg").exists()

    export(indexed, tmp_path / "png", "png", "--word", "cat", "--ignore-below", "0.01")
    assert set(np.unique(Image.open(tmp_path / "png/rocket.png"))) == {255}
    assert 1 in np.unique(Image.open(tmp_path / "png/coffee.png"))


def test_odd_words_and_names_stay_text(wherein, tmp_path):
    names = ["../up.jpg", "a.jpg", "A.png", "sub/a.jpg"]
    import_boxes(
        wherein, tmp_path / "in.csv", [[n, w, 1, 2, 30, 40, 50, 60] for n, w in zip(names, ODD_WORDS, strict=True)]
    )
    out = tmp_path / "exports"
    for format in ["png", "coco", "yolo", "voc", "csv"]:
        export(wherein, out / format, format)
        again = type(wherein)(tmp_path / f"from-{format}")
        again("import", "--format", format, out / format / ("boxes.csv" if format == "csv" else ""))
        report = export(again, tmp_path / f"again-{format}", "csv")
        assert (report["photos"], sorted(report["classes"])) == (4, sorted(ODD_WORDS)), format
        rows = list(csv.DictReader((tmp_path / f"again-{format}/boxes.csv").open()))
        assert "'=1+1" in [row["label"] for row in rows]
        assert [float(row["xmin"]) / float(row["width"]) for row in rows] == pytest.approx([1 / 50] * 4), format
    assert len(list(out.iterdir())) == 5
    assert len(list((out / "png").rglob("*.png"))) == 4


def test_masks_are_16_bit_past_255_words(wherein, tmp_path):
    import_boxes(wherein, tmp_path / "in.csv", [["a.jpg", f"w{i:03}", i, 0, i + 1, 5, 301, 5] for i in range(300)])
    export(wherein, tmp_path / "out", "png")
    assert np.array(Image.open(tmp_path / "out/a.png"))[0].tolist() == [*range(300), 65535]


def test_an_export_replaces_only_its_own_files(wherein, tmp_path):
    import_boxes(wherein, tmp_path / "in.csv", [["a.jpg", "cow", 1, 2, 30, 40, 50, 60]])
    export(wherein, tmp_path / "out", "png")
    export(wherein, tmp_path / "out", "png")
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs/a.png").write_text("precious")
    assert "a.png" in wherein("export", "--format", "png", "--out", tmp_path / "theirs", status=1).stderr
    assert [path.read_text() for path in (tmp_path / "theirs").iterdir()] == ["precious"]


def test_a_photo_on_its_side_and_its_near_duplicate(indexed, photos, tmp_path):
    folder = tmp_path / "more"
    folder.mkdir()
    exif = Image.Exif()
    exif[0x0112] = 6
    cat = Image.open(photos / "chelsea.png")
    cat.crop((20, 10, 440, 290)).transpose(Image.Transpose.ROTATE_90).save(folder / "turned.jpg", exif=exif)
    indexed("index", folder)
    # Drawn on the photo as it is stored, which is 280 by 420.
    import_boxes(indexed, tmp_path / "in.csv", [["turned.jpg", "<b>", 0, 0, 100, 40, 280, 420]])
    [shown] = indexed.json("show", "turned.jpg")
    assert [item["box"] for item in shown["objects"] if item["word"] == "<b>"] == [[380, 0, 420, 100]]

    for seed in "0123":
        export(indexed, tmp_path / "set", "yolo", "--split", "1,1", "--seed", seed, "--keep-incomplete")
        [image] = (tmp_path / "set/images").glob("*/turned.jpg")
        assert (image.parent / "chelsea.png").exists()
    assert Image.open(image).size == ImageOps.exif_transpose(Image.open(image)).size == (420, 280)

    export(indexed, tmp_path / "xmp", "xmp", "--word", "<b>")
    [sidecar] = (tmp_path / "xmp").rglob("turned.jpg.xmp")
    area = {side: float(ElementTree.parse(sidecar).findtext(f".//{{*}}Area/{{*}}{side}")) for side in "xywh"}
    assert area == pytest.approx({"x": 50 / 280, "y": 20 / 420, "w": 100 / 280, "h": 40 / 420}, abs=1e-5)
    shutil.copy(sidecar, folder)
    indexed("index", folder)
    [shown] = indexed.json("show", "turned.jpg")
    assert {tuple(item["box"]) for item in shown["objects"] if item["word"] == "<b>"} == {(380, 0, 420, 100)}
