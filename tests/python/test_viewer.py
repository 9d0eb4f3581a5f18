"""The viewer's answers, without a browser."""

import re
import socket
from html.parser import HTMLParser
from urllib.parse import quote

import duckdb
import pytest

from sessionmart.web.markup import markdown
from support.reading import HOSTILE_ID, LONG_TURNS, MARKDOWN_TRAPS, PNG, running_viewer

ODD = quote(HOSTILE_ID, safe="")


@pytest.fixture(scope="module")
def project(readable, tmp_path_factory):
    return readable.copy(tmp_path_factory.mktemp("viewer"))


@pytest.fixture(scope="module")
def viewer(project):
    with running_viewer(project, "--no-refresh") as running:
        yield running


def elements(html):
    """Each element's tag and attributes."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def seqs(html):
    return [int(each["data-seq"]) for _, each in elements(html) if "data-seq" in each]


def sessions_listed(html):
    return re.findall(r'class="row[^"]*" href="session\?id=(\w+)', html)


def test_only_the_link_opens_it(viewer):
    key = viewer.address.path.strip("/")
    assert viewer.address.hostname == "127.0.0.1" and len(key) >= 24
    for path in ("/", "/sessions", "/static/base.css", f"/{key[:-1]}/", f"/{key}x/sessions", "/%C3%A9/"):
        response = viewer.request(path)
        assert response.status == 403 and key.encode() not in response.body
    assert viewer.request(f"/{key}").getheader("Location") == f"/{key}/"
    assert viewer.request(f"/{key}/sessions", Host=f"localhost:{viewer.address.port}").status == 200
    assert viewer.request(f"/{key}/sessions", Host=f"example.com:{viewer.address.port}").status == 400


def test_every_answer_forbids_other_sources_and_hides_the_key(viewer):
    for page in ("", "sessions", "session?id=work", "image?id=work&seq=1&idx=0", "nowhere"):
        response = viewer.get(page)
        assert response.getheader("Content-Security-Policy").startswith(
            "default-src 'none'; script-src 'self';"
        )
        assert response.getheader("Referrer-Policy") == "no-referrer"


def test_no_connection_is_held_between_requests(viewer, project):
    viewer.text("session?id=work")
    with duckdb.connect(project.db) as writer:
        assert writer.execute("select count(*) from ctx_sessions").fetchall() == [(3,)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["long", "odd", "work"]),
        ("order=cost", ["long", "work", "odd"]),
        ("project=/srv/shop", ["work"]),
        ("since=2026-06-11", ["long"]),
        ("until=2026-06-10&q=CART+fix", ["work"]),
        ("agent=codex", []),
        ("page=2", []),
    ],
)
def test_sessions_are_listed_newest_first_and_filtered(viewer, query, expected):
    assert sessions_listed(viewer.text(f"sessions?{query}")) == expected


def test_projects_with_one_name_are_told_apart_and_unknown_is_not_zero(viewer):
    page = viewer.text("sessions")
    assert ">ada/shop</bdi>" in page and ">srv/shop</bdi>" in page
    assert "<b>unpriced</b>" in page and "$0.00" not in page


def test_a_hit_leads_to_its_message(viewer):
    page = viewer.text("search?q=wombat")
    assert 'href="session?id=work&amp;at=3&amp;q=wombat"' in page and "<mark>wombat</mark>" in page
    assert sessions_listed(viewer.text("search?q=wombat&role=user")) == []


def test_a_page_holds_only_a_window_of_a_long_session(viewer):
    assert seqs(viewer.text("session?id=long")) == list(range(1, 81))
    assert seqs(viewer.text("session?id=long&turn=100")) == list(range(187, 267))
    assert seqs(viewer.text("steps?id=long&before=187")) == list(range(107, 187))
    assert seqs(viewer.text("session?id=long&at=99999"))[-1] == 2 * LONG_TURNS


def test_a_cache_break_is_marked_on_the_chart_and_at_its_step(viewer):
    page = viewer.text("session?id=long&at=200")
    [marked] = [each for tag, each in elements(page) if tag == "a" and "broke" in each.get("class", "")]
    assert marked["href"] == "session?id=long&at=200"
    # 99,000 tokens written at $3.75 a million in place of being read at $0.30.
    assert "99.0k tokens were sent again, for $0.34 extra" in page


def test_a_long_result_is_fetched_only_on_demand(viewer):
    assert "line 3000" not in viewer.text("session?id=work")
    assert viewer.text("part?id=work&seq=2&idx=2").count(" is fine\n") == 5999


def test_an_image_is_served_only_if_it_is_a_raster(viewer):
    response = viewer.get("image?id=work&seq=1&idx=0")
    assert (response.getheader("Content-Type"), response.body) == ("image/png", PNG)
    assert viewer.get("image?id=work&seq=12&idx=0").status == 404


@pytest.mark.parametrize(
    "page",
    [
        "sessions",
        "search?q=quoll",
        "search?q=%22%3E%3Cimg+onerror%3Dx%3E&project=%22%3E%3Cimg%3E&session=%22%3E%3Cimg%3E",
        "session?id=%3Cimg+onerror%3Dx%3E",
        f"session?id={ODD}",
        *(f"part?id={ODD}&seq=2&idx={idx}" for idx in range(5)),
    ],
)
def test_transcript_text_makes_no_element(viewer, page):
    response = viewer.get(page)
    assert b"&lt;img" in response.body
    for tag, attributes in elements(response.body.decode()):
        assert tag != "img" and not [name for name in attributes if name.startswith("on")]
        assert tag != "script" or attributes["src"].startswith("static/")


def test_markdown_links_only_to_the_web_and_loads_nothing():
    links = [each.get("href") for tag, each in elements(markdown(MARKDOWN_TRAPS)) if tag in {"a", "img"}]
    assert links == ["http://127.0.0.1:9/pixel.png", None, "https://example.com/%22onmouseover=%22hit=1"]


@pytest.mark.parametrize(
    ("page", "status", "complaint"),
    [
        ("session?id=nobody%00", 404, "No session id"),
        ("session?id=work&at=-1", 404, "must be a number"),
        ("session?id=work&turn=9", 404, "no turn 9"),
        ("part?id=work&seq=999999999999999&idx=0", 404, "no such message"),
        ("sessions?since=20266-01-01", 400, "not a date"),
        ("search?q=a&role=nobody", 400, "no role"),
    ],
)
def test_a_wrong_address_is_explained(viewer, page, status, complaint):
    response = viewer.get(page)
    assert response.status == status and complaint in response.body.decode()


def test_every_page_says_when_the_tables_are_behind(viewer, project, tmp_path):
    project.execute("update sessionmart_internal.build_state set watermark = watermark - 2")
    try:
        for page in ("", "sessions", "search", "session?id=work"):
            assert "2 lines behind the archive" in viewer.text(page)
        done = project.cli("show", "work", "--no-refresh", "--html", tmp_path / "page.html")
        assert "2 lines behind" in done.stderr and "behind" in (tmp_path / "page.html").read_text()
    finally:
        project.execute("update sessionmart_internal.build_state set watermark = watermark + 2")


def test_the_front_page_follows_the_warehouse(viewer, project):
    assert "Bilby" not in viewer.text("")
    project.execute("update turn_costs set prompt = 'Bilby' where session_id = 'long'")
    assert "Bilby" in viewer.text("")


def test_a_taken_port_gets_one_line(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = project.cli("ui", "--no-open", "--no-refresh", "--port", taken.getsockname()[1], check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "--port" in done.stderr
