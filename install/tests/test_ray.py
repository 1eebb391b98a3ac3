import json
import shutil
import tempfile

from conftest import HERE, SAMPLES, make_venv, run

KEYWORDS = {
    "astronaut.png": "person;flag",
    "brick.png": "wall",
    "camera.png": "man;camera;grass",
    "chelsea.png": "cat",
    "coffee.png": "cup;spoon",
    "grass.png": "grass",
    "motorcycle_left.png": "motorcycle;floor",
    "rocket.jpg": "rocket;sky",
}


def test_a_cluster_that_loses_a_worker_gives_what_one_machine_gives(wheel, bare, loopback_only, tmp_path):
    photos = tmp_path / "photos"
    photos.mkdir()
    for name in KEYWORDS:
        shutil.copy(SAMPLES / name, photos)
    table = tmp_path / "keywords.csv"
    table.write_text("file,keywords\n" + "".join(f"{name},{words}\n" for name, words in KEYWORDS.items()))
    programs = make_venv(tmp_path / "venv", f"{wheel}[ray]")

    # Without this file Ray asks cloud metadata addresses where it is, even with its usage statistics off.
    (bare["cwd"] / "ray_bootstrap_config.yaml").write_text("max_workers: 2\n")
    # Ray's sockets need a short path. The last variable keeps it on the loopback interface.
    with tempfile.TemporaryDirectory() as short:
        bare["env"] |= {"TMPDIR": short, "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        output = run(*loopback_only, programs / "python", HERE / "ray_cluster.py", photos, table, timeout=900, **bare)

    outcome = json.loads(output.splitlines()[-1])
    assert outcome["killed_midway"]
    assert outcome["report"]["perceived"] == len(KEYWORDS)
    assert outcome["again"]["perceived"] == 0
    assert all(photo["objects"] for photo in outcome["single"])
    assert outcome["spread"] == outcome["single"]
