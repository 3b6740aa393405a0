"""A user's Python bot: how it is loaded, given its options, and named when it fails."""

import linecache
import os
import re
import runpy
from pathlib import Path

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json
from helpers.custom_bots import PYTHON_BOT, write_bot
from rummy_cli import BotError, new_game, simulate
from rummy_cli.seating.custom import read_options
from rummy_cli.transcript.reader import read_file


def test_a_bot_plays_the_same_from_a_file_or_a_module_with_any_jobs():
    write_bot('print("thinking")')
    match = ("simulate", "--games", 6, "--seed", 1, "--target", 20, "hard")
    reports = [rummy_json(*match, "mybot.py:Bot", "--jobs", 1), rummy_json(*match, "mybot:Bot")]
    assert reports[0]["turns"] == reports[1]["turns"]
    assert reports[0]["players"][1]["name"] == "mybot.py:Bot"


@pytest.mark.parametrize(
    ("fault", "cause", "has_traceback"),
    [
        ("1 / 0", "failed: ZeroDivisionError", True),
        ("e = KeyError(1); e.add_note('a note'); raise e", "failed: KeyError: 1", True),
        ("sys.exit(0)", "failed: SystemExit", True),
        ("return 'draw'", "returned 'draw', not a move", False),
        ("return parse_move('meld 2c 9d Kh')", "illegal move", False),
        ("re.match('(a*)*b', 'a' * 99)", "timed out", True),
        ("os._exit(0)", "ended with exit status 0", False),
        ("os.abort()", "died of signal 6", True),
    ],
)
def test_a_failing_bot_stops_the_run(fault, cause, has_traceback):
    limit = 0.5 if cause == "timed out" else 60
    match = ("simulate", "easy", write_bot(fault), "--seed", 77, "--jobs", 1)
    done = rummy(*match, "--move-timeout", limit, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(f"bot mybot.py:Bot .*{cause}", done.stderr) and "--seed 77" in done.stderr
    assert ('File "mybot.py", line 11' in done.stderr) == has_traceback
    (saved,) = re.findall(r"is in (\S+\.rummy)", done.stderr)
    assert read_file(saved).game.rounds[-1].table.turn == 1


def test_a_bot_plays_the_same_games_in_its_own_process_as_in_this_one():
    seat, match = write_bot(), {"games": 4, "rules": "block,ace=wrap,deals=2", "seed": 3}
    here = simulate([runpy.run_path("mybot.py")["Bot"], "hard"], **match).as_json()
    apart = simulate([seat, "hard"], **match).as_json()
    here["players"][0]["name"] = seat
    assert here == apart


def test_two_bots_keep_their_own_neighbours():
    seats = [f"{CASES}/faults/{name}/bot.py:Bot" for name in ("eager", "timid")]
    done = rummy("simulate", *seats, "--games", 4, "--seed", 1, "--target", 20, "--jobs", 1)
    assert done.stdout.splitlines()[2].startswith("eager/bot.py  #") and "100.0%" in done.stdout
    game = new_game(seats, rules="target=20", seed=1)
    while game.winner is None:
        game.step()
    assert {view.seat for view, move in game.decisions() if move.verb == "meld"} == {1}


def test_a_bots_neighbours_come_before_those_of_the_calling_script(monkeypatch):
    monkeypatch.syspath_prepend(f"{CASES}/faults/eager")
    seats = [f"{CASES}/faults/{name}/bot.py:Bot" for name in ("eager", "timid")]
    assert simulate(seats, games=4, rules="target=20", seed=1).players[0].wins == 4


def test_a_bot_that_goes_through_a_set_of_strings_repeats_its_games(monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    seat = write_bot("return parse_move({str(move) for move in view.legal_moves()}.pop())")
    first, second = (simulate([seat, "hard"], games=4, seed=1).as_json() for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ('a="x,b=1",c=safe', {"a": "x,b=1", "c": "safe"}),
        ("depth=2,", {"depth": 2}),
        ("pair=1,2, name=it's", {"pair": (1, 2), "name": "it's"}),
    ],
)
def test_a_comma_in_an_option(text, options):
    assert read_options(text) == options


def test_options_reach_the_bot_and_its_own_log_is_written():
    Path("mybot.py").write_text(
        "log = open('log', 'w')\n"
        "class Bot:\n"
        "    def __init__(self, rng, **options): print(options, file=log)\n"
        "    def choose(self, view): return view.legal_moves()[-view.has_drawn]\n"
    )
    seat = "mybot.py:Bot@depth=2,style=safe,weights=[1, 2.5],url=a:b"
    assert rummy("simulate", seat, "hard", "--games", 2, "--target", 1).returncode == 0
    options = "{'depth': 2, 'style': 'safe', 'weights': [1, 2.5], 'url': 'a:b'}\n"
    assert Path("log").read_text() == options * 2
    refused = rummy("simulate", "mybot.py:Bot@depth", "hard")
    assert refused.returncode == 2 and "@depth=2,style=safe" in refused.stderr


def test_the_random_seat_loses_to_normal():
    report = rummy_json(
        "simulate", "--random", "vs", "--normal", "--games", 10, "--seed", 1, "--target", 30
    )
    assert report["stronger"] == 2


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "No such file"),
        ("class Bot(:", "line 1"),
        ("import no_such_module", "ModuleNotFoundError"),
        ("class Other: pass", "no class Bot"),
        ("class Bot: pass", "choose method"),
        ("class Bot:\n def choose(self, view): pass", "could not be made as Bot(rng): too many"),
    ],
)
@pytest.mark.parametrize("command", [("simulate", "hard"), ("play",)])
def test_a_bot_that_cannot_start(command, source, cause):
    if source is not None:
        Path("mybot.py").write_text(source)
    done = rummy(*command, "mybot.py:Bot")
    assert done.returncode == 1 and cause in done.stderr


def test_a_failure_in_play_keeps_the_game():
    deal = deal_file(WINNING_HAND, POOR_HAND)
    script = "d; x 2s\nd; x 3s\n"
    done = rummy(write_bot("1 / 0"), "--from", deal, "--save", "g.rummy", "--seed", 1, input=script)
    assert done.returncode == 1 and "ZeroDivisionError" in done.stderr
    assert "discard 3s" in Path("g.rummy").read_text()


def test_a_transcript_never_chooses_code_to_run():
    Path("mybot.py").write_text("open('ran', 'w').close()\n" + PYTHON_BOT.format(fault="pass"))
    deal = deal_file(WINNING_HAND, POOR_HAND, kinds=["human", "mybot.py:Bot"])
    assert rummy("replay", deal, "--compare", "hard").returncode == 0
    for option in ("--resume", "--from"):
        done = rummy("play", option, deal)
        assert done.returncode == 1 and "Name the bot yourself" in done.stderr
    assert not Path("ran").exists()
    assert rummy("play", "mybot.py:Bot", "--resume", deal, input="d; x 8h").returncode == 0
    assert "\n2: " in Path(deal).read_text()


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
@pytest.mark.parametrize("stuck", ["time.sleep(99)", "sum(iter(int, 1))"])
def test_a_timeout_shows_the_bot_s_own_frames(stuck):
    linecache.clearcache()  # Other tests have a mybot.py too.
    with pytest.raises(BotError, match="timed out") as failure:
        simulate(["easy", write_bot(stuck)], seed=77, move_timeout=0.5)
    assert failure.value.traceback.splitlines() == [
        "Stack (most recent call last):",
        '  File "mybot.py", line 11, in choose',
        f"    {stuck}",
    ]
