"""The summary of many games, through `analyze FOLDER`."""

from pathlib import Path

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    deal_file,
    rummy,
    rummy_json,
)
from rummy_cli.coach.review import Brief, review
from rummy_cli.coach.summary import Summary, summarise
from rummy_cli.transcript.reader import read_file

RUMMY = "1: take; meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs; discard Kc"
BLUNDER = "1: take; discard 7s"


def total_of(files, progress=max):
    total = Summary()
    for summary, _ in summarise(files, 1, progress, Brief(in_full=False)):
        total.merge(summary)
    return total


def test_a_summary_keeps_each_player_s_worst_mistake_and_costliest_kind():
    early = "1: take; meld 2-5s; discard 7s"
    files = [
        deal_file(WINNING_HAND, POOR_HAND, name=f"{name}.rummy", moves=[turn])
        for name, turn in (("a", BLUNDER), ("b", early), ("c", BLUNDER))
    ]
    losses = [review(read_file(file)).findings[1].loss for file in files]
    told = []
    north = total_of(files, lambda *done: told.append(done)).players["North"]
    assert told == [(1, 3), (2, 3), (3, 3)]
    assert losses[1] > losses[0] and north.worst[1:] == ("blunder", "b.rummy:9+")
    costs = [review(read_file(file)).findings[1].cost for file in files]
    assert sum(north.cost.values()) == pytest.approx(sum(costs)) == 3 * north.cost_a_round
    assert north.cost[north.costliest_kind] == max(north.cost.values())
    assert north.lost == pytest.approx(sum(losses)) == 6 * north.error_rate


def test_a_folder_gives_one_summary_with_any_jobs_and_names_a_bad_file():
    Path("games").mkdir()
    for name, turn in (("a", RUMMY), ("b", BLUNDER), ("c", BLUNDER)):
        deal_file(WINNING_HAND, POOR_HAND, name=f"games/{name}.rummy", moves=[turn])
    reports = [rummy_json("analyze", "games", "--jobs", jobs) for jobs in (1, 2)]
    north = reports[0]["players"][0]
    assert reports[0] == reports[1] and north["lessons"]["held too long"] == 2
    assert [north[key] for key in ("games", "won", "decisions", "mistakes")] == [3, 1, 6, 2]
    Path("games/bad.rummy").write_text("nonsense")
    done = rummy("analyze", "games", "--jobs", 1)
    assert done.returncode == 1 and "bad.rummy:1:" in done.stderr
    assert "3 games" in done.stdout and "North: costliest, held too long (2 times)" in done.stdout


def test_the_worst_of_several_mistakes_in_one_game_is_neither_the_first_nor_the_mildest():
    file = CASES / "coach/lays-at-once.rummy"
    worst = total_of([str(file)]).players["You"].worst
    assert (worst.grade, worst.position) == ("blunder", f"{file}:162+")


def test_a_folder_s_habits_are_its_games_added_up_and_strictness_applies_to_them():
    Path("games").mkdir()
    for name, turn in (("a", RUMMY), ("b", BLUNDER), ("c", BLUNDER)):
        deal_file(WINNING_HAND, POOR_HAND, name=f"games/{name}.rummy", moves=[turn])
    habits = rummy_json("analyze", "games", "--jobs", 1)["players"][0]["habits"]
    assert habits[1] == {"lesson": "held too long", "chances": 3, "mistakes": 2}
    text = rummy("analyze", "games", "--jobs", 1, "--strictness", "mild").stdout
    assert "North's habits\n  Laid or went out when it was time: 1 of 3\n" in text
    assert "Only blunders are counted." in text
