import json

from conftest import CHECKOUT, OUTSIDE, make_venv, run

# FiftyOne starts and stops the mongod that it finds on the path.
READ_BACK = """
import json, fiftyone
sample = fiftyone.load_dataset("cats").first()
[match] = sample.matches.detections
print(json.dumps([sample.filepath, match.label, match.bounding_box, float(match.mask.mean())]))
"""


def test_the_example_gives_fiftyone_the_matches(wheel, photos, bare, loopback_only, tmp_path):
    # FiftyOne pins a pymongo that has no wheel for Python 3.14.
    programs = make_venv(tmp_path / "venv", wheel, "fiftyone>=1.22,<2", "--no-binary=pymongo")
    for bundled in (tmp_path / "venv").glob("lib/*/site-packages/fiftyone/db/bin/mongod"):
        bundled.unlink()
        bundled.symlink_to(OUTSIDE / "mongod")
    bare["env"] |= {"FIFTYONE_DO_NOT_TRACK": "true", "PATH": f"{OUTSIDE}:/usr/bin:/bin"}
    run(programs / "wherein", "index", photos, "--keywords", photos.parent / "keywords.csv", **bare)

    example = CHECKOUT / "examples/open_in_fiftyone.py"
    both = '"$0" "$1" cat --save-as cats && "$0" -c "$2"'
    output = run(*loopback_only, "sh", "-c", both, programs / "python", example, READ_BACK, timeout=900, **bare)
    path, label, box, filled = json.loads(output.splitlines()[-1])
    assert (path, label) == (str(photos / "cat.heic"), "cat")
    assert box[2] * box[3] > 0.3
    assert filled > 0.5
