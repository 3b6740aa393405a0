"""`rummy play` and `rummy replay` without a terminal."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from helpers import CASES, COMMAND, POOR_HAND, ROOT, WINNING_HAND, deal_file, rummy, rummy_json
from rummy_cli.transcript.reader import read_file


@pytest.fixture
def game():
    return ("play", "normal", "--from", deal_file(WINNING_HAND, POOR_HAND), "--save", "g.rummy")


def moves_saved():
    return "; ".join(map(str, read_file("g.rummy").game.rounds[0].moves()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_whole_game(game, encoding, home):
    script = "# my game\r\nDRAW\r\n\r\nm 2-5s; m 7♠ 7h 7c # two\r\nmeld\r\n8h".encode(encoding)
    done = rummy(*game, input=script)
    assert (done.returncode, done.stderr) == (0, "") and done.stdout.isascii()
    assert "You go rummy! 64 doubled by the bonus is 128." in done.stdout
    assert "Normal   64           0  Ac Ad 3c 5c 6h 9c 9d Jc Jd Kd" in done.stdout
    assert "Melds  1: 2s 3s 4s 5s  2: 7c 7h 7s  3: Qd Qh Qs" in done.stdout
    assert rummy_json("replay", "g.rummy")["totals"] == [128, 0]
    assert not home.exists()


def test_a_refused_command_exits_with_its_line_and_what_was_done(game):
    done = rummy(*game, input="sort\n\nd; m 7s 7h 7c; x Jc; x 8h\nquit\n")
    assert done.returncode == 1
    assert done.stderr == "<stdin>:3: you don't hold Jc (done: d; m 7s 7h 7c; stopped at: x Jc)\n"
    assert moves_saved() == "draw 8h; meld 7c 7h 7s"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("dicard 7s", "did you mean discard?"),
        ("d; d 7s", "x 7s"),
        ("draw 8h", "draw takes no card"),
        ("draw 9h", "draw takes no card"),
        ("7s", "draw first"),
        ("d; 7s 7h 7c", "meld 7c 7h 7s"),
        ("d; x7s", "put a space"),
        ("d; undo", "nothing to undo"),
        ("d; m 7s 7h 7c; x 8h; undo", "nothing to undo"),
        ("sort sideways", "melds, suit or rank"),
        ("move 7s 99", "1 to 10"),
        ("score now", "takes nothing"),
        ("save no/such/folder.rummy", "cannot save"),
        ("save deal.rummy", "already exists"),
        ("\x1b[2Jhello", r"'\x1b[2jhello' is not a command"),
    ],
)
def test_errors_teach(game, script, cause):
    done = rummy(*game, input=script)
    assert done.returncode == 1 and cause in done.stderr


def test_undo_takes_back_the_melds_in_the_save_too(game):
    assert rummy(*game, input="d; m 7s 7h 7c; m 2-4s; l 5s; undo; m Qd Qh Qs").returncode == 0
    assert moves_saved() == "draw 8h; meld Qd Qh Qs"


def test_input_after_the_end_is_ignored_with_a_warning(game):
    done = rummy(*game, input="d; m; 8h\nnonsense\n")
    assert done.returncode == 0 and "ignored" in done.stderr


def test_the_same_seed_and_commands_give_the_same_game():
    runs = [rummy("easy", "hard", "--seed", 9, "--save", name, input="d\n") for name in "ab"]
    assert runs[0].stdout == runs[1].stdout
    assert Path("a").read_bytes() == Path("b").read_bytes()


def test_a_resumed_game_is_the_one_that_would_have_been(game):
    rummy(*game, "--seed", 1, input="d; m 7s 7h 7c")
    assert rummy("--resume", "g.rummy", input="undo; x 8h; d").returncode == 0
    rummy(*game[:-1], "straight.rummy", "--seed", 1, input="d; x 8h; d")
    assert Path("g.rummy").read_text() == Path("straight.rummy").read_text()


def test_resuming_into_a_new_file_leaves_the_old_one(game):
    before = Path("deal.rummy").read_text()
    assert rummy("--resume", "deal.rummy", "--save", "g.rummy", input="d").returncode == 0
    assert Path("deal.rummy").read_text() == before and moves_saved() == "draw 8h"


def test_information_commands(game):
    output = rummy(*game, "--rules", "club", input="help\nrules\nscore\nd; 8h\npile\nsave").stdout
    for text in (
        "layoff 8h on 1",
        "One meld a turn",
        "You: 0, Normal: 0",
        "first: Kc 8h",
        "g.rummy",
    ):
        assert text in output


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        ("--save deal.rummy", 1, "already exists"),
        ("--save .", 1, "folder"),
        ("--save no/g.rummy", 1, "no folder"),
        ("--resume nothing.rummy", 1, "no such file"),
        ("--resume", 2, "must name the game"),
        ("--resume deal.rummy --rules club", 2, "keeps its rules"),
        ("hard --resume deal.rummy", 2, "keeps its players"),
        ("easy easy --from deal.rummy", 2, "2 players, not 3"),
        ("deal.rummy", 2, "rummy replay deal.rummy"),
        ("--keys", 2, "needs a terminal"),
        ("--target 10001", 2, "--target"),
        ("--seed 99999999999999999999", 2, "--seed"),
        ("simulat", 2, "did you mean simulate?"),
    ],
)
def test_bad_starts(game, args, status, cause):
    before = Path("deal.rummy").read_bytes()
    done = rummy(*args.split())
    assert done.returncode == status and cause in done.stderr
    assert Path("deal.rummy").read_bytes() == before


def test_replay_reports_each_bad_file_and_goes_on():
    files = [CASES / "illegal/ace-is-low.rummy", "missing", CASES / "legal/block-tie.rummy"]
    done = rummy("replay", *files, "--json")
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 2
    assert json.loads(done.stdout)["rounds"] == [{"winner": None, "points": 0, "ending": "block"}]


def test_replay_tells_each_turn():
    output = rummy("replay", CASES / "typed/clean.rummy").stdout
    assert "North draws 9d, melds 5h 6h 7h, melds 4c 4d 4s, discards Ks." in output
    assert "East goes rummy!" in output and "unfinished" in output


def test_escapes_in_names_never_reach_the_output():
    text = (CASES / "typed/clean.rummy").read_text()
    name = "a\x1b[31m.rummy" if os.name == "posix" else "a.rummy"  # Windows allows no such name.
    Path(name).write_text(text.replace("North", r'"\u001b]0;x\u0007\n\u202e\u009b[red]"'))
    commands = [("replay", name), ("replay", name + "?"), ("--resume", name), ("analyze", name)]
    for done in (rummy(*command) for command in commands):
        assert (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_a_closed_pipe_ends_quietly():
    files = [str(path) for path in ROOT.glob("transcripts/*.rummy")] * 30
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "replay", *files], **pipes) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("words", "status", "error"),
    [
        ("replay deal.rummy <&-", 0, ""),
        ("--from deal.rummy <&-", 0, ""),
        ("stats >&-", 1, "error: cannot write: standard output is closed\n"),
        ("replay nothing 2>&-", 1, ""),
    ],
)
def test_a_closed_stream(game, words, status, error):
    done = subprocess.run(f"{shlex.join(COMMAND)} {words}", shell=True, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (status, error)
    assert bool(done.stdout) == (status == 0)


def test_the_null_device_is_no_terminal(game, home):
    nowhere = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
    for args in (["replay", "deal.rummy", "--text"], ["hard"]):
        assert subprocess.run([*COMMAND, *args], **nowhere).returncode == 0
    assert not home.exists()


def test_one_dash_will_do_for_two():
    report = rummy_json("simulate", "-hard", "vs", "-easy", "-games", 2)
    assert [player["name"] for player in report["players"]] == ["hard", "easy"]
    assert rummy("simulate", "-hrad", "vs", "-easy").returncode == 2
    assert "> -hard " in rummy("--name", "-hard").stdout


def test_shell_completion(monkeypatch):
    def complete(*words):
        monkeypatch.setenv("_RUMMY_COMPLETE", "bash_complete")
        monkeypatch.setenv("COMP_WORDS", " ".join(["rummy", *words]))
        monkeypatch.setenv("COMP_CWORD", str(len(words)))
        return [line.partition(",")[2] for line in rummy().stdout.split()]

    assert complete("h") == ["host", "hint", "hard"] and complete("--k") == ["--keys"]
    assert complete("hard", "--r") == ["--rules", "--resume"]
    assert complete("si") == ["simulate"]
    assert complete("simulate", "hard", "vs", "e") == ["easy", "expert"]
    assert complete("play", "--rules", "cl") == ["club"]


def test_a_script_file_past_the_limit_is_refused_before_it_is_read():
    Path("big.txt").write_text("sort\n" * 4_000_000)
    with Path("big.txt").open() as script:
        done = subprocess.run(COMMAND, stdin=script, capture_output=True, text=True, timeout=20)
    assert (done.returncode, done.stdout) == (1, "") and "the limit is 16 MiB" in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_gets_one_error(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "rules"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "error: cannot write: No space left on device\n")
