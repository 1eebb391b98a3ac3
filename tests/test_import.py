"""Labels in every format, mostly without their photos."""

import json

import numpy as np
import pytest
from PIL import Image
from pycocotools import mask as coco_mask

WIDTH, HEIGHT = 200, 100
BOXES = [("cow", [10, 20, 60, 80]), ("tree", [120, 5, 190, 95])]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def as_csv(folder):
    rows = "".join(f"a.jpg,{word},{','.join(map(str, box))},{WIDTH},{HEIGHT}\n" for word, box in BOXES)
    return write(folder / "boxes.csv", "file,label,xmin,ymin,xmax,ymax,width,height\n" + rows)


def coco_set():
    return {
        "images": [{"id": 7, "file_name": "a.jpg", "width": WIDTH, "height": HEIGHT}],
        "categories": [{"id": 21, "name": "cow"}, {"id": 40, "name": "tree"}],
        "annotations": [
            {"id": category, "image_id": 7, "category_id": category, "bbox": [x0, y0, x1 - x0, y1 - y0]}
            for category, (_, (x0, y0, x1, y1)) in zip([21, 40], BOXES, strict=True)
        ],
    }


def as_coco(folder):
    return write(folder / "coco.json", json.dumps(coco_set()))


def as_voc(folder):
    objects = "".join(
        f"<object><name>{word}</name><bndbox><xmin>{x0}</xmin><ymin>{y0}</ymin><xmax>{x1}</xmax><ymax>{y1}</ymax>"
        "</bndbox></object>"
        for word, (x0, y0, x1, y1) in BOXES
    )
    size = f"<size><width>{WIDTH}</width><height>{HEIGHT}</height></size>"
    write(folder / "Annotations/a.xml", f"<annotation><filename>old name.jpg</filename>{size}{objects}</annotation>")
    return folder


def as_yolo(folder):
    lines = [
        f"{i} {(x0 + x1) / 2 / WIDTH} {(y0 + y1) / 2 / HEIGHT} {(x1 - x0) / WIDTH} {(y1 - y0) / HEIGHT}\n"
        for i, (_, (x0, y0, x1, y1)) in enumerate(BOXES)
    ]
    write(folder / "labels/train/a.txt", "".join(lines))
    (folder / "images/train").mkdir(parents=True)
    Image.new("RGB", (WIDTH, HEIGHT)).save(folder / "images/train/a.jpg")
    return write(folder / "data.yaml", "train: images/train\nnames: [cow, tree]\n")


def as_png(folder):
    write(folder / "classes.txt", "background\ncow\ntree\n")
    values = np.zeros((HEIGHT, WIDTH), np.uint8)
    for value, (_, (x0, y0, x1, y1)) in enumerate(BOXES, start=1):
        values[y0:y1, x0:x1] = value
    Image.fromarray(values).save(folder / "a.png")
    return folder


def boxes_of(wherein, name):
    [shown] = wherein.json("show", name)
    return [(item["word"], item["box"]) for item in shown["objects"] if item["source"] == "imported"]


@pytest.mark.parametrize(
    ("format", "make", "name"),
    [
        ("csv", as_csv, "a.jpg"),
        ("coco", as_coco, "a.jpg"),
        ("voc", as_voc, "a.jpg"),
        ("yolo", as_yolo, "a.jpg"),
        ("png", as_png, "a"),
    ],
)
def test_every_format_gives_the_same_boxes(wherein, tmp_path, format, make, name):
    wherein("import", "--format", format, make(tmp_path / "set"))
    assert boxes_of(wherein, name) == BOXES
    assert wherein.names("cow left of a tree") == [name]


def test_importing_again_replaces_and_a_bad_file_changes_nothing(wherein, tmp_path):
    header = "file,label,xmin,ymin,xmax,ymax\n"
    table = write(tmp_path / "boxes.csv", header + "a.jpg,cow,1,2,30,40\nb.jpg,cow,1,2,30,40\n")
    wherein("import", "--format", "csv", table)
    write(table, header + "a.jpg,horse,5,6,70,80\n")
    assert wherein.json("import", "--format", "csv", table)[0]["replaced"] == 2
    write(table, header + "a.jpg,dog,1,2,30,40\na.jpg,dog,1,2,thirty,40\n")
    assert "line 3" in wherein("import", "--format", "csv", table, status=1).stderr
    assert boxes_of(wherein, "a.jpg") == [("horse", [5, 6, 70, 80])]
    wherein("show", "b.jpg", status=1)


def test_photos_of_one_name_and_two_shapes_stay_apart(wherein, tmp_path):
    wherein("import", "--format", "csv", as_csv(tmp_path))
    other = write(tmp_path / "other/b.csv", "file,label,xmin,ymin,xmax,ymax,width,height\na.jpg,dog,1,2,3,4,50,90\n")
    wherein("import", "--format", "csv", other)
    assert boxes_of(wherein, "a.jpg") == BOXES
    assert len(wherein.names("dog")) == 1


def test_coco_masks_results_and_ids_survive_a_round_trip(wherein, tmp_path):
    ring = np.zeros((HEIGHT, WIDTH), np.uint8, order="F")
    ring[20:80, 10:60] = 1
    ring[40:60, 30:40] = 0
    rle = coco_mask.encode(ring)
    rle["counts"] = rle["counts"].decode()
    labelled = coco_set()
    labelled["annotations"][0] |= {"segmentation": rle, "attributes": {"colour": "brown", "occluded": False}}
    labelled["annotations"][1] |= {"segmentation": [[120, 5, 190, 5, 190, 95]]}
    wherein("import", "--format", "coco", write(tmp_path / "coco.json", json.dumps(labelled)))
    results = [{"image_id": 7, "category_id": 21, "bbox": [70, 10, 20, 20], "score": 0.25}]
    wherein("import", "--format", "coco", write(tmp_path / "results.json", json.dumps(results)))

    wherein("export", "--format", "coco", "--out", tmp_path / "out")
    cow, tree, found = json.loads((tmp_path / "out/annotations.json").read_text())["annotations"]
    assert [cow["category_id"], tree["category_id"], found["category_id"]] == [21, 40, 21]
    assert (cow["segmentation"], cow["attributes"]) == (rle, {"brown": True})
    triangle = coco_mask.frPyObjects(labelled["annotations"][1]["segmentation"], HEIGHT, WIDTH)
    assert coco_mask.iou([tree["segmentation"]], triangle, [0])[0, 0] > 0.98
    assert (found["bbox"], found["score"]) == ([70, 10, 20, 20], 0.25)


def test_labels_find_their_indexed_photos_and_detections_are_not_objects(indexed, tmp_path):
    table = write(tmp_path / "a.csv", "file,label,xmin,ymin,xmax,ymax,score\nCOFFEE.PNG,crema,200,80,380,200,0.9\n")
    assert indexed.json("import", "--format", "csv", table)[0]["with_files"] == 1
    assert boxes_of(indexed, "coffee.png") == [("crema", [200, 80, 380, 200])]
    indexed("import", "--format", "csv", table, "--detector")
    assert boxes_of(indexed, "coffee.png") == []

    (tmp_path / "scores/spoon").mkdir(parents=True)
    Image.new("L", (60, 40), 200).save(tmp_path / "scores/spoon/coffee.png")
    [report] = indexed.json("import", "--format", "scores", tmp_path / "scores")
    assert (report["with_files"], report["labels"]) == (1, 1)
