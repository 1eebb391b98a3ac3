"""Shows a long operation's progress and remarks."""

from collections.abc import Callable
from typing import Any, Self

# True for a bar on terminals and in notebooks, False for nothing, or a function of (stage, done, total).
type Progress = bool | Callable[[str, int, int], object]


class Listener:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._bar: Any = None
        self._stage = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def remark(self, text: str) -> None:
        import logging

        logging.getLogger("wherein").warning("%s", text)

    def report(self, stage: str, done: int, total: int) -> None:
        if callable(self._progress):
            self._progress(stage, done, total)
        elif self._progress:
            self._draw(stage, done, total)

    def _draw(self, stage: str, done: int, total: int) -> None:
        from tqdm.auto import tqdm

        if stage != self._stage:
            self.__exit__()
            self._stage = stage
            self._bar = tqdm(desc=stage, initial=done, leave=False, disable=None, unit="", delay=0.5)
        self._bar.total = total or None
        self._bar.update(done - self._bar.n)
