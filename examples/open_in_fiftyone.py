"""Opens a search's hits in FiftyOne, with the matched objects and their masks.

python open_in_fiftyone.py "dog on a sofa"
"""

import argparse

import fiftyone as fo

import wherein


def to_sample(library: wherein.Library, hit: wherein.Hit) -> fo.Sample:
    objects = library.photo(hit).objects
    detections = []
    for match in hit.matches:
        if match.object is not None and (mask := objects[match.object].mask).any():
            detection = fo.Detection.from_mask(mask, label=match.word)
        else:
            x0, y0, x1, y1 = match.box
            box = [x0 / hit.width, y0 / hit.height, (x1 - x0) / hit.width, (y1 - y0) / hit.height]
            detection = fo.Detection(label=match.word, bounding_box=box)
        detection.confidence = match.confidence
        detections.append(detection)
    return fo.Sample(filepath=hit.path, score=hit.score, matches=fo.Detections(detections=detections))


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("query")
parser.add_argument("--library")
parser.add_argument("--limit", type=int, default=200)
parser.add_argument("--save-as", help="keep the data set under this name instead of opening the app")
arguments = parser.parse_args()

library = wherein.Library(arguments.library, create=False)
dataset = fo.Dataset(arguments.save_as, persistent=arguments.save_as is not None)
dataset.add_samples([to_sample(library, hit) for hit in library.search(arguments.query, arguments.limit)])

if arguments.save_as is None:
    fo.launch_app(dataset).wait()
