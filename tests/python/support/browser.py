"""Headless browsers, and the dashboard as a reader sees it."""

import os
import shutil
from contextlib import contextmanager
from decimal import ROUND_HALF_UP, Decimal
from unittest import mock

import pytest
from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 760}


def installed(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on PATH")
    return program


@contextmanager
def chromium():
    program = installed("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def firefox(folder):
    """Through Mozilla's own driver, since Playwright needs a build of Firefox of its own."""
    from marionette_driver.marionette import Marionette

    options = {
        "headless": True,
        "port": 0,
        "workspace": str(folder),
        "gecko_log": str(folder / "firefox.log"),
    }
    # A release ignores the driver's dummy settings server, and calls Mozilla's, unless this is set.
    with mock.patch.dict(os.environ, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
        window = Marionette(bin=installed("firefox-esr", "firefox"), **options)
    try:
        window.start_session()
        window.set_window_rect(**DESKTOP)
        yield window
    finally:
        window.cleanup()


def dollars(amount):
    """An amount as the page should show it."""
    if amount is None:
        return "unpriced"
    if 0 < amount < Decimal("0.005"):
        return "<$0.01"
    return f"${Decimal(amount).quantize(Decimal('0.01'), ROUND_HALF_UP):,}"


def within(first=None, last=None, project=None, day="local_date"):
    """The SQL condition for a choice of filters."""
    parts = [
        first and f"{day} >= '{first}'",
        last and f"{day} <= '{last}'",
        project and f"project = '{project}'",
    ]
    return " and ".join(filter(None, parts)) or "true"


class Dashboard:
    """A written page, open with the network off. `faults` gathers errors and requests for anything else."""

    def __init__(self, browser, path, viewport=DESKTOP, **options):
        self.path = path
        self.faults = []
        self.page = page = browser.new_page(viewport=viewport, offline=True, **options)
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on(
            "request",
            lambda request: not request.url.startswith(path.as_uri()) and self.faults.append(request.url),
        )
        page.goto(path.as_uri())

    def choose(self, first=None, last=None, project=None):
        self.page.click("#presets >> text=All")
        for field, day in (("#from", first), ("#to", last)):
            if day:
                self.page.fill(field, day)
        if self.page.is_visible("#project"):
            self.page.select_option("#project", project or "")

    def text(self, selector):
        return self.page.text_content(selector)

    def figure(self, name):
        return self.text(f".figures div:has(dt:text-is('{name}')) strong")

    def rows(self, panel, part="tbody"):
        """A table's rows, each as the first line of its filled cells."""
        cells = "row => [...row.cells].map(cell => cell.innerText.split('\\n')[0]).filter(Boolean)"
        return self.page.eval_on_selector_all(f"{panel} {part} tr", f"rows => rows.map({cells})")

    def all_rows(self, panel):
        if self.page.is_visible(f"{panel} .more"):
            self.page.click(f"{panel} .more")
        return self.rows(panel)

    def legend(self, panel):
        items = "items => items.map(item => [...item.children].slice(1).map(part => part.textContent))"
        return dict(self.page.eval_on_selector_all(f"{panel} .legend li", items))

    def traces(self, panel):
        return self.page.eval_on_selector(f"{panel} .js-plotly-plot", "chart => chart.data")

    def tooltip(self, selector):
        """The lines shown with the pointer on the middle of an element."""
        self.page.mouse.move(0, 0)
        self.page.wait_for_selector("#tooltip", state="hidden")
        self.page.locator(selector).first.evaluate("node => node.scrollIntoView({block: 'center'})")
        # A scroll closes the tooltip, and is reported with the next frame.
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.page.locator(selector).first.hover(force=True)
        return [line for line in self.page.wait_for_selector("#tooltip").inner_text().splitlines() if line]


def written(project, *options):
    """Run the command, and return the file that it wrote by default."""
    project.cli("dashboard", *options)
    return project.folder / "sessionmart-dashboard.html"
