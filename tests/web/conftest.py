import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.page_object import PageObject

OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """Module-scoped: Playwright's running event loop would interfere with other tests."""
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if not executable:
        pytest.skip("Chromium is not installed: chromium was not found on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=OFFLINE_FLAGS)


@pytest.fixture
def open_page(browser):
    """Open a URL in a new profile. A console error or an external request fails the test."""
    page_objects = []

    def open_url(url, **device):
        device = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"} | device
        page_objects.append(PageObject(browser.new_page(**device), url))
        return page_objects[-1]

    yield open_url
    for page_object in page_objects:
        page_object.page.context.close()
    assert [
        error for page_object in page_objects for error in page_object.list_unexpected_errors()
    ] == []


@pytest.fixture
def playground(open_page, sqlite_node):
    return open_page(sqlite_node.url)
