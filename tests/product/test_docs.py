"""The examples in the README and the docs, run as written."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from helpers import ROOT, rummy, rummy_json
from rummy_cli import new_game, parse_move
from rummy_cli.sitting.commands import COMMANDS
from rummy_cli.transcript.reader import read_text

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs node")


def blocks(language, pages=PAGES):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in pages for block in pattern.findall(page.read_text(encoding="utf-8"))]


@pytest.fixture(autouse=True)
def reader_s_folder(monkeypatch):
    shutil.copytree(ROOT / "transcripts", "transcripts")
    shutil.copytree(ROOT / "docs", "docs")
    Path("mybot.py").write_text(blocks("python")[0])
    Path("bot.js").write_text(blocks("js")[0])
    monkeypatch.syspath_prepend(Path.cwd())


def commands():
    lines = {line for block in blocks("sh") for line in block.splitlines()}
    lines = sorted(line for line in lines if line.startswith(("rummy", "echo")))
    return [pytest.param(line, marks=[needs_node] * ("node" in line)) for line in lines]


@pytest.mark.parametrize("line", commands())
def test_a_command(line):
    """Matches are cut to a few games, and an analysis to the first turns."""
    words = shlex.split(line, comments=True)
    script, args = (words[1], words[4:]) if words[0] == "echo" else ("", words[1:])
    if args[:1] in (["simulate"], ["tournament"]):
        args += ["--games", "2"]
    if args[:1] in (["analyze"], ["practice"]):
        game = Path("transcripts/hard.rummy")
        game.write_text("\n".join(game.read_text().splitlines()[:15]))
    done = rummy(*args, input=script)
    assert done.returncode == 0 and done.stdout, done.stderr


def test_the_python_session():
    session = "".join(blocks("pycon"))
    test = doctest.DocTestParser().get_doctest(session, {}, "bots.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted > 10 and not failed


def test_the_bot_is_short_and_beats_easy():
    assert len(Path("mybot.py").read_text().splitlines()) <= 20
    report = rummy_json("simulate", "mybot.py:MyBot", "vs", "--easy", "--games", 40, "--seed", 2)
    assert report["stronger"] == 1


def test_the_search_bot_is_short_and_plays():
    source = blocks("python")[1]
    Path("search.py").write_text(source.replace("SAMPLES = 24", "SAMPLES = 2"))
    report = rummy_json(
        "simulate", "search.py:Search", "easy", "--games", 2, "--target", 1, "--seed", 1
    )
    assert len(source.splitlines()) < 40 and report["games"] == 2 <= report["rounds"]


@needs_node
def test_the_javascript_bot_beats_easy():
    report = rummy_json("simulate", "cmd:node bot.js", "easy", "--games", 20, "--seed", 2)
    assert report["stronger"] == 1


def test_the_learning_loop(capsys):
    pytest.importorskip("pettingzoo.test")
    names = {}
    exec(blocks("python", [ROOT / "docs/learning.md"])[0], names)
    assert names["reward"] in (1, -1) and "Easy" in capsys.readouterr().out


def test_the_protocol_names_every_key_of_a_view_and_every_kind_of_move():
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    view = new_game(["hard", "hard"]).view().as_json()
    assert [
        key for key in (*view, *view["rules"], *view["opponents"][0]) if f"`{key}`" not in page
    ] == []
    moves = re.findall(r"^\| `(.*?)`", page.split("## Cards and moves")[1].split("## ")[0], re.M)
    assert [str(parse_move(move)) for move in moves] == moves
    assert {move.split()[0] for move in moves} == {"draw", "take", "meld", "layoff", "discard"}


def test_the_policy_plays_in_a_match_and_against_itself():
    pytest.importorskip("pettingzoo.test")
    _, policy, training = blocks("python", [ROOT / "docs/learning.md"])
    Path("policy.py").write_text(policy)
    names = {}
    exec(training, names)
    table = names["table"]
    for _ in table.agent_iter():
        seen, reward, is_over, *_ = table.last()
        table.step(None if is_over else names["learner"].act(seen))
    assert table.possible_agents == ["player_0"] and reward in (1, -1)
    match = ("policy.py:Policy", "random", "--rules", "deals=1", "--games", 20, "--seed", 1)
    assert rummy_json("simulate", *match)["stronger"] == 1


def test_the_transcript():
    assert [read_text(block).game.totals for block in blocks("rummy")] == [(64, 0)]


def test_every_prompt_command_is_documented():
    pages = [ROOT / f"docs/{name}.md" for name in ("playing", "hosting", "improving")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    assert [each.name for each in COMMANDS if f"`{each.name}" not in text] == []


def test_the_manual_is_short_and_the_readme_leads_to_every_page():
    texts = [page.read_text(encoding="utf-8") for page in PAGES]
    assert sum(len(text.split()) for text in texts) < 13_000
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in texts[0]] == []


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
