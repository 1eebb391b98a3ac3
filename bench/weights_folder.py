"""Where the networks' weights are."""

import os
from pathlib import Path


def default_weights() -> Path:
    """Where wherein looks, and where its first `index` puts them."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("WHEREIN_WEIGHTS") or cache / "wherein" / "weights")
