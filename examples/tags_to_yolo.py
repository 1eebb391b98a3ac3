"""Turns tagged photos into a data set that YOLO trains on, with a mask for each object.

python tags_to_yolo.py PHOTOS OUT --keywords keywords.csv
yolo segment train data=OUT/data.yaml
"""

import argparse

import wherein

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("photos")
parser.add_argument("out")
parser.add_argument("--keywords", help="a table of file and keywords, for photos that do not carry their own")
parser.add_argument("--library")
arguments = parser.parse_args()

library = wherein.Library(arguments.library)
library.index(arguments.photos, arguments.keywords)

# A detector learns things that can be counted, so sky and grass are left out, as are places and dates.
things = [entry["word"] for entry in library.words() if entry["kind"] == "thing" and entry["located"] > 0]
if not things:
    raise SystemExit("no keyword of these photos names a thing that could be found")
report = library.export(arguments.out, "yolo-seg", words=things, split=(80, 20))

print(f"{report['objects']} objects of {len(report['classes'])} classes in {report['photos']} photos")
for photo in report["left_out"]:
    print(f"left out {photo['path']}: {photo['reason']}")
