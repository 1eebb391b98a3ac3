"""Score counts, negation and search by example against a COCO instances file, through the command line.

Each kind is set beside a search for its words alone, which shows what the count, the "no" or the layout adds.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from statistics import fmean

from harness import run

# Fewer photos than this make a query's precision a matter of luck.
LEAST_RELEVANT = 2
# The share of the frame by which two centres have to differ for their order to count.
APART = 0.1
CROWD = 10


@dataclass
class Annotation:
    word: str
    box: tuple[float, float, float, float]
    centre: tuple[float, float]
    area: float
    size: int


@dataclass
class Trial:
    arguments: list[str]
    words: str
    relevant: set[str]
    example: str = ""


Truth = dict[str, list[Annotation]]


def read_truth(path: Path) -> Truth:
    coco = json.loads(path.read_text())
    words = {category["id"]: category["name"] for category in coco["categories"]}
    images = {image["id"]: image for image in coco["images"]}
    truth: Truth = {image["file_name"]: [] for image in images.values()}
    for annotation in coco["annotations"]:
        image = images[annotation["image_id"]]
        x, y, width, height = annotation["bbox"]
        truth[image["file_name"]].append(
            Annotation(
                words[annotation["category_id"]],
                (x, y, x + width, y + height),
                ((x + width / 2) / image["width"], (y + height / 2) / image["height"]),
                annotation["area"],
                CROWD if annotation.get("iscrowd") else 1,
            )
        )
    return truth


def counts_by_word(truth: Truth) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {}
    for photo, annotations in truth.items():
        for annotation in annotations:
            counts.setdefault(annotation.word, Counter())[photo] += annotation.size
    return counts


def count_trials(truth: Truth) -> Iterator[Trial]:
    wordings = {"one": range(1, 2), "two": range(2, 3), "three": range(3, 4), "at least three": range(3, 10**6)}
    for word, counts in counts_by_word(truth).items():
        for wording, wanted in wordings.items():
            relevant = {photo for photo, count in counts.items() if count in wanted}
            if LEAST_RELEVANT <= len(relevant) < len(counts):
                yield Trial([f"{wording} {word}"], word, relevant)


def negation_trials(truth: Truth) -> Iterator[Trial]:
    for (word, having), (unwanted, spoilt) in permutations(counts_by_word(truth).items(), 2):
        relevant = having.keys() - spoilt.keys()
        if min(len(relevant), len(having) - len(relevant)) >= LEAST_RELEVANT:
            yield Trial([f"{word}, no {unwanted}"], word, relevant)


def lies_alike(marks: tuple[Annotation, Annotation], pair: tuple[Annotation, Annotation]) -> bool:
    gaps = [
        (marks[0].centre[axis] - marks[1].centre[axis], pair[0].centre[axis] - pair[1].centre[axis]) for axis in (0, 1)
    ]
    same_words = (marks[0].word, marks[1].word) == (pair[0].word, pair[1].word)
    return same_words and all(abs(marked) <= APART or marked * gap > 0 for marked, gap in gaps)


def example_trials(truth: Truth, photos: Path) -> Iterator[Trial]:
    """Mark each photo's largest object, and the largest of another kind."""
    for example, annotations in truth.items():
        largest = sorted((one for one in annotations if one.size == 1), key=lambda one: -one.area)
        second = next((one for one in largest if one.word != largest[0].word), None)
        if second is None:
            continue
        marks = (largest[0], second)
        relevant = {
            photo
            for photo, others in truth.items()
            if photo != example and any(lies_alike(marks, (a, b)) for a, b in permutations(others, 2))
        }
        if relevant:
            boxes = [f"--box={','.join(str(round(value)) for value in mark.box)}" for mark in marks]
            yield Trial(["--like", str(photos / example), *boxes], f"{marks[0].word}, {second.word}", relevant, example)


def search(library: Path, trial: Trial, arguments: list[str]) -> dict[str, bool]:
    """The photos found, best first, and whether each is a full match."""
    hits = map(json.loads, run(library, "search", *arguments, "--json", "--limit", "1000").output.splitlines())
    return {name: not hit["partial"] for hit in hits if (name := Path(hit["path"]).name) != trial.example}


def average_precision(found: dict[str, bool], relevant: set[str]) -> float:
    ranks = [rank for rank, photo in enumerate(found, 1) if photo in relevant]
    return sum(seen / rank for seen, rank in enumerate(ranks, 1)) / len(relevant)


def score(library: Path, kind: str, trials: list[Trial], verbose: bool) -> None:
    asked, alone = [], []
    full = right = 0
    for trial in trials:
        found = search(library, trial, trial.arguments)
        asked.append(average_precision(found, trial.relevant))
        alone.append(average_precision(search(library, trial, [trial.words]), trial.relevant))
        full += sum(found.values())
        right += sum(found.get(photo, False) for photo in trial.relevant)
        if verbose:
            print(f"  {100 * asked[-1]:5.1f} {100 * alone[-1]:5.1f}  {' '.join(trial.arguments)}  ({trial.words})")
    if trials:
        print(
            f"{kind}: {len(trials)} queries, mAP {100 * fmean(asked):.1f} (the words alone: {100 * fmean(alone):.1f}); "
            f"full matches have precision {100 * right / max(full, 1):.1f} "
            f"and recall {100 * right / sum(len(trial.relevant) for trial in trials):.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="a library of the photos")
    parser.add_argument("instances", type=Path, help="COCO's instances.json")
    parser.add_argument("photos", type=Path, help="the folder of the photos")
    parser.add_argument("--verbose", action="store_true", help="print each query's scores")
    arguments = parser.parse_args()
    truth = read_truth(arguments.instances)
    score(arguments.library, "counts", list(count_trials(truth)), arguments.verbose)
    score(arguments.library, "negation", list(negation_trials(truth)), arguments.verbose)
    score(arguments.library, "by example", list(example_trials(truth, arguments.photos)), arguments.verbose)


if __name__ == "__main__":
    main()
