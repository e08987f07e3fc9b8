import os
import shutil
from pathlib import Path

import pytest
from browsing import Tab
from serving import hosted

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not (program and AXE.exists()):
        why = "needs Chromium (on PATH, or named by CHROMIUM) and axe-core (from `npm ci`)"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def new_tab(browser):
    """Each is a browser of its own. The test fails if anything went wrong in any."""
    tabs = []

    def opened(host, **options):
        tabs.append(Tab(browser, host, AXE.read_text("utf-8"), **options))
        return tabs[-1]

    yield opened
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in tabs:
        tab.page.context.close()
    assert faults == []
