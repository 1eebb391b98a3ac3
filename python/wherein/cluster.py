"""Indexing on a Ray cluster."""

import io
import itertools
import math
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from wherein import _core
from wherein._arguments import StrPath, path_list, word_list
from wherein._listener import Listener, Progress
from wherein.errors import Error
from wherein.library import Keywords, Library
from wherein.reports import IndexReport

# A shard is what a dead worker loses, and about 100 MB on its way back. Each also spends seconds loading the networks.
MOST_PHOTOS_IN_A_SHARD = 2000
# So that workers finish at about the same time.
SHARDS_PER_WORKER = 4


def index_on_ray(
    library: Library,
    paths: StrPath | Iterable[StrPath],
    keywords: Keywords | None = None,
    *,
    exclude: str | Iterable[str] = (),
    quality: Literal["fast", "full"] = "fast",
    cpus_per_shard: int = 1,
    retries: int = 3,
    progress: Progress = True,
) -> IndexReport:
    """Does what `library.index` does, with the networks run on the cluster that `ray.init` has joined.

    Every worker needs this package, and the photos under the same paths. A shard whose worker fails is tried again
    `retries` times. Finished shards are kept, so after any interruption the same call goes on from there.
    """
    import ray

    paths, exclude = path_list(paths), word_list(exclude)
    if not ray.is_initialized():
        raise Error("join a cluster first, with ray.init()")
    perceived = 0
    with Listener(progress) as listener:
        photos = [str(photo) for photo in _core.unperceived(library._core, paths, exclude, listener)]
        workers = max(1, int(ray.cluster_resources().get("CPU", 0)) // cpus_per_shard)
        size = min(MOST_PHOTOS_IN_A_SHARD, math.ceil(len(photos) / (SHARDS_PER_WORKER * workers))) or 1
        task = ray.remote(num_cpus=cpus_per_shard, max_retries=retries, retry_exceptions=True)(_perceive_shard)
        started = (
            task.remote(shard, library._core.weights, quality, cpus_per_shard)
            for shard in itertools.batched(photos, size, strict=False)
        )
        listener.report("Perceiving", 0, len(photos))
        for done, archive in enumerate(_as_finished(started, SHARDS_PER_WORKER * workers), start=1):
            perceived += _merge_shard(library, archive)
            listener.report("Perceiving", min(done * size, len(photos)), len(photos))

    # What is left takes no network: the keywords, the files that no worker could read, and alignment.
    report = library.index(paths, keywords, exclude=exclude, quality=quality, realign=True, progress=progress)
    report["changed"] = max(report["changed"], len(photos))
    report["perceived"] += perceived
    return report


def _as_finished(tasks: Iterator[Any], most_running: int) -> Iterator[bytes]:
    """Starts only so many at once, so that results cannot pile up in Ray's memory."""
    import ray

    running: list[Any] = []
    try:
        while running := running + list(itertools.islice(tasks, most_running - len(running))):
            finished, running = ray.wait(running)
            try:
                archive = ray.get(finished[0])
            except ray.exceptions.RayError as error:
                raise Error(f"a shard failed on every try; finished shards are kept: {error}") from error
            yield archive
    finally:
        for task in running:
            ray.cancel(task)


def _perceive_shard(photos: Iterable[str], weights: str, quality: Literal["fast", "full"], threads: int) -> bytes:
    """A library on the worker's own disk, as a tar archive."""
    import tarfile
    import tempfile

    with tempfile.TemporaryDirectory(prefix="wherein-shard-") as folder:
        # The library closes as this line ends, which leaves its files complete.
        Library(folder, weights=weights).index(photos, shard=(0, 1), quality=quality, threads=threads, progress=False)
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w") as tar:
            tar.add(folder, arcname=".")
    return archive.getvalue()


def _merge_shard(library: Library, archive: bytes) -> int:
    import tarfile
    import tempfile

    with (
        tempfile.TemporaryDirectory(prefix="wherein-shard-") as folder,
        tarfile.open(fileobj=io.BytesIO(archive)) as tar,
    ):
        tar.extractall(folder, filter="data")
        return library.merge(folder, align=False, progress=False)["perceptions"]
