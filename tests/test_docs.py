"""The manual is correct and complete: its examples run, its links resolve, it names everything.

A page's `console` and `python` blocks run in order, in an empty directory, against a new service
that has no keys.
"""

import difflib
import fnmatch
import glob
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from unittest import mock
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt

import service.api.app  # noqa: F401  (The import populates ROUTES.)
from service.api.routing import ROUTES
from service.cli import perceptron
from service.settings import Settings
from tests.forked_node import ForkedNode
from tests.servers import EXECUTABLE

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
ADDRESS = "localhost:8000"


def get_page_name(page):
    return str(page.relative_to(ROOT))


def parse_page(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def list_examples(page):
    return [t for t in parse_page(page) if t.type == "fence" and t.info in ("console", "python")]


def parse_transcript(block):
    """Return each command of a console block with its documented output."""
    before, *parts = re.split(r"^\$ ((?:.*\\\n)*.*)\n", block, flags=re.MULTILINE)
    assert not before.strip(), f"A console block must start with `$ `:\n{block}"
    return zip(parts[::2], parts[1::2], strict=True)


def normalize_whitespace(text):
    """Remove whitespace between JSON tokens and at the ends of lines."""
    return re.sub(r"\s*([][{},:])\s*|[ \t\r]+(\n)", r"\1\2", text).strip()


def is_match(documented, output):
    pattern = "*".join(
        glob.escape(normalize_whitespace(fragment)) for fragment in documented.split("…")
    )
    return fnmatch.fnmatchcase(normalize_whitespace(output), pattern)


def format_diff(documented, output):
    """Split at commas, so that one incorrect field of a long response stands out."""
    expected, actual = (
        re.split(r"(?<=,)|\n", normalize_whitespace(text)) for text in (documented, output)
    )
    lines = difflib.unified_diff(expected, actual, "documented", "actual", lineterm="")
    return "\n".join(line for line in lines if len(line) > 1)


class ShellSession:
    """One bash process and one Python namespace, shared by the examples of a page."""

    def __init__(self, node, directory):
        self._address = f"localhost:{node.port}"
        self._script_path, self._output_path = directory / "command", directory / "output"
        self._globals = {"__name__": "__main__"}
        (directory / "empty").mkdir()
        path = f"{Path(EXECUTABLE).parent}{os.pathsep}{node.env['PATH']}"
        self.bash = subprocess.Popen(
            ["bash"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=directory / "empty",
            env=node.env | {"PATH": path, "no_proxy": "localhost"},
        )

    def run_command(self, command):
        """Return the exit code and the output."""
        self._script_path.write_text(command.replace(ADDRESS, self._address), encoding="utf-8")
        line = f". '{self._script_path}' </dev/null >'{self._output_path}' 2>&1; echo $?"
        print(line, file=self.bash.stdin, flush=True)
        code = int(self.bash.stdout.readline())
        output = self._output_path.read_text(encoding="utf-8", errors="replace")
        return code, output.replace(self._address, ADDRESS)

    def find_mismatches(self, block):
        for command, documented in parse_transcript(block):
            code, output = self.run_command(command)
            if not is_match(documented, output):
                yield f"$ {command}\n{output[:3000]}\n{format_diff(documented, output)[:3000]}"
            elif code and not documented.replace("…", "").strip():
                yield f"$ {command}\n{output}\nExit code {code}, but the page shows no error."

    def run_python(self, source, location, monkeypatch):
        """Use the shell's working directory and exported variables."""
        _, exported = self.run_command(
            "python -c 'import json, os; print(json.dumps(dict(os.environ)))'"
        )
        environment = json.loads(exported)
        monkeypatch.chdir(environment["PWD"])
        with mock.patch.dict(os.environ, environment):
            exec(compile(source.replace(ADDRESS, self._address), location, "exec"), self._globals)


@pytest.mark.parametrize("page", [page for page in PAGES if list_examples(page)], ids=get_page_name)
def test_examples_print_what_the_page_shows(page, sqlite_url, tmp_path, monkeypatch):
    if not (shutil.which("bash") and shutil.which("curl")):
        pytest.skip("The examples need bash and curl.")
    errors = []
    with ForkedNode(sqlite_url, tmp_path) as node:
        session = ShellSession(node, tmp_path)
        with session.bash:
            for block in list_examples(page):
                location = f"{get_page_name(page)}, the block at line {block.map[0] + 1}"
                if block.info == "python":
                    session.run_python(block.content, location, monkeypatch)
                else:
                    errors += [
                        f"{location}:\n{error}" for error in session.find_mismatches(block.content)
                    ]
    if errors:
        pytest.fail("\n\n".join(errors), pytrace=False)


@pytest.mark.parametrize(
    ("documented", "output", "expected"),
    [
        ('{\n  "w": [1, 2],\n  …\n}\n', '{"w":[1,2],"b":0}', True),
        ("…banana\n…apple\n", "0,banana\r\n1,apple\r\n", True),
        ('{"w": [1, 2], …}', '{"w":[1,20],"b":0}', False),
        ('{…"b": 0, …"w": 1…}', '{"w":1,"b":0,"c":2}', False),
        ("not separable", "notseparable", False),
        ("a*", "abc", False),
        ("", "Error", False),
    ],
)
def test_only_an_ellipsis_or_whitespace_may_differ(documented, output, expected):
    assert is_match(documented, output) is expected


def list_anchors(page):
    """Derive them from the headings, as GitHub does."""
    parsed = parse_page(page)
    titles = [
        parsed[index + 1].content for index, t in enumerate(parsed) if t.type == "heading_open"
    ]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def is_resolvable(page, link):
    target = page.parent / unquote(link.path) if link.path else page
    if link.fragment and target.suffix == ".md" and target.exists():
        return unquote(link.fragment) in list_anchors(target)
    return target.exists()


@pytest.mark.parametrize("page", PAGES, ids=get_page_name)
def test_relative_links_resolve(page):
    inline = [child.attrs for token in parse_page(page) for child in token.children or ()]
    links = [urlsplit(attrs[key]) for attrs in inline for key in ("href", "src") if key in attrs]
    broken = [link.geturl() for link in links if not link.scheme and not is_resolvable(page, link)]
    assert not broken, f"Broken: {broken}"


def test_the_manual_names_every_setting():
    documented_names = set(re.findall(r"PERCEPTRON_\w+", MANUAL))
    missing = {f"PERCEPTRON_{name.upper()}" for name in Settings.model_fields} - documented_names
    assert not missing, f"Not in the manual: {sorted(missing)}"


def is_documented(route):
    """The method and the path must share a line. A `{parameter}` may have any name."""
    path = r"\{[^}]+\}".join(map(re.escape, re.split(r"\{[^}]+\}", route.path)))
    return re.search(rf"\b{route.method}\b.*(?<![\w/}}]){path}(?![\w/{{])", MANUAL)


def test_the_manual_names_every_route():
    routes = [route for route in ROUTES if "/static/" not in route.path]
    missing = [f"{route.method} {route.path}" for route in routes if not is_documented(route)]
    assert not missing, f"Not in the manual: {missing}"


def list_command_lines(command, line):
    if not isinstance(command, click.Group):
        return [line]
    children = command.commands.items()
    return [
        full_line
        for name, child in children
        for full_line in list_command_lines(child, f"{line} {name}")
    ]


def test_the_manual_names_every_command():
    missing = [line for line in list_command_lines(perceptron, "perceptron") if line not in MANUAL]
    assert not missing, f"Not in the manual: {missing}"
