"""`rummy simulate` as a user runs it: its report, its files and its options."""

import csv
import json
import math
import os
from pathlib import Path

import pytest

from helpers import (
    POOR_HAND,
    ROOT,
    UNSEEDED_COMMAND,
    WINNING_HAND,
    deal_file,
    folder_bytes,
    rummy,
    rummy_json,
)
from rummy_cli.support.machine import COMPILED
from rummy_cli.transcript.reader import read_file

MATCH = ("simulate", "--hard", "vs", "--normal", "--seed", 1)


def test_the_report():
    done = rummy(*MATCH, "--games", 59)
    assert done.stdout.startswith("hard is stronger than normal")
    for part in ("###", "95% interval", "Rummies", "Elo", "Seed 1", "59 to 60 games"):
        assert part in done.stdout
    assert done.stdout.isascii() and max(map(len, done.stdout.splitlines())) < 80


def test_the_elo_interval_is_that_of_the_win_rate():
    report = rummy_json(*MATCH, "--games", 40, "--timing")
    ends = [
        round(400 * math.log10(rate / (1 - rate)), 1) for rate in report["players"][0]["interval"]
    ]
    assert report["elo"]["interval"] == ends and report["players"][0]["seconds_a_turn"] > 0


def test_json_csv_and_transcripts_tell_of_the_same_games():
    seats = ("--hard", "vs", "--easy", "vs", "--hard")
    report = rummy_json(
        "simulate", *seats, "--games", 8, "--seed", 2, "--save", "g", "--csv", "g.csv"
    )
    games = [read_file(path).game for path in sorted(Path("g").iterdir())]
    rows = list(csv.DictReader(Path("g.csv").read_text().splitlines()))
    assert [player["name"] for player in report["players"]] == ["hard", "easy", "hard"]
    assert report["games"] == len(games) == len(rows) == 9
    assert report["turns"] == sum(each.table.turns for game in games for each in game.rounds)
    for number, player in enumerate(report["players"], 1):
        seats = [int(row[f"seat{number}"]) - 1 for row in rows]
        assert sorted(seats[:3]) == [0, 1, 2]
        assert player["wins"] == sum(g.winner == s for g, s in zip(games, seats, strict=True))
        won = [
            played.outcome
            for game, seat in zip(games, seats, strict=True)
            for played in game.rounds
            if played.outcome.winner == seat
        ]
        scores = [game.totals[seat] for game, seat in zip(games, seats, strict=True)]
        assert [int(row[f"score{number}"]) for row in rows] == scores
        assert [game.players[seat].kind.text for game, seat in zip(games, seats, strict=True)] == [
            player["name"]
        ] * 9
        assert player["rounds_won"] == len(won)
        in_seats = [seat for game, seat in zip(games, seats, strict=True) if game.winner == seat]
        assert player["win_rate_by_seat"] == [in_seats.count(seat) / 3 for seat in range(3)]
        assert player["points"] == sum(each.points for each in won)
        assert player["rummies"] == sum(each.ending == "rummy" for each in won)
    first_deals = [game.rounds[0].deal().hands for game in games]
    assert first_deals[0] == first_deals[1] == first_deals[2] != first_deals[3]
    assert all(game.date is None for game in games)


def test_blocks_and_stalemates_are_counted_apart():
    args = ("simulate", *["normal"] * 3, "--rules", "block,deals=20", "--games", 6, "--seed", 1)
    report = rummy_json(*args, "--save", "g")
    text = b"".join(folder_bytes("g").values())
    assert report["blocks"] == text.count(b"(block)") > report["stalemates"]
    assert report["stalemates"] == text.count(b"(stalemate)")


def test_target_overrides_the_rules():
    report = rummy_json(*MATCH, "--games", 2, "--rules", "club,target=500", "--target", 7)
    assert report["rules"] == ["club target=7"]


def test_any_number_of_jobs_plays_the_same_games():
    match = ("simulate", "easy", "hard", "--games", 30, "--seed", 3)
    reports = [rummy_json(*match, "--jobs", jobs, "--save", jobs) for jobs in (1, 3)]
    assert reports[0] == reports[1]
    assert folder_bytes("1") == folder_bytes("3")


@pytest.mark.skipif(not COMPILED, reason="compares the compiled build with the source")
@pytest.mark.parametrize(
    "match",
    [
        "easy normal hard --games 12 --rules club,ace=high",
        "hard normal --games 10 --rules round-the-corner,block",
        "easy hard normal --games 9 --rules stock=turn-over,hand-size=13,deals=3,scoring=penalty",
        "expert@200 hard --games 2 --target 1",
    ],
)
def test_both_builds_play_the_same_games(match):
    args = ("simulate", *match.split(), "--seed", 2**63 - 1, "--jobs", 1, "--json", "--save")
    source = rummy(*args, "source", env={**os.environ, "PYTHONPATH": str(ROOT)})
    assert json.loads(source.stdout)["compiled"] is False
    assert json.loads(rummy(*args, "built").stdout)["compiled"] is True
    assert folder_bytes("source") == folder_bytes("built")


def test_until_sure_stops_at_the_same_game_with_any_jobs():
    reports = [rummy_json(*MATCH, "--until-sure", "--jobs", jobs) for jobs in (1, 2)]
    assert reports[0] == reports[1]
    assert reports[0]["sprt"] == "stronger" and reports[0]["games"] < 200


@pytest.mark.parametrize(("seats", "stronger"), [("hard easy", 1), ("easy hard", 2)])
def test_until_sure_names_the_winner_as_stronger(seats, stronger):
    args = ("simulate", *seats.split(), "--until-sure", "--margin", 20, "--seed", 1)
    assert rummy_json(*args)["stronger"] == stronger
    assert rummy(*args).stdout.startswith("hard is stronger than easy")


def test_recorded_deals_are_played_from_every_seat():
    Path("deals").mkdir()
    for name in "ab":
        deal_file(WINNING_HAND, POOR_HAND, name=f"deals/{name}.rummy", rules="club")
    report = rummy_json("simulate", "hard", "normal", "--from", "deals")
    assert (report["games"], report["rounds"], report["rules"]) == (4, 4, ["club target=100"])
    assert [each["wins"] for each in report["recordings"]] == [[1, 1], [1, 1]]
    assert "unfinished 0-0" in rummy("simulate", "hard", "normal", "--from", "deals").stdout
    longer = rummy_json("simulate", "hard", "normal", "--from", "deals", "--target", 200)
    assert longer["rounds"] > 4 and longer["rules"] == ["club target=200"]
    refused = rummy("simulate", "hard", "easy", "easy", "--from", "deals")
    assert refused.returncode == 2 and "2 players" in refused.stderr


def test_hidden_files_among_the_recordings_are_passed_over():
    Path("deals").mkdir()
    deal_file(WINNING_HAND, POOR_HAND, name="deals/a.rummy")
    Path("deals/._a.rummy").write_bytes(b"\0\5\26\7")
    report = rummy_json(*MATCH, "--from", "deals")
    assert [Path(each["file"]).name for each in report["recordings"]] == ["a.rummy"]


def test_the_last_saved_game_can_be_played_again(home):
    (home / "games").mkdir(parents=True)
    saved = deal_file(WINNING_HAND, POOR_HAND, name=home / "games/a.rummy")
    (recording,) = rummy_json(*MATCH, "--from", "last")["recordings"]
    assert (recording["file"], recording["wins"]) == (str(saved), [1, 1])


def test_saving_never_replaces_another_game():
    assert rummy(*MATCH, "--games", 2, "--save", "g").returncode == 0
    before = folder_bytes("g")
    assert rummy(*MATCH, "--games", 2, "--save", "g").returncode == 0
    assert rummy(*MATCH, "--games", 2, "--save", "g", "--rules", "club").returncode == 1
    assert folder_bytes("g") == before


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("hard", "two or more seats"),
        ("hard vs", "a seat on each side"),
        ("hard vs human", "between bots"),
        ("hard vs hrad", "did you mean hard?"),
        ("hard easy --gmes 5", "did you mean --games?"),
        ("hard easy --games 0", "--games"),
        ("hard easy --jobs 100000", "--jobs"),
        ("hard easy --move-timeout nan", "not a number"),
        ("hard expert@0", "a budget of 1"),
        ("hard mybot.py", "class too"),
        ("easy " * 7, "2 to 6 players"),
        ("hard easy easy --until-sure", "exactly two"),
    ],
)
def test_bad_usage(args, cause):
    done = rummy("simulate", *args.split())
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_each_run_chooses_its_own_seed_and_that_seed_repeats_it():
    match = ("simulate", "hard", "easy", "--games", 2)
    runs = [rummy(*match, "--json", command=UNSEEDED_COMMAND) for _ in range(2)]
    first, second = (json.loads(run.stdout) for run in runs)
    assert first["seed"] != second["seed"]
    assert rummy_json(*match, "--seed", first["seed"]) == first
