"""The hits of one search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, overload

from wherein import _core
from wherein.photo import BOX_COLUMNS

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray


class Results(Sequence[_core.Hit]):
    """Hits, best first. In a notebook they draw themselves as a contact sheet."""

    __slots__ = ("_hits", "_library", "_result")

    def __init__(self, library: _core.Library, result: _core.SearchResult) -> None:
        self._library = library
        self._result = result
        self._hits = result.hits

    @property
    def query(self) -> str:
        """As it was understood, in words that `search` accepts."""
        return self._result.query

    @property
    def more(self) -> bool:
        """Whether there are hits past the limit."""
        return self._result.more

    @property
    def waiting(self) -> int:
        """How many photos may match but are not perceived yet."""
        return self._result.waiting

    @property
    def notes(self) -> list[str]:
        """What the command line would remark, such as that it compared whole photos."""
        return self._result.notes

    def to_pandas(self) -> pd.DataFrame:
        """A row for each matched object. A hit that matched as a whole has one row, with no word."""
        import pandas as pd

        rows: list[tuple[object, ...]] = []
        for rank, hit in enumerate(self, start=1):
            photo = (rank, hit.path, hit.score, hit.partial)
            matched = [(*photo, m.word, *m.box, m.source, m.confidence) for m in hit.matches]
            rows += matched or [photo + (None,) * 7]
        columns = ["rank", "path", "score", "partial", "word", *BOX_COLUMNS, "source", "confidence"]
        return pd.DataFrame(rows, columns=columns)

    def draw(self, limit: int = 20) -> NDArray[np.uint8]:
        """An RGB contact sheet of the first hits, with their matches outlined."""
        return _core.draw_sheet(self._library, self._result, limit)

    @overload
    def __getitem__(self, index: int) -> _core.Hit: ...
    @overload
    def __getitem__(self, index: slice) -> list[_core.Hit]: ...
    def __getitem__(self, index: int | slice) -> _core.Hit | list[_core.Hit]:
        return self._hits[index]

    def __iter__(self) -> Iterator[_core.Hit]:
        return iter(self._hits)

    def __len__(self) -> int:
        return len(self._hits)

    def _repr_jpeg_(self) -> bytes | None:
        return _core.encode_jpeg(self.draw()) if self._hits else None

    def __repr__(self) -> str:
        return f"<{len(self)} hits for {self.query!r}>"
