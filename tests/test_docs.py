"""The examples in the README and the docs, run as written."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from helpers import ROOT, rummy, rummy_json
from rummy_cli.transcript.reader import read_text
from rummy_cli.ui.play.registry import COMMANDS

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text(encoding="utf-8"))]


@pytest.fixture(autouse=True)
def reader_s_folder(monkeypatch):
    shutil.copytree(ROOT / "transcripts", "transcripts")
    Path("mybot.py").write_text(blocks("python")[0])
    monkeypatch.syspath_prepend(Path.cwd())


def commands():
    lines = {line for block in blocks("sh") for line in block.splitlines()}
    return sorted(line for line in lines if line.startswith(("rummy", "echo")))


@pytest.mark.parametrize("line", commands())
def test_a_command(line):
    """Matches are cut to a few games, and an analysis to the first turns."""
    words = shlex.split(line, comments=True)
    script, args = (words[1], words[4:]) if words[0] == "echo" else ("", words[1:])
    if args[:1] in (["simulate"], ["tournament"]):
        args += ["--games", "2"]
    if args[:1] == ["analyze"]:
        Path(args[1]).write_text("\n".join(Path(args[1]).read_text().splitlines()[:15]))
    done = rummy(*args, input=script)
    assert done.returncode == 0 and done.stdout, done.stderr


def test_the_python_session():
    (session,) = blocks("pycon")
    test = doctest.DocTestParser().get_doctest(session, {}, "bots.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted > 10 and not failed


def test_the_bot_is_short_and_beats_easy():
    assert len(Path("mybot.py").read_text().splitlines()) <= 20
    report = rummy_json("simulate", "mybot.py:MyBot", "vs", "--easy", "--games", 40, "--seed", 2)
    assert report["stronger"] == 1


def test_the_search_bot_is_short_and_plays():
    source = blocks("python")[1]
    Path("search.py").write_text(source.replace("SAMPLES = 60", "SAMPLES = 2"))
    report = rummy_json(
        "simulate", "search.py:Search", "easy", "--games", 2, "--target", 1, "--seed", 1
    )
    assert len(source.splitlines()) <= 30 and report["games"] == 2 <= report["rounds"]


def test_the_transcript():
    assert [read_text(block).game.totals for block in blocks("rummy")] == [(64, 0)]


def test_every_prompt_command_is_documented():
    page = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    assert [each.name for each in COMMANDS if f"`{each.name}" not in page] == []


def test_ci_runs_the_readme_s_test_command():
    (command,) = [line for block in blocks("sh") for line in block.splitlines() if "pytest" in line]
    assert command in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()
