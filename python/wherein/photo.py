"""One photo and what is where in it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from wherein import _core

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

BOX_COLUMNS = ["x0", "y0", "x1", "y1"]


class Object:
    """One thing, or one stretch of stuff such as sky."""

    def __init__(self, shown: _core.ShownPhoto, place: int, fields: dict[str, Any]) -> None:
        self._shown = shown
        self._place = place
        self.word: str = fields["word"]
        self.box: tuple[float, float, float, float] = tuple(fields["box"])
        self.source: str = fields["source"]
        self.confidence: float = fields["confidence"]
        self.area: float = fields["area"]
        self.attributes: list[str] = fields["attributes"]
        self.aliases: list[str] = fields["aliases"]

    @property
    def mask(self) -> NDArray[np.bool_]:
        """Height by width, at the photo's size. Made anew each time."""
        return self._shown.mask(self._place)

    def __repr__(self) -> str:
        return f"Object({self.word!r}, box={self.box}, confidence={self.confidence})"


class Photo:
    """From `Library.photo` or `align`. It draws itself in a notebook."""

    def __init__(self, shown: _core.ShownPhoto, draw: Callable[[], NDArray[np.uint8]]) -> None:
        fields = shown.to_dict()
        self._shown = shown
        self._draw = draw
        self.path: str = fields["path"]
        self.width: int = fields["width"]
        self.height: int = fields["height"]
        self.objects = [Object(shown, place, found) for place, found in enumerate(fields["objects"])]
        # Each keyword's state: "located", "not found", "invisible" or "waiting".
        self.keywords: dict[str, str] = {entry["word"]: entry["state"] for entry in fields["keyword_states"]}

    def mask(self, word: str) -> NDArray[np.bool_]:
        """Height by width: the pixels of every object that has this word or alias, in either case."""
        import numpy as np

        union = np.zeros((self.height, self.width), np.bool_)
        for found in self.objects:
            if word.casefold() in (name.casefold() for name in (found.word, *found.aliases)):
                union |= found.mask
        return union

    def draw(self) -> NDArray[np.uint8]:
        """An RGB picture with the objects tinted, outlined and named."""
        return self._draw()

    def to_dict(self) -> dict[str, Any]:
        """As `wherein show --json` gives it."""
        return self._shown.to_dict()

    def to_pandas(self) -> pd.DataFrame:
        """A row for each object."""
        import pandas as pd

        rows = [(o.word, *o.box, o.source, o.confidence, o.area, o.attributes) for o in self.objects]
        return pd.DataFrame(rows, columns=["word", *BOX_COLUMNS, "source", "confidence", "area", "attributes"])

    def _repr_jpeg_(self) -> bytes:
        return _core.encode_jpeg(self.draw())

    def __repr__(self) -> str:
        return f"Photo({self.path!r}, objects={[found.word for found in self.objects]})"
