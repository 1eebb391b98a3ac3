"""Searches a second, latency and memory of `wherein serve` under clients that never pause. Loopback and Linux only."""

import argparse
import http.client
import json
import os
import random
import re
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from harness import PROGRAM

FORMS = [
    "{} left of {}",
    "{} above {}",
    "{} next to {}",
    "{} on {}",
    "{} on the left, {} on the right",
    "two {}, no {}",
    "{} left of {}, {} at the bottom",
    "{} near {}, {}",
]
MEMORY_SAMPLES = 6


def get(connection: http.client.HTTPConnection, path: str, **parameters: str | int) -> tuple[int, bytes]:
    connection.request("GET", f"{path}?{urlencode(parameters)}")
    response = connection.getresponse()
    return response.status, response.read()


def words_seen_together(port: int) -> list[list[str]]:
    """The words of some photos, so that queries are about things that occur together."""
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        hits = json.loads(get(connection, "/api/search", q="", limit=500)[1])["hits"]
        photos = [json.loads(get(connection, f"/api/photos/{hit['id']}", evidence=0)[1]) for hit in hits]
    groups = [sorted({found["word"] for found in photo["objects"]}) for photo in photos]
    return [words for words in groups if len(words) >= 3]


def search_until(end: float, port: int, groups: list[list[str]], seed: int) -> tuple[list[float], int, int]:
    """Each search's seconds, how many had hits, and how many failed."""
    choices = random.Random(seed)
    seconds, with_hits, errors = [], 0, 0
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        while (started := time.perf_counter()) < end:
            text = choices.choice(FORMS).format(*choices.sample(choices.choice(groups), 3))
            try:
                status, body = get(connection, "/api/search", q=text, limit=20)
            except OSError, http.client.HTTPException:
                connection.close()
                status, body = 0, b""
            seconds.append(time.perf_counter() - started)
            errors += status != 200
            with_hits += b'"hits":[{' in body
    return seconds, with_hits, errors


def megabytes(process: int, kind: str) -> int:
    found = re.search(rf"{kind}:\s*(\d+) kB", Path(f"/proc/{process}/status").read_text())
    return round(int(found[1]) / 1000) if found else 0


def cpu_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()

    command = [str(PROGRAM), "serve", "--port", "0", "--json", "--library", str(options.library)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server, ThreadPoolExecutor(options.clients) as pool:
        try:
            assert server.stdout
            port = urlsplit(json.loads(server.stdout.readline())["url"]).port
            groups = words_seen_together(port)
            cpu_before = cpu_seconds(server.pid)
            end = time.perf_counter() + options.seconds
            clients = [pool.submit(search_until, end, port, groups, seed) for seed in range(options.clients)]
            memory = []
            for _ in range(MEMORY_SAMPLES):
                time.sleep(options.seconds / MEMORY_SAMPLES)
                memory.append((megabytes(server.pid, "RssAnon"), megabytes(server.pid, "RssFile")))
            results = [client.result() for client in clients]
            cpu = cpu_seconds(server.pid) - cpu_before
        finally:
            server.terminate()

    seconds = [one for result in results for one in result[0]]
    percentiles = statistics.quantiles(seconds, n=100)
    print(f"searches a second  {len(seconds) / options.seconds:.0f}")
    print(f"server CPU ms each {1000 * cpu / len(seconds):.2f}")
    print(f"errors             {sum(result[2] for result in results)} of {len(seconds)}")
    print(f"with hits          {sum(result[1] for result in results) / len(seconds):.0%}")
    print(f"p50, p95, p99 ms   {', '.join(f'{1000 * percentiles[rank - 1]:.1f}' for rank in (50, 95, 99))}")
    print(f"own memory MB      {', '.join(str(own) for own, _ in memory)}")
    print(f"mapped files MB    {', '.join(str(mapped) for _, mapped in memory)}")


if __name__ == "__main__":
    main()
