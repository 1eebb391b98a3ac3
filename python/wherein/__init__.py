"""Finds where each keyword is in a photo, then finds photos by what is where."""

from wherein._core import Hit, Match
from wherein.cluster import index_on_ray
from wherein.detections import Detections
from wherein.errors import Error, NotFoundError, QueryError, UsageError
from wherein.library import Library
from wherein.photo import Object, Photo
from wherein.picture import align
from wherein.results import Results

__all__ = [
    "Detections",
    "Error",
    "Hit",
    "Library",
    "Match",
    "NotFoundError",
    "Object",
    "Photo",
    "QueryError",
    "Results",
    "UsageError",
    "align",
    "index_on_ray",
]
