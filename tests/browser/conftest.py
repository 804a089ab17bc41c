import os
from contextlib import suppress

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.jupyter import PATIENCE, QUIET, Lab, chromium, serving

# anywidget logs this on a busy machine. test_panel.py holds that such a widget still works.
LOADED_LATE = "[anywidget] Failed to initialize model."


@pytest.fixture(scope="session")
def browser():
    if not chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium or Chrome on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=QUIET)


@pytest.fixture
def errors():
    return []


@pytest.fixture
def page(browser, errors):
    """A page 1280 pixels wide. An error in its console fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE)
    page = context.new_page()
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    seen = [error for error in errors if error != LOADED_LATE]
    with suppress(Error):  # a test may have left JupyterLab
        page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
    context.close()
    assert seen == []


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def lab(page, server):
    return Lab(page, server)
