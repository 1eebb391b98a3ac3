"""Mines a data set's boxes for a layout. The photos themselves are not needed.

python mine_layout.py boxes.csv "person left of car, no bicycle" found.csv
"""

import argparse
import tempfile

import wherein

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("labels")
parser.add_argument("query")
parser.add_argument("out", help="a CSV file, with a row for each matched box")
parser.add_argument("--format", default="csv", choices=["csv", "coco", "voc", "yolo"])
arguments = parser.parse_args()

with tempfile.TemporaryDirectory() as folder:
    library = wherein.Library(folder)
    imported = library.import_labels(arguments.labels, arguments.format)
    results = library.search(arguments.query, limit=None, partial=False)
    results.to_pandas().to_csv(arguments.out, index=False)

    print(f"{len(results)} of {imported['photos']} photos show: {results.query}")
    for rare in library.rare(limit=5):
        print(f"rare: {rare['layout']} ({rare['count']} of {rare['of']}), as in {rare['path']}")
