"""What the HTTP API does."""

import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from serving import SPEC, SPEC_FILE, serve


@pytest.fixture
def server(indexed):
    with serve(indexed) as server:
        yield server


def size_of(answer):
    return Image.open(io.BytesIO(answer.body)).size


def words_of(server, photo):
    return [found["word"] for found in server.get(f"/api/photos/{photo}").json["objects"]]


def test_every_operation_answers_as_the_openapi_file_says(server, photos):
    photo = server.hits("cup, horizontal")[0]["id"]
    server.hits("man on the left, two tripods below the sky, no cat")
    for path in ["about", "status", "words", "mistakes", "rare", "completions", f"photos/{photo}"]:
        server.get(f"/api/{path}")
    for part in ["thumbnail", "picture", "original"]:
        server.get(f"/api/photos/{photo}/{part}")
    assert server.get("/api/review", word="cup").json["total"] > 0
    assert server.get("/api/openapi.yaml").body == SPEC_FILE.read_bytes()
    key = server.post("/api/examples", (photos / "coffee.png").read_bytes()).json["key"]
    server.get(f"/api/examples/{key}")
    server.get(f"/api/examples/{key}/picture")
    server.post("/api/layout", {"example": key})
    server.post("/api/words", {"word": "cup", "kind": "thing"})
    correction = server.post("/api/corrections", {"photo": photo, "object": 0, "reject": True}).json
    server.get(f"/api/photos/{photo}")
    server.request("DELETE", f"/api/corrections/{correction['id']}")
    server.download([photo], "list")

    assert server.succeeded == {one["operationId"] for path in SPEC["paths"].values() for one in path.values()}


def test_search_gives_the_command_lines_hits_a_page_at_a_time(indexed, server):
    expected = indexed.json("search", "sky")
    assert len(expected) > 1
    assert server.hits("sky") == expected
    first = server.get("/api/search", q="sky", limit=1).json
    assert first["more"]
    assert first["hits"] + server.hits("sky", offset=1) == expected
    assert len(server.hits("")) == 5


def test_a_query_that_is_not_understood_is_pointed_at(server):
    problem = server.get("/api/search", q="cat, rating:high", status=400).json
    assert "high" in "cat, rating:high"[problem["position"] :][: problem["length"]]


def test_pictures_are_whole_or_cropped_and_kept_by_the_client(server, photos):
    base = f"/api/photos/{server.hits('cup')[0]['id']}"
    assert size_of(server.get(f"{base}/picture")) == (600, 400)
    assert size_of(server.get(f"{base}/picture", side=150, box="0,0,300,100")) == (150, 50)
    thumbnail = server.get(f"{base}/thumbnail")
    assert size_of(thumbnail) == (384, 256)
    server.get(f"{base}/thumbnail", headers={"If-None-Match": thumbnail.headers["ETag"]}, status=304)
    original = (photos / "coffee.png").read_bytes()
    assert server.get(f"{base}/original").body == original
    assert server.get(f"{base}/original", headers={"Range": "bytes=10-19"}, status=206).body == original[10:20]


def test_a_picture_from_outside_is_an_example_and_is_not_stored(server, photos):
    flipped = io.BytesIO()
    Image.open(photos / "chelsea.png").transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(flipped, "JPEG")
    example = server.post("/api/examples", flipped.getvalue()).json
    cat = max(example["objects"], key=lambda found: found["area"])
    assert cat["word"] == "cat"
    assert cat["outline"]
    query = server.post("/api/layout", {"example": example["key"], "marks": [{"box": cat["box"]}]}).json
    assert Path(server.hits(query["text"])[0]["path"]).name == "chelsea.png"
    assert server.get("/api/status").json["photos"] == 5


def test_a_correction_shows_in_search_and_can_be_undone(server):
    photo = server.hits("cat")[0]["id"]
    before = words_of(server, photo)
    change = {"photo": photo, "object": before.index("cat"), "word": "lynx"}
    server.post("/api/corrections", change | {"seen_word": "dog"}, status=400)
    correction = server.post("/api/corrections", change | {"seen_word": "cat"}).json
    assert [(match["word"], match["source"]) for match in server.hits("lynx")[0]["matches"]] == [("lynx", "corrected")]
    server.request("DELETE", f"/api/corrections/{correction['id']}")
    assert words_of(server, photo) == before
    server.request("DELETE", f"/api/corrections/{correction['id']}", status=404)


def test_a_shortlist_is_a_data_set(server):
    prepared, body = server.download([server.hits("cat")[0]["id"], 999], "coco")
    archive = zipfile.ZipFile(io.BytesIO(body))
    coco = json.loads(archive.read(next(name for name in archive.namelist() if name.endswith(".json"))))
    assert "cat" in [category["name"] for category in coco["categories"]]
    assert any(name.endswith("chelsea.png") for name in archive.namelist())
    assert [photo["id"] for photo in prepared["left_out"]] == [999]
    server.get(prepared["url"], status=404)


def test_photos_added_while_serving_keep_their_odd_names_and_outlast_their_drive(indexed, server, photos, tmp_path):
    drive = tmp_path / "drive"
    name = 'Výlet "1"\r\n<b>.png'
    for folder, sample in [("a", "coffee.png"), ("b", "chelsea.png")]:
        (drive / folder).mkdir(parents=True)
        Image.open(photos / sample).resize((120, 80)).save(drive / folder / name)
    table = tmp_path / "keywords.jsonl"
    rows = [{"file": str(path), "keywords": ["=1+1", "1987"]} for path in drive.glob("*/*")]
    table.write_text("\n".join(map(json.dumps, rows)))
    assert server.hits("1987") == []
    indexed("index", drive, "--keywords", table)
    ids = [hit["id"] for hit in server.hits("1987")]
    assert len(ids) == 2

    disposition = server.get(f"/api/photos/{ids[0]}/original").headers["Content-Disposition"]
    assert disposition.endswith("filename*=UTF-8''V%C3%BDlet%20_1_%20_b_.png")
    archive = zipfile.ZipFile(io.BytesIO(server.download(ids, "originals")[1]))
    assert archive.namelist() == ["Výlet _1_ _b_.png", "Výlet _1_ _b_ (2).png", "captions.csv"]
    assert {archive.read(name) for name in archive.namelist()[:2]} == {path.read_bytes() for path in drive.glob("*/*")}
    listed = list(csv.DictReader(io.StringIO(server.download(ids, "list")[1].decode("utf-8-sig"), newline="")))
    assert {row["file"] for row in listed} == {row["file"] for row in rows}
    assert all("=1+1" in row["keywords"] and not row["keywords"].startswith("=") for row in listed)

    private = tmp_path / "private.txt"
    private.write_text("not a photo")
    replaced = Path(server.get(f"/api/photos/{ids[0]}").json["path"])
    replaced.unlink()
    replaced.symlink_to(private)
    server.get(f"/api/photos/{ids[0]}/original", status=404)
    assert server.download(ids, "originals")[0]["photos"] == 1

    shutil.rmtree(drive)
    assert server.get(f"/api/photos/{ids[1]}").json["offline"]
    assert size_of(server.get(f"/api/photos/{ids[1]}/thumbnail")) == (120, 80)
    assert size_of(server.get(f"/api/photos/{ids[1]}/picture")) == (120, 80)
    assert "offline" in server.get(f"/api/photos/{ids[1]}/original", status=404).json["error"]
