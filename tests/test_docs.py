"""Runs the examples in the README and the manual, a page at a time, in a folder with a copy of examples/.

A block with `title="name"` is written to that file, and any other `python` block is executed. In a `console`
block, each `$ verispmd`, `$ pytest` or `$ cat` line is run, and the lines after it must appear in its output,
in order; `...` stands for any text. `$ echo $?` shows the last exit status.
"""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
README = (ROOT / "README.md").read_text()
FIGURE = re.compile(r"\d+(?:[,.]\d+)*")
PROGRAMS = 'verispmd() { "$PYTHON" -m verispmd "$@"; }; pytest() { "$PYTHON" -m pytest "$@"; }; '


def first_missing(expected, output):
    """The first piece of the expected text that the output lacks. Spacing does not count."""
    remaining = " ".join(output.split())
    for line in expected.splitlines():
        for piece in filter(None, (" ".join(part.split()) for part in line.split("..."))):
            _, found, remaining = remaining.partition(piece)
            if not found:
                return piece
    return None


def run(command, folder):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTEST_", "GITHUB_"))
    }
    done = subprocess.run(
        ["bash", "-c", PROGRAMS + command],
        cwd=folder,
        env=environment | {"PYTHON": sys.executable, "FORCE_COLOR": "", "COLUMNS": "200"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return done.returncode, done.stdout


def run_session(text, folder):
    status = None
    for command, expected in COMMAND.findall(text):
        if command == "echo $?":
            assert str(status) == expected.strip()
        elif re.search(r"(^|\| )(verispmd|pytest|cat)\b", command):
            status, output = run(command, folder)
            assert first_missing(expected, output) is None, f"$ {command}\n{output}"
            assert "internal error" not in output
            assert expected.strip() or status != 2, f"$ {command}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_as_shown(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    # One interpreter runs a page's Python blocks, so that they share their names.
    with subprocess.Popen(
        [sys.executable, "-c", INTERPRETER],
        cwd=tmp_path,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as python:
        for _, language, options, indented in BLOCK.findall(page.read_text()):
            text = textwrap.dedent(indented)
            if title := re.search(r'title="([^"]+)"', options):
                (tmp_path / title[1]).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / title[1]).write_text(text)
            elif language == "python":
                print(ascii(text), file=python.stdin, flush=True)
                assert python.stdout.readline() == "done\n", text
            elif language == "console":
                run_session(text, tmp_path)


INTERPRETER = """
import ast as _ast, linecache as _linecache, os as _os, sys as _sys
_answers = _os.fdopen(_os.dup(1), "w")
_os.dup2(2, 1)
for _number, _line in enumerate(_sys.stdin):
    _source, _name = _ast.literal_eval(_line), f"<block {_number}>"
    _linecache.cache[_name] = (len(_source), None, _source.splitlines(True), _name)
    exec(compile(_source, _name, "exec"))
    print("done", file=_answers, flush=True)
"""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_output_that_differs_is_noticed():
    assert first_missing("a ... c\nd", "a  b c\nd e") is None
    assert first_missing("a ... c\nb", "a b c") == "b"


def test_each_figure_in_the_readme_is_on_the_page_that_it_links():
    rows = re.findall(
        r"^\| \[.*?\]\(([^)#]+).*?\) \| (.*) \|$",
        README.partition("## Figures")[2].partition("\n## ")[0],
        re.MULTILINE,
    )
    assert len(rows) >= 5
    for page, result in rows:
        assert set(FIGURE.findall(result)) <= set(FIGURE.findall((ROOT / page).read_text())), result
