"""The dictionaries that operations return: what the command line prints with --json."""

from typing import Any, TypedDict


class Problem(TypedDict):
    path: str
    reason: str


class IndexReport(TypedDict):
    found: int
    with_keywords: int
    changed: int
    perceived: int
    recognised: int
    waiting: int
    missing: int
    refreshed: int
    skipped: list[Problem]
    offline: list[str]
    unmatched_rows: list[dict[str, Any]]


class ExportReport(TypedDict):
    out: str
    photos: int
    objects: int
    negatives: int
    classes: list[str]
    split: dict[str, int]
    left_out: list[Problem]
    notes: list[str]


class ImportReport(TypedDict):
    photos: int
    with_files: int
    labels: int
    replaced: int
    notes: list[str]


class MergeReport(TypedDict):
    files: int
    perceptions: int
    refreshed: int
