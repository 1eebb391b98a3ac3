"""Times the same searches from Python and from C++: python_search.py LIBRARY [WORD...]

Run it with build/release/python on PYTHONPATH. Python's time includes reading every hit's path and score.
"""

import random
import statistics
import subprocess
import sys
import time

from harness import PROGRAM

import wherein

ROUNDS = 15
QUERIES = 100


def python_times(library: wherein.Library, queries: list[str]) -> list[float]:
    for text in queries:  # As search_latency does, to warm the caches.
        library.search(text)
    times = []
    for text in queries:
        started = time.perf_counter()
        _ = [(hit.path, hit.score) for hit in library.search(text)]
        times.append(1000 * (time.perf_counter() - started))
    return times


def cpp_times(folder: str, queries: list[str]) -> list[float]:
    command = [str(PROGRAM.with_name("search_latency")), folder]
    output = subprocess.run(command, input="\n".join(queries), capture_output=True, text=True, check=True).stdout
    return [float(line.split()[0]) for line in output.splitlines()]


def main(folder: str, words: list[str]) -> None:
    library = wherein.Library(folder, create=False)
    words = words or [entry["word"] for entry in library.words() if entry["kind"] != "invisible"][:15]
    chance = random.Random(1)
    relations = ["left of", "right of", "above", "below", "near"]
    queries = [f" {chance.choice(relations)} ".join(chance.sample(words, 2)) for _ in range(QUERIES)]
    rounds = [(cpp_times(folder, queries), python_times(library, queries)) for _ in range(ROUNDS)]
    # Each query's best round, which leaves out whatever else the machine was doing.
    cpp, python = (statistics.mean(map(min, zip(*side, strict=True))) for side in zip(*rounds, strict=True))
    print(f"C++ {cpp:.3f} ms, Python {python:.3f} ms a search: {100 * (python / cpp - 1):+.1f}%")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
