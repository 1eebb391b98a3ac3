"""`rare`, the paper's ranking and their evaluations, on boxes with no photos."""

from xml.etree import ElementTree

import pytest

HIGH, LOW = (100, 20, 200, 120), (300, 300, 400, 400)


def import_boxes(wherein, photos):
    table = wherein.library.parent / "boxes.csv"
    rows = [
        f"{name},{word},{','.join(map(str, box))},640,480\n"
        for name, objects in photos.items()
        for word, box in objects
    ]
    table.write_text("file,label,xmin,ymin,xmax,ymax,width,height\n" + "".join(rows))
    wherein("import", "--format", "csv", table)


@pytest.fixture
def town(wherein):
    photos = {f"street{i}": [("building", HIGH), ("car", LOW)] for i in range(30)}
    photos |= {f"sea{i}": [("fish", LOW)] for i in range(60)}
    photos["flood"] = [("Cars", (100, 20, 200, 120)), ("building", LOW)]
    photos["jam"] = [("car", (10, 300, 100, 400)), ("car", LOW), ("person", HIGH)]
    photos["block"] = [("building", HIGH)]
    import_boxes(wherein, photos)
    return wherein


def paper(wherein, text):
    return wherein.json("search", text, "--ranking", "paper", "--limit", "200")


def full(hits):
    return [hit["path"] for hit in hits if not hit["partial"]]


def test_rare_names_the_layout_as_search_takes_it(town):
    (rare,) = town.json("rare")
    assert (rare["path"], rare["layout"], rare["count"], rare["of"]) == ("flood", "car above building", 1, 31)
    assert [match["box"] for match in rare["matches"]] == [list(HIGH), list(LOW)]
    assert full(town.json("search", rare["layout"])) == ["flood"]
    assert "car above building: 1 of 31" in town("rare").stdout


def test_rare_takes_a_word_or_its_kind(town):
    assert len(town.json("rare", "vehicle")) == 1
    result = town("rare", "fish")
    assert result.stdout == ""
    assert "fish" in result.stderr


def test_paper_ranks_full_then_misplaced_then_related(town):
    hits = paper(town, "car above building")
    assert full(hits) == ["flood"]
    assert hits[1]["path"].startswith("street")
    assert hits[1]["unmet"] == ["car above building"]
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)
    last = paper(town, "car")[-1]
    assert (last["path"], last["partial"], last["matches"][0]["word"]) == ("block", True, "building")
    assert paper(town, "giraffe") == []


@pytest.mark.parametrize("text", ["two cars", "car left of another car", "car, no building", "car on the left, person"])
def test_paper_applies_what_triangles_cannot_express(town, text):
    assert full(paper(town, text)) == ["jam"]


def test_paper_never_returns_what_is_ruled_out(town):
    assert [hit["path"] for hit in paper(town, "car, no building")] == ["jam"]


def test_paper_refuses_what_needs_pixels(town):
    assert "rusty" in town("search", "rusty car", "--ranking", "paper", status=2).stderr


def test_paper_finds_the_one_pair_in_a_crowd(wherein):
    crowd = [("person", (i, 200, i + 20, 300)) for i in range(600)]
    import_boxes(wherein, {"crowd": [*crowd, ("kite", (300, 100, 320, 120)), ("person", (5, 5, 10, 10))]})
    (hit,) = paper(wherein, "person above kite")
    assert not hit["partial"]
    assert hit["matches"][0]["box"] == [5, 5, 10, 10]


def test_evaluate_search_shows_what_layout_adds(wherein, tmp_path):
    bits = " 0" * 64
    lines = []
    for i in range(60):
        dog, sofa = ("10 100 110 200", "380 100 480 200")[:: 1 if i % 2 else -1]
        lines += [f"{i}.jpg dog {dog}{bits}\n", f"{i}.jpg sofa {sofa}{bits}\n"]
    (tmp_path / "rooms_test.txt").write_text("".join(lines))
    panels = wherein.json("evaluate", "search", tmp_path, "--queries", "6", "--plot", tmp_path / "figure.svg")
    assert [panel["order"] for panel in panels] == [1, 2, None]
    second = {method: gains[-1] for method, gains in panels[1]["dcg"].items()}
    assert second["default, true labels"] == second["paper, true labels"] == second["best possible"]
    assert second["text, true labels"] < 0.8 * second["best possible"]
    assert "second order" in "".join(ElementTree.parse(tmp_path / "figure.svg").getroot().itertext())


def test_evaluate_relations_counts_by_relation(wherein, tmp_path):
    import_boxes(wherein, {"a.jpg": [("kite", HIGH), ("dog", LOW)]})
    judgements = tmp_path / "judgements.csv"
    judgements.write_text("file;subject;relation;object;true\na.jpg;kite;above;dog;TRUE\na.jpg;dog;over;kite;1\n")
    above, _ = wherein.json("evaluate", "relations", judgements, tmp_path / "boxes.csv")
    assert above == {"relation": "above", "judgements": 2, "said_true": 2, "agreed": 1}
