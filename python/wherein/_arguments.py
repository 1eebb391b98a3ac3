"""Accepts one path or word wherever several may be given."""

import os
from collections.abc import Iterable

type StrPath = str | os.PathLike[str]


def path_list(paths: StrPath | Iterable[StrPath]) -> list[str]:
    return [expanded(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def word_list(words: str | Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def keyword_list(keywords: str | Iterable[str]) -> list[str]:
    """One text is read as a keyword table's cell is, with semicolons between its words."""
    return [word.strip() for word in (keywords.split(";") if isinstance(keywords, str) else keywords) if word.strip()]


def expanded(path: StrPath) -> str:
    """No shell has been here to expand "~"."""
    return os.path.expanduser(path)  # noqa: PTH111 (pathlib would also tidy the names of imported photos)
