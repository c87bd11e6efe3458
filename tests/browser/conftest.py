import os

import pytest

from tests.browser.driver import LAPTOP, Server, chromium, find_chromium, open_page


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        reason = "Browser tests need Chromium on PATH, as `chromium` or `google-chrome`."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(browser, tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def visit(browser):
    """Open a link. The test fails if a page throws an error or reaches beyond this computer."""
    pages, faults = [], []

    def visit(link, viewport=LAPTOP, **options):
        page = open_page(browser, "about:blank", viewport, **options)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.route(lambda url: not url.startswith("http://127.0.0.1:"), refuse)
        page.goto(link)
        pages.append(page)
        return page

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    yield visit
    for page in pages:
        page.context.close()
    assert faults == []
