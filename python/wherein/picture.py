"""One picture, with no library."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from wherein import _core
from wherein._arguments import StrPath, expanded, keyword_list
from wherein._listener import Listener
from wherein.detections import Detections
from wherein.errors import UsageError
from wherein.library import Library
from wherein.photo import Photo

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def align(
    image: StrPath | ArrayLike,
    keywords: str | Iterable[str] = (),
    *,
    detections: Detections | None = None,
    weights: StrPath | None = None,
) -> Photo:
    """Finds where each keyword is in one picture: a file, a Pillow image, or an RGB or grey array of bytes.

    Your own `detections` are weighed with the other evidence. The networks stay loaded for the next call. A library
    does better on many pictures, because each teaches it about the others.
    """
    library = _scratch_library(expanded(weights or ""))._core
    words = keyword_list(keywords)
    with Listener(True) as listener:
        if isinstance(image, str | os.PathLike):
            aligned = _core.align_file(library, expanded(image), words, detections, listener)
        else:
            aligned = _core.align_pixels(library, _rgb(image), words, detections, listener)
    return Photo(aligned.shown, aligned.draw)


@functools.cache
def _scratch_library(weights: str) -> Library:
    """Holds the loaded networks and the words' embeddings until the process ends. No picture is stored in it."""
    import atexit
    import shutil
    import tempfile

    folder, owner = tempfile.mkdtemp(prefix="wherein-"), os.getpid()
    atexit.register(lambda: os.getpid() == owner and shutil.rmtree(folder, ignore_errors=True))
    return Library(folder, weights=weights)


def _rgb(image: ArrayLike) -> NDArray[np.uint8]:
    import numpy as np

    # Pillow's palette and CMYK images make arrays that only look like grey and RGBA.
    pixels = np.asarray(image.convert("RGBA") if hasattr(image, "convert") else image)
    if pixels.ndim == 2:
        pixels = np.dstack([pixels] * 3)
    if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] not in (3, 4) or pixels.size == 0:
        raise UsageError(f"a picture is height by width by 3 bytes (uint8), not {pixels.shape} of {pixels.dtype}")
    if pixels.shape[2] == 4:
        # On white, as files are read.
        pixels = 255 - (255 - pixels[..., :3]).astype(np.uint16) * pixels[..., 3:] // 255
    return np.ascontiguousarray(pixels, dtype=np.uint8)
