"""What the server refuses, and that it goes on serving."""

from contextlib import ExitStack, closing
from urllib.parse import parse_qs, urlsplit

import pytest
from conftest import Wherein
from serving import serve


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    """Boxes alone, so no network is loaded. One names a file that exists and is no photo."""
    folder = tmp_path_factory.mktemp("labelled")
    (folder / "private.txt").write_text("not a photo")
    (folder / "boxes.csv").write_text(
        f"file,label,xmin,ymin,xmax,ymax,width,height\n{folder}/private.txt,cow,1,1,50,50,100,100\n"
    )
    wherein = Wherein(folder / "library")
    wherein("import", "--format", "csv", folder / "boxes.csv")
    return wherein


@pytest.fixture(scope="module")
def server(labelled):
    with serve(labelled) as server:
        yield server


def test_it_listens_on_loopback_with_a_page_that_may_load_nothing_else(server):
    assert server.url == f"http://127.0.0.1:{server.port}/"
    page = server.get("/words")
    assert b"/page.js" in page.body
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert page.headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:9"}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:9", "Origin": "http://localhost:10"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_host_and_origin(server, headers, status):
    server.get("/api/search", q="cow", headers=headers, status=status)
    server.post("/api/layout", {"marks": [{"box": [0, 0, 1, 1], "word": "cow"}]}, headers=headers, status=status)


def test_other_sites_may_link_to_the_page(server):
    server.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"})
    server.get("/page.js", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, status=403)


def test_another_address_needs_the_token_that_it_makes(labelled):
    with serve(labelled, "--host", "0.0.0.0") as server:
        [token] = parse_qs(urlsplit(server.url).query)["token"]
        assert len(token) == 32
        server.get("/", status=401)
        server.get("/", token="0" * 32, status=401)
        server.get("/api/status", status=401)
        server.get("/api/status", headers={"Authorization": f"Bearer {token[:-1]}"}, status=401)
        server.get("/api/status", headers={"Authorization": f"Bearer {token}", "Host": "archive.example"})
        welcome = server.get("/", token=token, status=303)
        assert welcome.headers["Location"] == "/"
        cookie, *attributes = welcome.headers["Set-Cookie"].split("; ")
        assert "HttpOnly" in attributes
        server.get("/api/status", headers={"Cookie": f"other=1; {cookie}"})
        server.get("/api/status", headers={"Cookie": cookie, "Origin": "http://other.example"}, status=403)


def test_a_token_of_ones_own_guards_loopback_too(labelled):
    with serve(labelled, WHEREIN_TOKEN="a-token-of-my-own") as server:
        server.get("/api/status", status=401)
        server.get("/api/status", headers={"Authorization": "Bearer a-token-of-my-own"})
    assert "16" in labelled("serve", "--port", "0", env={"WHEREIN_TOKEN": "short"}, status=2).stderr


def test_a_port_in_use_is_an_error(labelled, server):
    assert "--port" in labelled("serve", "--port", str(server.port), status=1, timeout=60).stderr


def test_it_serves_no_other_file(server):
    photo = server.hits("cow")[0]["id"]
    for part in ["original", "thumbnail", "picture"]:
        server.get(f"/api/photos/{photo}/{part}", status=404)
    server.post("/api/downloads", {"photos": [photo], "format": "originals"}, status=400)
    for path in [
        "/library.db",
        "/../private.txt",
        "/api/photos/..%2Fprivate.txt",
        "/api/photos/77",
        "/api/downloads/x",
    ]:
        server.get(path, status=404)


@pytest.mark.parametrize(
    ("path", "parameters", "named"),
    [
        ("/api/search", {}, "`q`"),
        ("/api/search", {"q": "cow", "limit": "1001"}, "`limit`"),
        ("/api/search", {"q": "cow", "limit": "-1"}, "`limit`"),
        ("/api/search", {"q": "cow", "offset": "1x"}, "`offset`"),
        ("/api/search", {"q": "cow", "ranking": "best"}, "best"),
        ("/api/search", {"q": "é" * 4001}, "8000"),
        ("/api/review", {"word": "w" * 501}, "500"),
        ("/api/photos/4294967297", {}, "`id`"),
        ("/api/photos/1/picture", {"side": "5000"}, "`side`"),
        ("/api/photos/1/picture", {"box": "1,2,nan,4"}, "`box`"),
    ],
)
def test_a_wrong_parameter_is_named(server, path, parameters, named):
    assert named in server.get(path, status=400, **parameters).json["error"]


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/api/corrections", b"{", "JSON"),
        ("/api/corrections", b"[" * 30_000, "nested"),
        ("/api/corrections", b"[]", "object"),
        ("/api/corrections", {}, "`photo`"),
        ("/api/corrections", {"photo": 1, "word": "cow", "rejcet": True}, "`rejcet`"),
        ("/api/corrections", {"photo": 1, "word": "cow", "reject": "yes"}, "`reject`"),
        ("/api/corrections", {"photo": 1.5}, "`photo`"),
        ("/api/corrections", {"photo": 1, "word": "cow", "box": [200, 200, 300, 300]}, "100 by 100"),
        ("/api/layout", {"marks": [{"box": [0, 0, 1, 1], "word": "cow"}] * 25}, "24"),
        ("/api/words", {"word": "cow", "kind": "animal"}, "animal"),
        ("/api/downloads", {"photos": [1] * 5001, "format": "list"}, "5000"),
        ("/api/downloads", {"photos": [1], "format": "../x"}, "coco"),
        ("/api/examples", b"not a picture", "example"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_wrong_body_is_named(server, path, body, named):
    assert named in server.post(path, body, status=400).json["error"]


def test_what_is_too_large_is_refused_before_it_is_sent(server):
    server.post("/api/words", None, headers={"Content-Length": str(64 * 2**10 + 1)}, status=413)
    server.post("/api/examples", None, headers={"Content-Length": str(100 * 2**20 + 1)}, status=413)
    server.post("/api/words", iter([b" " * 70_000]), status=413)
    server.get("/api/search", q="x" * 33_000, status=414)
    assert server.request("PUT", "/api/words", status=405).headers["Allow"] == "GET, POST"


def test_idle_connections_keep_nobody_waiting(server):
    """A server that queued would close the first of them, for idleness, before it answered the last."""
    with ExitStack() as stack:
        connections = [stack.enter_context(closing(server.connect())) for _ in range(100)]
        for connection in connections:
            connection.connect()
        for connection in reversed(connections):
            connection.request("GET", "/api/about")
        assert [connection.getresponse().status for connection in connections] == [200] * 100
