"""`show` and `demo`."""

import os
import pty
import signal
import subprocess
from pathlib import Path
from urllib.request import urlopen

import numpy as np
from PIL import Image


def test_show_lists_and_draws_objects(indexed, photos, tmp_path):
    [shown] = indexed.json("show", photos / "chelsea.png", "--out", tmp_path / "cat.png", "--outlines")
    cat = next(item for item in shown["objects"] if item["word"] == "cat")
    assert (shown["keywords"], cat["source"]) == (["cat"], "keyword")
    assert cat["evidence"]
    corners = np.concatenate(cat["outline"]).reshape(-1, 2)
    np.testing.assert_allclose([*corners.min(0), *corners.max(0)], cat["box"], atol=3)

    drawn = Image.open(tmp_path / "cat.png")
    plain = Image.open(photos / "chelsea.png").resize(drawn.size)
    assert 3 < np.abs(np.array(drawn, int) - np.array(plain, int)).mean() < 60


def test_show_never_draws_over_a_photo(indexed, photos):
    before = (photos / "chelsea.png").read_bytes()
    indexed("show", "coffee.png", "--out", photos / "chelsea.png", status=1)
    assert (photos / "chelsea.png").read_bytes() == before


def test_the_demo_offers_searches_that_work_and_on_a_terminal_ends_in_the_page(wherein):
    [demo] = wherein.json("demo")
    assert len(demo["searches"]) >= 5
    for search in demo["searches"]:
        assert wherein.names(search["text"])[0] == Path(search["best"]).name
    ours, theirs = pty.openpty()
    with subprocess.Popen(wherein.command("demo", "--no-browser", "--port", "0"), stdout=theirs) as demo:
        os.close(theirs)
        try:
            with os.fdopen(ours) as terminal:
                address = next(line.strip() for line in terminal if line.startswith("http://"))
                with urlopen(f"{address.rstrip('/')}/api/search?q=cat") as response:
                    assert b"cat.png" in response.read()
        finally:
            demo.send_signal(signal.SIGINT)
