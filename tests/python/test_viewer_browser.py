"""Finding and reading a session in Chromium and in Firefox."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE, firefox
from support.lines import assistant, text, tool_result, tool_use, user, write
from support.project import Project
from support.reading import HOSTILE_ID, LONG_TURNS, running_viewer, write_conversations

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

UNFOLD_ALL = "document.querySelectorAll('main details').forEach((details) => (details.open = true))"
ELEMENTS_AND_EFFECT = (
    "[document.querySelectorAll('main img, main script, main i').length, window.hit ?? null]"
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("reading"))
    write_conversations(project.sources)
    return project.build()


@pytest.fixture(scope="module")
def viewer(project):
    with running_viewer(project) as running:
        yield running


@pytest.fixture
def visit(browser, viewer):
    """Opens a page, which must raise no error and ask no one but the viewer."""
    pages, faults = [], []

    def open_page(address, viewport=DESKTOP, **options):
        page = browser.new_page(viewport=viewport, **options)
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "request", lambda sent: sent.url.startswith((viewer.link, "file:")) or faults.append(sent.url)
        )
        page.goto(address if address.startswith("file:") else viewer.link + address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def test_a_word_is_found_by_keyboard_and_shown_in_its_result(visit):
    page = visit("sessions")
    page.keyboard.press("/")
    page.keyboard.type("wombat\n")
    page.locator(".hit").press("Enter")
    expect(page.locator(".tool.target .body")).to_contain_text("line 3000 wombat")
    found = page.evaluate("[...CSS.highlights.get('found')][0].getBoundingClientRect().top")
    assert 0 < found < DESKTOP["height"]


def test_the_dashboard_leads_to_a_session_a_prompt_and_a_cache_break(visit):
    page = visit("")
    page.click("#breaks a")
    expect(page.locator(".target")).to_contain_text("Cache break: idle")
    expect(page.locator(".target")).to_be_in_viewport()
    page.go_back()
    page.click("#prompts a >> text=Question 100")
    expect(page.locator(".target")).to_contain_text("Turn 100")
    page.go_back()
    page.click("#sessions a >> text=Fix the")
    expect(page.locator("h1")).to_contain_text("Fix the")


def test_a_session_reads_like_a_chat(visit):
    page = visit("session?id=work")
    expect(page.locator(".prompt strong")).to_have_text("cart")
    expect(page.locator(".turn-cost b")).to_have_text(["$0.02", "$0.01"])
    expect(page.locator(".prose pre .k")).to_have_text("return")
    assert [page.inner_text("del"), page.inner_text("ins")] == ["b = 2", "b = 3"]
    expect(page.locator(".prompt img")).to_have_js_property("naturalWidth", 1)

    page.locator(".thinking summary").press("Enter")
    expect(page.locator(".thinking .body")).to_contain_text("Perhaps the rounding")
    page.click("[data-kind=subagent] summary")
    expect(page.locator(".nested")).to_contain_text("Numbat")
    page.click("text=Whole message")
    expect(page.locator(".long .body")).to_contain_text("finally.")


def test_the_chart_and_the_keys_move_through_a_long_session(visit):
    page = visit("session?id=long")
    page.click(".columns .broke")
    expect(page.locator(".target")).to_contain_text("Answer 100")
    page.keyboard.press("j")
    expect(page.locator(".prompt:focus")).to_contain_text("Question 101")
    page.wait_for_url("**at=20*")
    page.click("text=Go to the end")
    expect(page.locator(".target")).to_contain_text(f"Answer {LONG_TURNS}")


def test_scrolling_up_loads_every_message_once(visit):
    page = visit("session?id=long&at=300")
    while page.locator(".earlier").count():
        loaded = page.locator(".step").count()
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator(".step")).not_to_have_count(loaded)
    assert page.eval_on_selector_all(".step", "steps => steps.map(step => +step.dataset.seq)") == [
        *range(1, 301)
    ]


def test_hostile_text_stays_text_in_the_viewer_and_the_shared_page(visit, project, tmp_path):
    project.cli("show", HOSTILE_ID, "--html", tmp_path / "page.html")
    for address in (f"session?id={quote(HOSTILE_ID, safe='')}", (tmp_path / "page.html").as_uri()):
        page = visit(address)
        page.evaluate(UNFOLD_ALL)
        expect(page.locator(".body").filter(has_text='<img src=x onerror="hit=1">')).to_have_count(4)
        assert page.evaluate(ELEMENTS_AND_EFFECT) == [0, None]


@pytest.mark.parametrize("address", ["", "sessions", "search?q=line", "session?id=work", "session?id=odd"])
def test_a_dark_phone_has_no_sideways_scroll(visit, address):
    page = visit(address, PHONE, color_scheme="dark", is_mobile=True, has_touch=True)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(231, 235, 241)"


def test_a_running_session_grows_without_a_reload(visit, project):
    file = project.sources / "running.jsonl"
    write(file, [user("running", 0, "Go"), assistant("running", 1, "r1", tool_use("r", command="make"))])
    page = visit("session?id=running")
    page.click(".tool summary")
    expect(page.locator(".tool .body")).to_contain_text("No result")

    write(
        file,
        [tool_result("running", 2, "r", "built"), assistant("running", 3, "r2", text("All built."))],
        "a",
    )
    expect(page.locator(".step")).to_contain_text(["Go", "make", "All built."])
    expect(page.locator(".tool .body")).to_contain_text("built")
    expect(page.locator(".turn-cost")).to_contain_text("2 calls")
    expect(page.locator(".columns a")).to_have_count(2)


def test_firefox_finds_reads_and_keeps_text_as_text(viewer, tmp_path):
    from marionette_driver.wait import Wait

    with firefox(tmp_path) as window:

        def find(selector):
            """Only on a page that has loaded, since a click misses while its styles are still to come."""
            script = "return document.readyState === 'complete' && document.querySelector(arguments[0])"
            return Wait(window, 60).until(lambda _: window.execute_script(script, [selector]))

        window.navigate(viewer.link)
        assert find("#spend .point").is_displayed()
        find("#search").send_keys("wombat\ue007")
        find(".hit").click()
        assert "line 3000 wombat" in find(".tool.target .body .output").text
        find("[data-kind=subagent] summary").click()
        assert "Find the callers" in find(".nested .prompt").text

        window.navigate(f"{viewer.link}session?id={quote(HOSTILE_ID, safe='')}")
        window.execute_script(UNFOLD_ALL)
        assert '<img src=x onerror="hit=1">' in find(".body .command").text
        assert window.execute_script(f"return {ELEMENTS_AND_EFFECT}", sandbox=None) == [0, None]
