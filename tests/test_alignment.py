"""Keywords, corrections, word settings and calibration, through the program and the real networks."""

from xml.etree import ElementTree

import pytest
from conftest import KEYWORDS

CUP = [170, 15, 410, 305]
BOXES = """file,label,xmin,ymin,xmax,ymax
astronaut.png,person,20,15,365,512
camera.png,person,0,60,335,512
chelsea.png,cat,0,0,400,300
coffee.png,cup,170,15,410,305
coffee.png,spoon,320,65,425,328
"""


def shown(wherein, photo):
    return wherein.json("show", photo)[0]


def objects(wherein, photo, word):
    return [found for found in shown(wherein, photo)["objects"] if found["word"] == word]


def number_of(wherein, photo, word):
    return str([found["word"] for found in shown(wherein, photo)["objects"]].index(word) + 1)


def summary(wherein, word):
    return wherein.json("words", word)[0]


def retag(wherein, photos, folder, row):
    table = folder / "keywords.csv"
    table.write_text(f"file,keywords\n{row}\n")
    wherein("index", photos, "--keywords", table)


def test_a_keyword_is_located_with_its_evidence(indexed):
    cup = objects(indexed, "coffee.png", "cup")[0]
    assert cup["source"] == "keyword"
    assert cup["box"][:2] == pytest.approx(CUP[:2], abs=110)
    assert {"text", "detector", "presence"} <= {reason["source"] for reason in cup["evidence"]}


def test_loose_and_foreign_keywords(indexed, photos, tmp_path):
    retag(indexed, photos, tmp_path, "chelsea.png,Katze;London;2011;unsorted;bus")
    assert objects(indexed, "chelsea.png", "Katze")
    assert not objects(indexed, "chelsea.png", "cat")
    for word in ("London", "2011", "unsorted"):
        assert summary(indexed, word)["kind"] == "invisible"
    assert [mistake["word"] for mistake in indexed.json("words", "bus", "--mistakes")] == ["bus"]
    assert indexed.names("London") == ["chelsea.png"]


def test_a_correction_outlives_realigning_and_can_be_undone(indexed):
    before = shown(indexed, "chelsea.png")["objects"]
    made = indexed.json("correct", "chelsea.png", "--object", number_of(indexed, "chelsea.png", "cat"), "--word", "dog")
    assert (made[0]["word"], made[0]["rejected_word"]) == ("dog", "cat")
    indexed("index", "--realign")
    assert [found["source"] for found in objects(indexed, "chelsea.png", "dog")] == ["corrected"]
    assert indexed.names("dog") == ["chelsea.png"]
    assert indexed.json("correct", "--list") == made

    indexed("correct", "--undo", made[0]["id"])
    assert shown(indexed, "chelsea.png")["objects"] == before
    assert "no correction" in indexed("correct", "--undo", made[0]["id"], status=1).stderr


def test_a_drawn_box_and_a_rejected_word(indexed):
    indexed("correct", "coffee.png", "--box", ",".join(map(str, CUP)), "--word", "mug")
    assert [found["box"] for found in objects(indexed, "coffee.png", "mug")] == [pytest.approx(CUP)]
    indexed("correct", "rocket.jpg", "--reject", "--word", "sky")
    assert not objects(indexed, "rocket.jpg", "sky")


@pytest.mark.parametrize(
    "arguments",
    [
        ["--word", "cat"],
        ["--object", "1"],
        ["--object", "1", "--word", " "],
        ["--object", "1", "--word", "x" * 300],
        ["--box", "50,50,10,10", "--word", "cat"],
        ["--box", "0,0,nan,10", "--word", "cat"],
    ],
)
def test_a_bad_correction_is_refused_and_leaves_nothing(indexed, arguments):
    indexed("correct", "chelsea.png", *arguments, status=2)
    assert indexed.json("correct", "--list") == []


def test_kinds_and_synonyms_can_be_set_and_taken_back(indexed):
    indexed("words", "cat", "--kind", "invisible")
    assert not objects(indexed, "chelsea.png", "cat")
    indexed("words", "cat", "--kind", "auto")
    assert summary(indexed, "cat")["located"] == 1
    indexed("words", "moggie", "--same-as", "cat")
    assert indexed.names("moggie") == ["chelsea.png"]
    indexed("words", "cat", "--same-as", "moggie", status=2)


def test_words_counts_what_each_photo_shows(indexed, photos, tmp_path):
    retag(indexed, photos, tmp_path, "chelsea.png,animal|cat;2011;bus\ncoffee.png,cup;bus\ncamera.png,")
    scenes = [shown(indexed, photo) for photo in KEYWORDS]
    listed = indexed.json("words")
    for row in listed:
        tagged = [scene for scene in scenes if row["word"] in "|".join(scene["keywords"]).split("|")]
        found = [[one for one in scene["objects"] if row["word"] in (one["word"], *one["aliases"])] for scene in scenes]
        assert row["photos"] == len(tagged), row
        assert row["located"] == sum(any(one["source"] == "keyword" for one in some) for some in found), row
        reviewed = [one["confidence"] for one in indexed.json("words", row["word"], "--review")]
        assert reviewed == sorted(one["confidence"] for some in found for one in some), row
    assert {row["word"]: row["not_found"] for row in listed if row["word"] in {"animal", "bus", "2011"}} == {
        "animal": 0,
        "bus": 2,
        "2011": 0,
    }
    assert any(row["guessed"] for row in listed)


def test_a_description_locates_jargon(indexed, photos, tmp_path):
    retag(indexed, photos, tmp_path, "coffee.png,QX-7;table")
    indexed("words", "QX-7", "--description", "a cup of coffee")
    assert objects(indexed, "coffee.png", "QX-7")[0]["box"][:2] == pytest.approx(CUP[:2], abs=110)


def test_options_are_kept_until_changed(indexed):
    def sources():
        return {
            found["source"] for photo in ("astronaut.png", "coffee.png") for found in shown(indexed, photo)["objects"]
        }

    assert "guessed" in sources()
    indexed("index", "--no-guesses")
    indexed("index", "--realign")
    assert sources() == {"keyword"}
    indexed("index", "--fusion", "learned")
    assert "guessed" in sources()


def test_evaluate_makes_the_papers_tables(indexed, tmp_path):
    (tmp_path / "truth.csv").write_text(BOXES)
    report = indexed.json("evaluate", "alignment", tmp_path / "truth.csv", "--format", "csv")[0]
    assert report["photos"] == 4
    accuracy = [row["pixel_accuracy"] for row in report["table_1"]]
    assert accuracy[0] < accuracy[-1] == max(accuracy)
    assert {"person", "cat", "cup"} <= {row["detector"] for row in report["table_2"]}


def test_calibrate_tests_on_other_photos_than_it_fits(indexed, tmp_path):
    (tmp_path / "truth.csv").write_text(BOXES)
    plot = tmp_path / "plot.svg"
    report = indexed.json("calibrate", tmp_path / "truth.csv", "--format", "csv", "--plot", plot)[0]
    assert report["fitted_photos"] + report["tested_photos"] == 4
    assert report["detectors"][0]["fitted_detections"] > 0
    assert ElementTree.parse(plot).getroot().tag.endswith("svg")
    assert objects(indexed, "chelsea.png", "cat")
    indexed("calibrate", "--reset")
    assert "imported labels" in indexed("calibrate", status=1).stderr
