"""The examples that need nothing but the package. install/tests runs the one for FiftyOne."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import supervision

import wherein as package

EXAMPLES = Path(__file__).parent.parent / "examples"


def run_example(name, *arguments):
    environment = os.environ | {"PYTHONPATH": str(Path(package.__file__).parent.parent)}
    result = subprocess.run(
        [sys.executable, EXAMPLES / name, *arguments], capture_output=True, text=True, env=environment
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_tags_to_yolo(indexed, photos, tmp_path):
    out = tmp_path / "yolo"
    run_example(
        "tags_to_yolo.py", photos, out, "--keywords", photos.parent / "keywords.csv", "--library", indexed.library
    )
    found = set()
    for split in ("train", "val"):
        folders = (out / "images" / split, out / "labels" / split, out / "data.yaml")
        dataset = supervision.DetectionDataset.from_yolo(*map(str, folders))
        found |= {dataset.classes[number] for _, _, detections in dataset for number in detections.class_id}
    assert "cat" in found
    assert "sky" not in dataset.classes


def test_mine_layout(tmp_path):
    rows = ["file,label,xmin,ymin,xmax,ymax,width,height"]
    for name, (person, car) in {"left.jpg": (10, 300), "right.jpg": (300, 10)}.items():
        rows += [
            f"{name},person,{person},50,{person + 60},250,500,300",
            f"{name},car,{car},150,{car + 180},250,500,300",
        ]
    (tmp_path / "boxes.csv").write_text("\n".join(rows))
    output = run_example("mine_layout.py", tmp_path / "boxes.csv", "person left of car", tmp_path / "found.csv")
    assert output.startswith("1 of 2 photos")
    found = csv.DictReader((tmp_path / "found.csv").read_text().splitlines())
    assert [(row["path"], row["word"], float(row["x0"])) for row in found] == [
        ("left.jpg", "person", 10),
        ("left.jpg", "car", 300),
    ]
