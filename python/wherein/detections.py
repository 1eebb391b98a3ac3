"""The user's own boxes and masks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wherein.errors import UsageError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Detections:
    """What a detector found in one photo.

    `boxes` is N by 4: x0, y0, x1, y1 in pixels of the upright photo. `words` names each box, or all of them if it is
    one word. `scores` run from 0 to 1. `masks` is N by height by width, laid over the whole photo.
    """

    def __init__(
        self,
        boxes: ArrayLike,
        words: str | Iterable[str],
        scores: ArrayLike | None = None,
        masks: ArrayLike | None = None,
    ) -> None:
        import numpy as np

        self.boxes = np.ascontiguousarray(boxes, dtype=np.float32)
        if self.boxes.size == 0:
            self.boxes = self.boxes.reshape(0, 4)
        if self.boxes.shape[1:] != (4,):
            raise UsageError(f"boxes must be N by 4, not {self.boxes.shape}")
        count = len(self.boxes)
        self.words = [words] * count if isinstance(words, str) else list(words)
        if len(self.words) != count or not all(isinstance(word, str) for word in self.words):
            raise UsageError(f"give one word, not a class number, for each of the {count} boxes")
        self.scores = np.ones(count, np.float32) if scores is None else np.ascontiguousarray(scores, dtype=np.float32)
        if self.scores.shape != (count,):
            raise UsageError(f"there are {count} boxes, but scores of shape {self.scores.shape}")
        # A mask of probabilities is cut at a half.
        self.masks = None if masks is None or count == 0 else np.ascontiguousarray(np.asarray(masks) > 0.5)
        if self.masks is not None and (self.masks.ndim != 3 or len(self.masks) != count or self.masks.size == 0):
            raise UsageError(f"masks must be {count} by height by width, not {self.masks.shape}")
