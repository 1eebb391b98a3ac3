from collections.abc import Sequence
from pathlib import Path
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from wherein._listener import Listener
from wherein.detections import Detections
from wherein.reports import ExportReport, ImportReport, IndexReport, MergeReport

@final
class Match:
    """An object of a hit that answers a word of the query."""

    @property
    def word(self) -> str: ...
    @property
    def box(self) -> tuple[float, float, float, float]:
        """x0, y0, x1, y1 in pixels of the upright photo."""
    @property
    def source(self) -> str: ...
    @property
    def confidence(self) -> float: ...
    @property
    def object(self) -> int | None:
        """Its place in `library.photo(hit).objects`, unless it was found by its looks alone."""

@final
class Hit:
    """A photo that a search found."""

    @property
    def id(self) -> int: ...
    @property
    def path(self) -> str: ...
    @property
    def score(self) -> float: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def partial(self) -> bool: ...
    @property
    def unmet(self) -> list[str]:
        """The parts of the query that a partial match fails."""
    @property
    def matches(self) -> list[Match]: ...
    def to_dict(self) -> dict[str, Any]:
        """As `wherein search --json` gives it."""

@final
class SearchResult:
    hits: list[Hit]
    more: bool
    waiting: int
    notes: list[str]
    query: str

@final
class Library:
    folder: Path
    weights: str
    def __init__(self, folder: str, weights: str, create: bool, /) -> None: ...

@final
class ShownPhoto:
    def to_dict(self) -> dict[str, Any]: ...
    def mask(self, place: int, /) -> NDArray[np.bool_]: ...

@final
class AlignedPicture:
    shown: ShownPhoto
    def draw(self) -> NDArray[np.uint8]: ...

def load_codecs() -> None: ...
def run_command_line(arguments: list[str], /) -> int: ...
def index(
    library: Library,
    paths: list[str],
    keywords: str,
    ignore_keywords: bool,
    exclude: list[str],
    first: list[str],
    sample: int,
    shard: tuple[int, int] | None,
    quality: str,
    realign: bool,
    threads: int,
    listener: Listener,
    /,
) -> IndexReport: ...
def unperceived(library: Library, paths: list[str], exclude: list[str], listener: Listener, /) -> list[Path]: ...
def merge(library: Library, others: list[str], align: bool, listener: Listener, /) -> MergeReport: ...
def export(
    library: Library,
    out: str,
    format: str,
    query: str,
    words: list[str],
    classes: str,
    min_confidence: float,
    guesses: bool,
    ignore_below: float | None,
    keep_incomplete: bool,
    split: list[float],
    seed: int,
    images: bool | None,
    listener: Listener,
    /,
) -> ExportReport: ...
def import_file(
    library: Library, path: str, format: str, classes: str, reference: str, as_detector: bool, listener: Listener, /
) -> ImportReport: ...
def import_detections(
    library: Library, photos: list[tuple[str, Detections]], name: str, as_detector: bool, listener: Listener, /
) -> ImportReport: ...
def correct(
    library: Library, photo: int, word: str, box: Sequence[float] | None, reject: bool, listener: Listener, /
) -> dict[str, Any]: ...
def undo(library: Library, correction: str, listener: Listener, /) -> dict[str, Any]: ...
def words(library: Library, /) -> list[dict[str, Any]]: ...
def set_word(
    library: Library, word: str, kind: str | None, same_as: str | None, description: str | None, listener: Listener, /
) -> dict[str, Any]: ...
def status(library: Library, /) -> dict[str, Any]: ...
def search(
    library: Library, text: str, limit: int | None, offset: int, ranking: str, partial: bool, listener: Listener, /
) -> SearchResult: ...
def query_like(
    library: Library, photo: str, boxes: list[list[float]], words: list[str], layout: str, listener: Listener, /
) -> str: ...
def rare(library: Library, limit: int, word: str, listener: Listener, /) -> list[dict[str, Any]]: ...
def find_photo(library: Library, path: str, /) -> int: ...
def show(library: Library, photo: int, evidence: bool, /) -> ShownPhoto: ...
def draw_photo(library: Library, shown: ShownPhoto, /) -> NDArray[np.uint8]: ...
def draw_sheet(library: Library, result: SearchResult, limit: int, /) -> NDArray[np.uint8]: ...
def encode_jpeg(pixels: NDArray[np.uint8], /) -> bytes: ...
def align_file(
    library: Library, path: str, keywords: list[str], detections: Detections | None, listener: Listener, /
) -> AlignedPicture: ...
def align_pixels(
    library: Library,
    pixels: NDArray[np.uint8],
    keywords: list[str],
    detections: Detections | None,
    listener: Listener,
    /,
) -> AlignedPicture: ...
