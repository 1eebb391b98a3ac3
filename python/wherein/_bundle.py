"""Points the libraries that a wheel carries at their own files. Outside a wheel it changes nothing."""

import functools
import os
from pathlib import Path

from wherein import _core

BUNDLE = Path(_core.__file__).with_name("bundle")


def codec_variables() -> dict[str, str]:
    if not BUNDLE.is_dir():
        return {}
    # conda's libvips looks for its modules in VIPSHOME itself.
    return {"VIPSHOME": str(BUNDLE / "lib"), "LIBHEIF_PLUGIN_PATH": str(BUNDLE / "lib" / "libheif")}


def find_certificates() -> None:
    """Lets the download of the weights trust what this Python trusts."""
    if not BUNDLE.is_dir() or "SSL_CERT_FILE" in os.environ:
        return
    import ssl

    import certifi

    os.environ["SSL_CERT_FILE"] = ssl.get_default_verify_paths().cafile or certifi.where()


@functools.cache
def prepare() -> None:
    """Loads the codecs, then takes the variables back, since another package may carry its own libvips or libheif."""
    find_certificates()
    ours = codec_variables()
    theirs = {name: os.environ[name] for name in ours if name in os.environ}
    os.environ.update(ours)
    try:
        _core.load_codecs()
    finally:
        for name in ours:
            os.environ.pop(name, None)
        os.environ.update(theirs)
