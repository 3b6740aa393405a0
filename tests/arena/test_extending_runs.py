"""A checkpointed run takes another number of games, and a tournament gains or drops entrants."""

import shlex
import sys
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from helpers import folder_bytes, rows, rummy
from helpers.custom_bots import bot_in, command_bot, flaky_bot
from rummy_cli import BotError, RummyError, new_bot, simulate, tournament
from rummy_cli.arena import run_files, scheduling
from rummy_cli.arena.checkpoint import Checkpoint
from rummy_cli.arena.run_files import RunFiles

SHORT = {"seed": 1, "rules": "target=1"}
FILES = {"csv": "a.csv", "save": "a", "checkpoint": "a.json"}


def assert_as_unbroken(result, seats, **options):
    unbroken = tournament(seats, **SHORT, **options, csv="b.csv", save="b")
    assert result.as_json() == unbroken.as_json()
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert transcripts("a") == folder_bytes("b")
    assert list(Path().glob(".*")) == []


def transcripts(folder):
    return {name: text for name, text in folder_bytes(folder).items() if name.endswith(".rummy")}


def run(command, name, *more):
    """Run a command with a CSV, a folder and a checkpoint that are all called `name`."""
    files = ("--csv", f"{name}.csv", "--save", name, "--checkpoint", f"{name}.json")
    return rummy(*command.split(), "--target", 1, "--jobs", 1, *files, *more)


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


def die_after(number, step, monkeypatch):
    """Make a function raise Killed once it has run `number` times. Nothing is tidied up then."""
    original, calls = getattr(*step), count(1)

    def then_die(*args):
        original(*args)
        if next(calls) == number:
            raise Killed

    monkeypatch.setattr(*step, then_die)


@pytest.mark.parametrize("last", [[], ["hard"], ["hard", "easy"]])
@pytest.mark.parametrize("step", [(Path, "chmod"), (Checkpoint, "save")])
def test_a_kill_while_the_csv_is_sorted_loses_nothing(last, step, monkeypatch):
    """Other entrants renumber the matches at the start. More games are sorted in at the end."""
    seats, original = ["easy", "normal", *last], getattr(*step)

    def then_die(*args):
        original(*args)
        if list(Path().glob(".rummy-*")):
            raise Killed

    tournament(["easy", "normal", "hard"], games=2, **SHORT, **FILES)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(*step, then_die)
        tournament(seats, games=4, **SHORT, **FILES)
    assert_as_unbroken(tournament(seats, games=4, **SHORT, **FILES), seats, games=4)


def test_a_late_entrant_that_fails_can_be_dropped_mended_and_entered_again():
    early, late = "tournament easy normal hard --games 6 --seed 1", flaky_bot(5)
    before = run(early, "a")
    saved_csv, saved_games = Path("a.csv").read_bytes(), folder_bytes("a")
    failed = run(early, "a", late)
    assert failed.returncode == 1 and "run again without that bot" in failed.stderr
    assert len(rows("a.csv")) == 18 + 4

    Path("flaky.py").write_text(Path("flaky.py").read_text().replace("self.fails,", "False,"))
    refused = run(early, "a", late)
    assert refused.returncode == 1
    assert "(flaky.py has changed): run once without that bot" in refused.stderr

    dropped = run(early, "a")
    assert (dropped.returncode, dropped.stdout) == (0, before.stdout)
    assert "leave out 4 games" in dropped.stderr and "set aside 5 transcripts" in dropped.stderr
    assert (Path("a.csv").read_bytes(), transcripts("a")) == (saved_csv, saved_games)
    assert sorted(folder_bytes("a").keys() - saved_games) == [
        *[f"seed1-1v4-game00000{number}-old1.txt" for number in range(1, 5)],
        "seed1-1v4-game000005-failed-old1.txt",
    ]

    again, unbroken = run(early, "a", late), run(early, "b", late)
    assert (again.returncode, again.stdout) == (0, unbroken.stdout)
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert transcripts("a") == folder_bytes("b")


@pytest.mark.parametrize("gauntlet", [False, True])
@pytest.mark.parametrize("kept", [2, 3])
def test_dropping_the_last_seats_plays_nothing_again(kept, gauntlet, monkeypatch):
    seats, options = ["easy", "normal", "hard", "Late=easy"], {"games": 4, "gauntlet": gauntlet}
    tournament(seats, **options, **SHORT, **FILES)
    with monkeypatch.context() as patch:
        patch.delattr(scheduling, "play_batch")
        result = tournament(seats[:kept], **options, **SHORT, **FILES)
    assert_as_unbroken(result, seats[:kept], **options)


@pytest.mark.parametrize("instead", [[], ["normal"]])
def test_a_late_entrant_s_games_that_no_checkpoint_counted_are_set_aside(instead, monkeypatch):
    seats = ["easy", "normal", "hard"]
    tournament(seats, games=6, **SHORT, **FILES)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Checkpoint, "is_due", lambda _: False)
        die_after(2, (RunFiles, "add"), patch)
        tournament([*seats, "Late=easy"], games=6, **SHORT, **FILES)
    result = tournament(seats + instead, games=6, **SHORT, **FILES)
    assert_as_unbroken(result, seats + instead, games=6)
    assert len(list(Path("a").glob("seed1-1v4-*-old1.txt"))) == 4


@pytest.mark.parametrize("kept", [2, 3])
def test_a_kill_while_transcripts_are_set_aside_loses_nothing(kept, monkeypatch):
    """The next command either still drops the entrant, or has it back."""
    seats = ["easy", "normal", "hard"]
    tournament(seats, games=4, **SHORT, **FILES)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        die_after(3, (run_files, "set_aside"), patch)
        tournament(seats[:2], games=4, **SHORT, **FILES)
    assert_as_unbroken(tournament(seats[:kept], games=4, **SHORT, **FILES), seats[:kept], games=4)


@pytest.mark.parametrize("games", [5, 6, 8, 20])
def test_games_can_be_lowered_as_far_as_those_that_were_played(games, monkeypatch):
    """The run is killed with 6 games in its checkpoint, and 10 in its folder."""
    saves = iter([True] * 3 + [False] * 2)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Checkpoint, "is_due", lambda _: next(saves))
        die_after(5, (RunFiles, "add"), patch)
        simulate(["hard", "easy"], games=50_000_000, **SHORT, **FILES)
    assert "(6 have been played)" in run("simulate hard easy --games 4 --seed 1", "a").stderr
    command = f"simulate hard easy --games {games} --seed 1"
    lowered, unbroken = run(command, "a"), run(command, "b")
    assert (lowered.returncode, lowered.stdout) == (0, unbroken.stdout)
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert transcripts("a") == folder_bytes("b")


def test_only_the_run_s_own_transcripts_are_set_aside():
    seats = ["easy", "normal", "hard"]
    tournament(seats, games=4, **SHORT, save="a")  # Its third and fourth games are not the run's.
    tournament(seats, games=2, seed=11, rules="target=1", save="a")
    Path("a/._seed1-1v3-game000001.rummy").touch()
    tournament(seats, games=2, **SHORT, **FILES)
    tournament(seats[:2], games=2, **SHORT, **FILES)
    assert sorted(path.name for path in Path("a").glob("*.txt")) == [
        f"seed1-{pair}-game00000{number}-old1.txt" for pair in ("1v3", "2v3") for number in (1, 2)
    ]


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
        ({"games": 2}, r"number of games \(4 have been played\): ask for --games 4 or more"),
        ({"seats": ["easy", "hard"]}, "seats"),
        ({"seats": ["easy", "normal", "easy"]}, "seats"),
        ({"seats": ["easy", "normal"], "games": 2}, "number of games"),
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


def test_a_tournament_does_not_go_on_as_a_match():
    tournament(["hard", "easy"], games=2, **SHORT, **FILES)
    with pytest.raises(RummyError, match="differs in its seats"):
        simulate(["hard", "easy"], games=2, **SHORT, **FILES)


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
