"""Static files, content security policies, and the API reference page."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from service.web.static_files import list_files


@pytest.mark.parametrize("path", ["/", "/?from=slides", "/docs", "/static/playground.html"])
def test_a_page_may_load_only_same_origin_resources(sqlite_node, path):
    response = sqlite_node.http.get(path)
    assert response.headers["content-type"] == "text/html; charset=utf-8"
    rules = [rule.split() for rule in response.headers["content-security-policy"].split(";")]
    policy = {name: sources for name, *sources in rules}
    assert policy["default-src"] == policy["frame-ancestors"] == ["'none'"]
    assert policy["script-src"] == policy["style-src"] == policy["connect-src"] == ["'self'"]
    assert set(policy["img-src"]) <= {"'self'", "blob:", "data:"}


def test_a_matching_etag_returns_304(sqlite_node):
    for name in list_files():
        etag = sqlite_node.http.get(f"/static/{name}").headers["etag"]
        response = sqlite_node.http.get(f"/static/{name}", headers={"If-None-Match": etag})
        assert (response.status_code, response.content) == (304, b"")


@pytest.mark.parametrize("name", ["absent.js", "..%2Fstatic_files.py", "oauth2-redirect.html"])
def test_only_listed_files_are_served(sqlite_node, name):
    assert sqlite_node.http.get(f"/static/{name}").status_code == 404


def test_the_app_starts_without_matplotlib():
    script = "import sys, service.api.asgi.app; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_api_reference_executes_its_example_request(open_page, sqlite_node):
    reference = open_page(f"{sqlite_node.url}/docs")
    expect(reference.page.get_by_text("Draw the training rows and the boundary")).to_be_visible()
    reference.page.get_by_text("Train a perceptron").click()
    reference.click_buttons("Execute")
    reference.expect_text(".live-responses-table", "201", "Converged after 11 updates")
