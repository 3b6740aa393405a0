"""The CSV of a run: its rows, and that it destroys nothing which the run did not write."""

import csv
import json
import re
from itertools import count
from pathlib import Path

import pytest

from helpers import (
    POOR_HAND,
    WINNING_HAND,
    deal_file,
    rows,
    rummy,
    wait_until,
)
from helpers.custom_bots import flaky_bot
from helpers.matches import SHORT, game_result, match_of, start_command
from rummy_cli import RummyError, simulate
from rummy_cli.arena import run_files
from rummy_cli.arena.checkpoint import Checkpoint
from rummy_cli.arena.csv_rows import START_OF_HEADING, game_row
from rummy_cli.arena.match import (
    Forfeit,
)
from rummy_cli.support.csv_file import CsvFile
from rummy_cli.transcript.reader import read_file

MATCH = ("simulate", "--hard", "vs", "--normal", "--seed", 1)


def test_a_csv_row_counts_from_one():
    table = CsvFile(Path("g.csv"), START_OF_HEADING, pytest.fail)
    rotation = [game_result(3, 0, totals=[70, 5]), game_result(4, 1, forfeit=Forfeit(0, "-1", ""))]
    table.write([game_row(match_of(recover=True, label="1v3"), 2, game) for game in rotation])
    table.close()
    assert Path("g.csv").read_text().splitlines() == [
        "game,rotation,seed,recording,winner,rounds,turns,player1,seat1,score1,"
        "player2,seat2,score2,forfeit,reason,match,seed_text",
        "3,2,1,,1,1,9,hard,1,70,normal,2,5,,,2,1",
        "4,2,1,,2,1,9,hard,2,0,normal,1,0,1,'-1,2,1",
    ]


def test_a_csv_replaces_only_a_csv():
    before = Path(deal_file(WINNING_HAND, POOR_HAND)).read_text()
    statuses = [
        rummy(*MATCH, "--games", 2, "--csv", name).returncode for name in ("a", "a", "deal.rummy")
    ]
    assert statuses == [0, 0, 1] and Path("deal.rummy").read_text() == before


def test_a_file_name_is_no_formula_in_the_csv():
    deal_file(WINNING_HAND, POOR_HAND, name="=1+1.rummy")
    rummy(*MATCH, "--from", "=1+1.rummy", "--csv", "g.csv")
    assert ",'=1+1.rummy," in Path("g.csv").read_text()


def test_the_csv_has_a_seed_that_no_spreadsheet_takes_for_a_number():
    rummy(*MATCH, "--games", 2, "--target", 1, "--csv", "g.csv", "--save", "g")
    row = next(csv.DictReader(Path("g.csv").read_text().splitlines()))
    assert re.fullmatch(r"\d{1,3}(_\d{3}){5,6}", row["seed_text"])
    rummy("hard", "--seed", row["seed_text"], "--save", "again.rummy")
    games = [read_file(path).game for path in ("again.rummy", "g/seed1-game000001.rummy")]
    assert games[0].seed == int(row["seed"])
    assert games[0].rounds[0].deal().hands == games[1].rounds[0].deal().hands


def test_an_earlier_csv_is_untouched_until_a_game_is_played_and_then_kept():
    match = ("simulate", "hard", "easy", *SHORT, "--csv", "g.csv", "--games")
    rummy(*match, 2)
    before = Path("g.csv").read_bytes()
    flaky_bot()
    assert rummy("simulate", "flaky.py:Typo", "easy", *SHORT, "--csv", "g.csv").returncode == 1
    assert Path("g.csv").read_bytes() == before
    assert "kept as g-old1.csv" in rummy(*match, 4).stderr
    assert (Path("g-old1.csv").read_bytes(), len(rows())) == (before, 4)


def test_a_csv_that_another_run_is_writing_is_refused():
    match = ("simulate", "hard", "easy", *SHORT, "--csv", "g.csv", "--games")
    first = start_command(*match, 10**7)
    try:
        wait_until(lambda: Path("g.csv").exists() and rows())
        assert "g.csv is in use" in rummy(*match, 2).stderr and not Path("g-old1.csv").exists()
    finally:
        first.kill()
        first.communicate()


@pytest.mark.parametrize("added", [b"Ann was late,,\r\n", b"2026 results\r\n11,6,1\r\n", b"5"])
@pytest.mark.parametrize("command", ["simulate", "tournament"])
def test_a_checkpoint_never_cuts_off_what_was_added_to_its_csv(command, added):
    files = ("--save", "out", "--csv", "out/g.csv", "--checkpoint", "out/c.json")
    match = (command, "hard", "easy", *SHORT, "--games", 4, *files)
    assert rummy(*match).returncode == 0
    edited = Path("out/g.csv").read_bytes() + added
    Path("out/g.csv").write_bytes(edited)
    again = rummy(*match)
    assert again.returncode == 1 and "has changed since the checkpoint" in again.stderr
    assert Path("out/g.csv").read_bytes() == edited


class Killed(BaseException):
    pass


def play(name="a"):
    files = {"csv": f"{name}.csv", "checkpoint": f"{name}.json"}
    return simulate(["Zoë=hard", "easy"], games=6, seed=1, rules="target=1", **files)


def kill_while_writing(rotation, share, monkeypatch):
    """Save after each rotation, and die with a share of one rotation's rows in the file."""
    flush, flushes = CsvFile.flush, count(0)  # The first comes before any game.

    def flush_or_die(self):
        if next(flushes) == rotation:
            data = self.state().unwritten.encode()
            with Path("a.csv").open("ab") as file:
                file.write(data[: round(share * len(data))])
            raise Killed
        flush(self)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Checkpoint, "is_due", lambda _: True)
        patch.setattr(CsvFile, "flush", flush_or_die)
        play()


@pytest.mark.parametrize("share", [0, 0.3, 1])
@pytest.mark.parametrize("rotation", [1, 2, 3])
def test_the_rows_that_a_kill_left_unwritten_are_added(rotation, share, monkeypatch):
    kill_while_writing(rotation, share, monkeypatch)
    assert play().as_json() == play("b").as_json()
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert json.loads(Path("a.json").read_text())["csv"][2] == ""
    assert len(list(Path().iterdir())) == 4


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_lines_that_were_added_after_a_kill_are_not_cut_either(share, monkeypatch):
    kill_while_writing(2, share, monkeypatch)
    edited = Path("a.csv").read_bytes() + b"3,2,mine\r\n"
    Path("a.csv").write_bytes(edited)
    with pytest.raises(RummyError, match="has changed since the checkpoint"):
        play()
    assert Path("a.csv").read_bytes() == edited


def test_a_line_that_is_added_during_a_resumed_run_is_not_written_over(monkeypatch):
    kill_while_writing(1, 1, monkeypatch)
    add = CsvFile.add

    def add_after_a_note(*args):
        with Path("a.csv").open("ab") as file:
            file.write(b"mine\r\n")
        add(*args)

    monkeypatch.setattr(CsvFile, "add", add_after_a_note)
    play()
    assert Path("a.csv").read_text().splitlines().count("mine") == 2


def test_rows_do_not_pile_up_while_a_slow_checkpoint_is_not_due(monkeypatch):
    waiting, flush = [], CsvFile.flush

    def noted_flush(self):
        waiting.append(self.state().unwritten.count("\n"))
        flush(self)

    monkeypatch.setattr(Checkpoint, "is_due", lambda _: False)
    monkeypatch.setattr(run_files, "_MOST_UNWRITTEN_BYTES", 10)
    monkeypatch.setattr(CsvFile, "flush", noted_flush)
    play()
    assert waiting == [0, 3, 2, 2, 0]
