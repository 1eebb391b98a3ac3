"""Layout search against DuckDB, on the same boxes in one run.

    pixi run -m bench python bench/search_duckdb.py BOXES.csv WORK_FOLDER

BOXES.csv (file,label,xmin,ymin,xmax,ymax) is repeated with jitter to a million photos. The table and the library stay
in WORK_FOLDER, and a later run uses them again. Both sides return the best 20 photos of each query.
"""

import argparse
import json
import random
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import duckdb  # type: ignore[import-not-found]  # In the benchmark environment only.
import numpy as np
from harness import PROGRAM, run

JITTER = 12  # Pixels, either way.
SIDE = 640
# How far each relation holds, in SQL over two boxes; it holds where that is positive.
MARGINS = {
    "left of": "{b}.x - {a}.x",
    "right of": "{a}.x - {b}.x",
    "above": "{b}.y - {a}.y",
    "below": "{a}.y - {b}.y",
    "near": "0.1 - greatest({a}.x0 - {b}.x1, {b}.x0 - {a}.x1, {a}.y0 - {b}.y1, {b}.y0 - {a}.y1)",
    "inside": "least({a}.x0 - {b}.x0, {b}.x1 - {a}.x1, {a}.y0 - {b}.y0, {b}.y1 - {a}.y1)",
    "larger than": "({a}.x1 - {a}.x0) * ({a}.y1 - {a}.y0) - ({b}.x1 - {b}.x0) * ({b}.y1 - {b}.y0)",
}


@dataclass
class Query:
    """The first word is related to each of the others."""

    words: list[str]
    relations: list[str]

    def text(self) -> str:
        pairs = zip(self.relations, self.words[1:], strict=True)
        return ", ".join(f"{self.words[0]} {relation} {word}" for relation, word in pairs)

    def sql(self) -> str:
        margins = [MARGINS[relation].format(a="t0", b=f"t{i}") for i, relation in enumerate(self.relations, 1)]
        joins = " ".join(f"JOIN boxes t{i} USING (photo)" for i in range(1, len(self.words)))
        conditions = [f"t{i}.label = '{word}'" for i, word in enumerate(self.words)] + [f"{m} > 0" for m in margins]
        return (
            f"SELECT photo, max({' + '.join(margins)}) AS score FROM boxes t0 {joins} "
            f"WHERE {' AND '.join(conditions)} GROUP BY photo ORDER BY score DESC LIMIT 20"
        )


def write_table(database: duckdb.DuckDBPyConnection, photos: int, table: Path) -> None:
    def shift(salt: int) -> str:
        return f"(hash(copy, rowid, {salt}) % {2 * JITTER + 1})::INTEGER - {JITTER}"

    database.execute(f"""
        COPY (
          WITH numbered AS (SELECT *, dense_rank() OVER (ORDER BY file) - 1 AS number, rowid FROM source),
          moved AS (
            SELECT *, copy * (SELECT count(DISTINCT file) FROM source) + number AS photo,
              greatest(-xmin, least({SIDE} - xmax, {shift(0)})) AS dx,
              greatest(-ymin, least({SIDE} - ymax, {shift(1)})) AS dy
            FROM numbered, range({photos} // (SELECT count(DISTINCT file) FROM source) + 1) copies(copy))
          SELECT printf('%07d.jpg', photo) AS file, label, xmin + dx AS xmin, ymin + dy AS ymin, xmax + dx AS xmax,
            ymax + dy AS ymax, {SIDE} AS width, {SIDE} AS height
          FROM moved WHERE photo < {photos} ORDER BY photo
        ) TO '{table}' (HEADER)""")


def load_boxes(database: duckdb.DuckDBPyConnection, table: Path) -> None:
    """In memory, with small types and sorted by label, so that DuckDB skips the other labels' rows."""
    database.execute("CREATE TYPE word AS ENUM (SELECT DISTINCT label FROM source ORDER BY label)")
    database.execute(f"""
        CREATE TABLE boxes AS SELECT file[:7]::INTEGER AS photo, label::word AS label,
          (xmin / width)::FLOAT AS x0, (ymin / height)::FLOAT AS y0, (xmax / width)::FLOAT AS x1,
          (ymax / height)::FLOAT AS y1, (x0 + x1) / 2 AS x, (y0 + y1) / 2 AS y
        FROM '{table}' ORDER BY label, photo""")


def make_queries(database: duckdb.DuckDBPyConnection, count: int, seed: int) -> list[Query]:
    """Words that some photo shows together, so common ones come up as often as they do in photos."""
    scenes = database.execute("SELECT list_sort(list(DISTINCT label)) FROM source GROUP BY file ORDER BY file")
    word_sets = [words for (words,) in scenes.fetchall()]
    chance = random.Random(seed)
    queries = []
    for number in range(count):
        size = 2 + number % 2
        words = chance.sample(chance.choice([words for words in word_sets if len(words) >= size]), size)
        queries.append(Query(words, chance.choices(list(MARGINS), k=size - 1)))
    return queries


def time_duckdb(database: duckdb.DuckDBPyConnection, queries: list[Query]) -> list[float]:
    times = []
    for query in queries + queries:
        started = time.perf_counter()
        database.execute(query.sql()).fetchall()
        times.append(1000 * (time.perf_counter() - started))
    return times[len(queries) :]


def time_wherein(library: Path, queries: list[Query]) -> list[float]:
    text = "".join(query.text() + "\n" for query in queries)
    output = subprocess.check_output([PROGRAM.with_name("search_latency"), library], input=text, text=True)
    return [float(line.split()[0]) for line in output.splitlines()]


def summary(times: list[float]) -> dict[str, float]:
    figures = {"median": np.median(times), "mean": np.mean(times), "p95": np.percentile(times, 95), "most": max(times)}
    return {name: round(float(value), 2) for name, value in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("boxes", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--photos", type=int, default=1_000_000)
    parser.add_argument("--queries", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    table, library = args.work / f"boxes-{args.photos}.csv", args.work / f"library-{args.photos}"
    database = duckdb.connect()
    database.execute("CREATE TABLE source AS SELECT * FROM read_csv(?)", [str(args.boxes)])
    if not table.exists():
        write_table(database, args.photos, table)
    if not library.exists():
        imported = run(library, "import", "--format", "csv", table)
        print(json.dumps({"import_seconds": round(imported.seconds, 1), "peak_mb": imported.peak_bytes >> 20}))
    load_boxes(database, table)
    queries = make_queries(database, args.queries, args.seed)
    theirs, ours = time_duckdb(database, queries), time_wherein(library, queries)
    commands = [1000 * run(library, "search", query.text()).seconds for query in queries[:20]]
    ratios = np.divide(theirs, ours)
    report = {"duckdb_ms": summary(theirs), "wherein_ms": summary(ours), "command_ms": summary(commands)}
    report["times_faster"] = {"in all": round(sum(theirs) / sum(ours), 1), "least": round(float(ratios.min()), 1)}
    print(json.dumps(report | {"slowest": queries[int(np.argmax(ours))].text()}))


if __name__ == "__main__":
    main()
