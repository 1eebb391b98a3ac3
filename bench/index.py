"""The whole `index` command beside the three networks' bare forward passes in PyTorch.

    pixi run -m bench python bench/index.py PHOTOS [--keywords FILE]

PHOTOS is a folder of a few hundred JPEGs. The weights must have been downloaded, by any earlier `index`.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

from harness import Run, run
from PIL import Image, ImageChops
from weights_folder import default_weights

CORES = len(os.sched_getaffinity(0))
LARGE = (6000, 4000)
# Without the instructions, PyTorch emulates bf16, and is many times slower than in fp32.
NUMBERS = "bfloat16" if "bf16" in Path("/proc/cpuinfo").read_text() else "float32"
GRAIN = 4  # Levels of noise, which make an enlarged photo's file as large as a camera's.


def forward_passes(weights: Path, seconds: float, barrier: Barrier) -> float:
    """Photos a second on one core, with nothing read, resized or stored."""
    # Here, so that the measuring process stays small: a child's peak memory starts at its parent's.
    import reference_networks
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(1)
    numbers = getattr(torch, NUMBERS)
    passes = [
        (load(weights).to(numbers), torch.randn(1, 3, height, width, dtype=numbers))
        for load, width, height in (
            (reference_networks.siglip_image, 224, 224),
            (reference_networks.dinov2, 448, 336),
            (reference_networks.detr, 640, 480),
        )
    ]
    with torch.inference_mode():
        for network, pixels in passes * 2:
            network(pixel_values=pixels)
        barrier.wait()
        photos, started = 0, time.perf_counter()
        while time.perf_counter() - started < seconds:
            for network, pixels in passes:
                network(pixel_values=pixels)
            photos += 1
        return photos / (time.perf_counter() - started)


def pytorch_rate(weights: Path, seconds: float) -> float:
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(CORES, context) as pool:
        barrier = manager.Barrier(CORES)
        return sum(
            job.result() for job in [pool.submit(forward_passes, weights, seconds, barrier) for _ in range(CORES)]
        )


def enlarge(photos: list[Path], folder: Path) -> None:
    grain = Image.merge("RGB", [Image.effect_noise(LARGE, GRAIN) for _ in range(3)])

    def save(photo: Path) -> None:
        large = Image.open(photo).convert("RGB").resize(LARGE, Image.Resampling.BILINEAR)
        ImageChops.add(large, grain, offset=-128).save(folder / photo.name, quality=92)

    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(save, photos))


def index(scratch: Path, folder: Path, *options: str | Path) -> tuple[float, Run]:
    """Photos a second into a new library, from the start of the program to its end."""
    result = run(Path(tempfile.mkdtemp(dir=scratch)), "index", folder, "--json", *options)
    return json.loads(result.output)["perceived"] / result.seconds, result


def copy_into(folder: Path, photos: list[Path]) -> Path:
    folder.mkdir()
    for photo in photos:
        shutil.copy(photo, folder)
    return folder


def report(name: str, rate: float, result: Run, remark: str = "") -> None:
    figures = f"{rate:5.1f} photos/s {result.seconds:6.1f} s {result.peak_bytes / 1e9:5.2f} GB"
    print(f"{name:<42}{figures}  {remark}", flush=True)


def measure_starts(scratch: Path, photo: Path) -> None:
    """The keyword is one that needs the text network."""
    folder = copy_into(scratch / "one", [photo])
    keywords = scratch / "one.csv"
    keywords.write_text(f'file,keywords\n"{photo.name}",Leuchtturm\n', encoding="utf-8")
    report("one photo and a new word, compiling", *index(scratch, folder, "--keywords", keywords))
    report("one photo and a new word", *index(scratch, folder, "--keywords", keywords))
    report("one photo", *index(scratch, folder))


def measure_large(scratch: Path, photos: list[Path]) -> None:
    small_rate, result = index(scratch, copy_into(scratch / "small", photos))
    report(f"{len(photos)} photos", small_rate, result)
    folder = copy_into(scratch / "large", [])
    with ProcessPoolExecutor(1) as pool:
        pool.submit(enlarge, photos, folder).result()
    megabytes = sum(file.stat().st_size for file in folder.iterdir()) / len(photos) / 1e6
    rate, result = index(scratch, folder)
    report(f"the same at 24 megapixels, {megabytes:.1f} MB each", rate, result, f"{rate / small_rate:.0%} of that rate")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--keywords", type=Path)
    parser.add_argument("--seconds", type=float, default=15, help="how long PyTorch is timed")
    parser.add_argument("--large", type=int, default=100, help="how many photos are enlarged to 24 megapixels")
    arguments = parser.parse_args()
    photos = sorted(path for path in arguments.photos.iterdir() if path.suffix.lower() in {".jpg", ".jpeg"})
    keywords = ["--keywords", arguments.keywords] if arguments.keywords else []
    weights = default_weights()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ.update(WHEREIN_WEIGHTS=str(weights), XDG_CACHE_HOME=str(scratch / "cache"))
        measure_starts(scratch, photos[0])
        baseline = pytorch_rate(weights, arguments.seconds)
        print(f"{f'PyTorch in {NUMBERS}, {CORES} processes':<42}{baseline:5.1f} photos/s", flush=True)
        rate, result = index(scratch, arguments.photos, *keywords)
        report(f"index, {CORES} threads", rate, result, f"{rate / baseline:.2f} times PyTorch")
        alone, result = index(scratch, arguments.photos, "--threads", "1", *keywords)
        report("index, 1 thread", alone, result, f"{CORES} threads are {rate / alone:.2f} times as fast")
        if arguments.large:
            measure_large(scratch, photos[: arguments.large])


if __name__ == "__main__":
    main()
