"""A library of photos. Each method is one of the command line's commands, whose help has the details."""

import contextlib
import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from wherein import _bundle, _core
from wherein._arguments import StrPath, expanded, keyword_list, path_list, word_list
from wherein._listener import Listener, Progress
from wherein.detections import Detections
from wherein.errors import UsageError
from wherein.photo import Photo
from wherein.reports import ExportReport, ImportReport, IndexReport, MergeReport
from wherein.results import Results

type Keywords = StrPath | Mapping[Any, str | Iterable[str]]
type PhotoName = StrPath | int | _core.Hit


class Library:
    """The library in `folder`, else in $WHEREIN_LIBRARY, else in the user's data folder.

    Any number of threads and processes may use one at once. Every method releases the GIL, and long ones stop on
    Ctrl-C, keeping their finished work.
    """

    def __init__(self, folder: StrPath | None = None, *, weights: StrPath | None = None, create: bool = True) -> None:
        _bundle.prepare()
        self._core = _core.Library(expanded(folder or ""), expanded(weights or ""), create)

    @property
    def folder(self) -> Path:
        return self._core.folder

    def index(
        self,
        paths: StrPath | Iterable[StrPath] = (),
        keywords: Keywords | None = None,
        *,
        ignore_keywords: bool = False,
        exclude: str | Iterable[str] = (),
        first: str | Iterable[str] = (),
        sample: int = 0,
        shard: tuple[int, int] | None = None,
        quality: Literal["fast", "full"] = "fast",
        realign: bool = False,
        threads: int = 0,
        progress: Progress = True,
    ) -> IndexReport:
        """Adds or refreshes photos, then aligns. `keywords` is a table's file, or maps photos to their words."""
        with _keyword_table(keywords) as table, Listener(progress) as listener:
            return _core.index(
                self._core,
                path_list(paths),
                table,
                ignore_keywords,
                word_list(exclude),
                word_list(first),
                sample,
                shard,
                quality,
                realign,
                threads,
                listener,
            )

    def search(
        self,
        text: str,
        limit: int | None = 20,
        *,
        offset: int = 0,
        partial: bool = True,
        ranking: Literal["layout", "paper"] = "layout",
    ) -> Results:
        """Finds photos by what is where: "red car left of a tree, no people". With no limit, every hit."""
        if offset < 0 or (limit is not None and limit < 0):
            raise UsageError("a limit or an offset cannot be negative")
        with Listener(True) as listener:
            return Results(self._core, _core.search(self._core, text, limit, offset, ranking, partial, listener))

    def search_like(
        self,
        photo: StrPath,
        boxes: Iterable[Iterable[float]] = (),
        words: str | Iterable[str] = (),
        *,
        layout: Literal["relative", "absolute"] = "relative",
        limit: int | None = 20,
    ) -> Results:
        """Searches for the layout of some boxes, in pixels, on any picture. `words` name the boxes."""
        corners = [[float(value) for value in box] for box in boxes]
        with Listener(True) as listener:
            text = _core.query_like(self._core, expanded(photo), corners, word_list(words), layout, listener)
        return self.search(text, limit)

    def rare(self, word: str = "", limit: int = 20) -> list[dict[str, Any]]:
        """The photos whose layout breaks the collection's priors, rarest first."""
        with Listener(True) as listener:
            return _core.rare(self._core, limit, word, listener)

    def photo(self, photo: PhotoName, *, evidence: bool = False) -> Photo:
        """One photo's objects and masks, by its path, id or hit. `evidence` adds that to `to_dict()`."""
        shown = _core.show(self._core, self._id(photo), evidence)
        return Photo(shown, functools.partial(_core.draw_photo, self._core, shown))

    def export(
        self,
        out: StrPath,
        format: Literal["png", "coco", "yolo", "yolo-seg", "voc", "crops", "csv", "xmp"] = "coco",
        *,
        query: str = "",
        words: str | Iterable[str] = (),
        classes: StrPath | None = None,
        min_confidence: float = 0,
        guesses: bool = False,
        ignore_below: float | None = None,
        keep_incomplete: bool = False,
        split: Sequence[float] = (),
        seed: int = 0,
        images: bool | None = None,
        progress: Progress = True,
    ) -> ExportReport:
        """Writes a data set into the folder `out`: all of it, or nothing."""
        with Listener(progress) as listener:
            return _core.export(
                self._core,
                expanded(out),
                format,
                query,
                word_list(words),
                expanded(classes or ""),
                min_confidence,
                guesses,
                ignore_below,
                keep_incomplete,
                list(split),
                seed,
                images,
                listener,
            )

    def import_labels(
        self,
        path: StrPath,
        format: Literal["csv", "coco", "voc", "yolo", "png", "scores"],
        *,
        classes: StrPath | None = None,
        reference: StrPath | None = None,
        as_detector: bool = False,
        progress: Progress = True,
    ) -> ImportReport:
        """Takes in someone else's boxes or masks, with or without their photos."""
        files = expanded(classes or ""), expanded(reference or "")
        with Listener(progress) as listener:
            return _core.import_file(self._core, expanded(path), format, *files, as_detector, listener)

    def add_detections(
        self, detections: Mapping[Any, Detections], name: str, *, as_objects: bool = False, progress: Progress = True
    ) -> ImportReport:
        """Takes in your own detector's findings, by photo, and replaces those that were last given under `name`.

        They are weighed with the other evidence, unless `as_objects` says to believe them as they are.
        """
        photos = [(expanded(photo), found) for photo, found in detections.items()]
        with Listener(progress) as listener:
            return _core.import_detections(self._core, photos, name, not as_objects, listener)

    def correct(
        self, photo: PhotoName, word: str, box: Iterable[float] | None = None, *, reject: bool = False
    ) -> dict[str, Any]:
        """Says for good that `word` is in a box, or with `reject` that it is not. `undo` takes the result's id."""
        corners = None if box is None else [float(value) for value in box]
        with Listener(True) as listener:
            return _core.correct(self._core, self._id(photo), word, corners, reject, listener)

    def undo(self, correction: str) -> dict[str, Any]:
        with Listener(True) as listener:
            return _core.undo(self._core, correction, listener)

    def words(self) -> list[dict[str, Any]]:
        """Each word's kind, count and how well it is located, commonest first."""
        return _core.words(self._core)

    def set_word(
        self,
        word: str,
        *,
        kind: Literal["thing", "stuff", "invisible", "auto"] | None = None,
        same_as: str | None = None,
        description: str | None = None,
    ) -> dict[str, Any]:
        """Says what a word is. What is not given stays, and empty text clears."""
        with Listener(True) as listener:
            return _core.set_word(self._core, word, kind, same_as, description, listener)

    def merge(
        self, libraries: StrPath | Iterable[StrPath], *, align: bool = True, progress: Progress = True
    ) -> MergeReport:
        """Adds shards or other libraries to this one. Merging twice changes nothing."""
        with Listener(progress) as listener:
            return _core.merge(self._core, path_list(libraries), align, listener)

    def status(self) -> dict[str, Any]:
        return _core.status(self._core)

    def _id(self, photo: PhotoName) -> int:
        if isinstance(photo, _core.Hit):
            return photo.id
        return photo if isinstance(photo, int) else _core.find_photo(self._core, expanded(photo))

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the same folder."""
        return functools.partial(Library, self.folder.absolute(), weights=self._core.weights, create=False), ()

    def __repr__(self) -> str:
        return f"Library({str(self.folder)!r})"


@contextlib.contextmanager
def _keyword_table(keywords: Keywords | None) -> Iterator[str]:
    if not isinstance(keywords, Mapping):
        yield expanded(keywords or "")
        return
    import json
    import tempfile

    with tempfile.NamedTemporaryFile(
        "w", prefix="keywords-", suffix=".jsonl", encoding="utf-8", errors="surrogateescape"
    ) as table:
        for photo, words in keywords.items():
            path = Path(expanded(photo))
            row = {"file": str(path.absolute() if path.exists() else path), "keywords": keyword_list(words)}
            print(json.dumps(row, ensure_ascii=False), file=table)
        table.flush()
        yield table.name
