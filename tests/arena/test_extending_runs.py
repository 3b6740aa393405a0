"""A checkpointed run takes more games, and a tournament a late entrant."""

import shlex
import sys
from functools import partial
from pathlib import Path

import pytest

from helpers import folder_bytes, rummy
from helpers.custom_bots import bot_in, command_bot
from rummy_cli import BotError, RummyError, new_bot, simulate, tournament
from rummy_cli.arena import scheduling
from rummy_cli.arena.checkpoint import Checkpoint

SHORT = {"seed": 1, "rules": "target=1"}
FILES = {"csv": "a.csv", "save": "a", "checkpoint": "a.json"}


def assert_as_unbroken(result, seats, **options):
    unbroken = tournament(seats, **SHORT, **options, csv="b.csv", save="b")
    assert result.as_json() == unbroken.as_json()
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert folder_bytes("a") == folder_bytes("b")
    assert list(Path().glob(".*")) == []


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("simulate hard easy normal --games 4", "simulate hard easy normal --games 10"),
        (
            "tournament a.py:Bot easy hard --games 2",
            "tournament a.py:Bot easy hard b.py:Bot --games 4",
        ),
        (
            "tournament hard easy --gauntlet --games 2",
            "tournament hard easy hard --gauntlet --games 2",
        ),
    ],
)
def test_a_longer_command_reports_as_one_unbroken_run(first, then):
    def run(command, name, *more):
        files = ("--csv", f"{name}.csv", "--save", name, "--checkpoint", f"{name}.json")
        return rummy(*command.split(), "--target", 1, "--jobs", 1, *files, *more)

    bot_in("a.py")
    bot_in("b.py")
    run(first, "a", "--seed", 7)
    longer, unbroken = run(then, "a"), run(then, "b", "--seed", 7)
    assert (longer.returncode, longer.stdout) == (0, unbroken.stdout)
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert folder_bytes("a") == folder_bytes("b")


def test_only_what_is_missing_is_played(monkeypatch):
    seats, played, play = ["easy", "normal", "hard", "Late=easy"], [], scheduling.play_batch

    def noted(batch, bots):
        played.extend((batch.match.label, rotation) for rotation in batch.rotations)
        return play(batch, bots)

    tournament(seats[:3], games=2, **SHORT, **FILES)
    monkeypatch.setattr(scheduling, "play_batch", noted)
    result = tournament(seats, games=4, **SHORT, **FILES)
    assert played == [
        *[("1v2", 1), ("1v3", 1), ("1v4", 0), ("1v4", 1), ("2v3", 1)],
        *[("2v4", 0), ("2v4", 1), ("3v4", 0), ("3v4", 1)],
    ]
    assert_as_unbroken(result, seats, games=4)


class Killed(BaseException):
    pass


@pytest.mark.parametrize("late", [[], ["easy"]])
@pytest.mark.parametrize("step", [(Path, "chmod"), (Checkpoint, "save")])
def test_a_kill_while_the_csv_is_sorted_loses_nothing(late, step, monkeypatch):
    """A late entrant renumbers the matches at the start. More games are sorted in at the end."""
    seats, original = ["easy", "normal", "hard", *late], getattr(*step)

    def then_die(*args):
        original(*args)
        if list(Path().glob(".rummy-*")):
            raise Killed

    tournament(seats[:3], games=2, **SHORT, **FILES)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(*step, then_die)
        tournament(seats, games=4, **SHORT, **FILES)
    assert_as_unbroken(tournament(seats, games=4, **SHORT, **FILES), seats, games=4)


def test_a_mistyped_late_entrant_can_be_corrected():
    seats = ["easy", "normal", "hard"]
    tournament(seats, games=2, **SHORT, **FILES)
    with pytest.raises(BotError, match="no class Bott"):
        tournament([*seats, bot_in("late.py") + "t"], games=4, **SHORT, **FILES)
    seats.append("late.py:Bot")
    assert_as_unbroken(tournament(seats, games=4, **SHORT, **FILES), seats, games=4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"games": 2}, r"number of games \(4, which can only be raised\)"),
        ({"seats": ["easy", "normal"]}, "seats"),
        ({"seats": ["random", "easy", "normal", "hard"]}, "seats"),
        ({"seats": ["easy", "hard", "normal"]}, "seats"),
        ({"seats": ["easy", "normal", "Ann=hard"]}, "seats"),
        ({"gauntlet": True}, "--gauntlet"),
        ({"recover": True}, "--recover"),
        ({"seed": 2}, "seed"),
        ({"rules": "target=2"}, "rules"),
        ({"csv": None}, "--csv"),
    ],
)
def test_any_other_change_is_refused_and_no_file_is_touched(change, cause):
    asked = {"seats": ["easy", "normal", "hard"], "games": 4, **SHORT, **FILES}
    tournament(**asked)
    before = [Path(name).read_bytes() for name in ("a.json", "a.csv")]
    with pytest.raises(RummyError, match=f"differs in its {cause}"):
        tournament(**asked | {"games": 6} | change)
    assert [Path(name).read_bytes() for name in ("a.json", "a.csv")] == before


def test_a_match_takes_no_more_seats():
    simulate(["hard", "easy"], games=2, **SHORT, **FILES)
    for play in (simulate, tournament):
        with pytest.raises(RummyError, match="differs in its seats"):
            play(["hard", "easy", "normal"], games=6, **SHORT, **FILES)


@pytest.mark.parametrize("file", ["my bot.py", "weights.txt", "book.txt"])
def test_every_file_that_a_command_names_is_checked(file):
    seat = f"{command_bot()} weights.txt --book=book.txt log"
    assert seat.startswith(f"cmd:{shlex.quote(sys.executable)} ")
    Path("weights.txt").touch()
    Path("book.txt").touch()
    for games in (2, 4, 6):  # The log, which the bot has made meanwhile, is not checked.
        simulate([seat, "hard"], games=games, **SHORT, checkpoint="a.json")
    with Path(file).open("a") as edited:
        edited.write("# Edited.\n")
    with pytest.raises(RummyError, match=rf"bots' code \({file} has changed\)"):
        simulate([seat, "hard"], games=8, **SHORT, checkpoint="a.json")


class Level:
    def __init__(self, rng, level, model=None):
        self.choose = new_bot(level, rng).choose


@pytest.mark.parametrize(
    ("first", "same", "changed"),
    [
        [partial(Level, level=level, model=object()) for level in ("hard", "hard", "easy")],
        [lambda rng: Level(rng, "hard"), lambda r: Level(r, "hard"), lambda r: Level(r, "easy")],
    ],
)
def test_a_changed_callable_is_refused(first, same, changed):
    simulate([first, "easy"], games=2, **SHORT, checkpoint="a.json")
    assert simulate([same, "easy"], games=4, **SHORT, checkpoint="a.json").games == 4
    with pytest.raises(RummyError, match="bots' code"):
        simulate([changed, "easy"], games=6, **SHORT, checkpoint="a.json")
