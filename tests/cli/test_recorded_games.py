"""Folders, positions and CSVs in `replay`, `analyze` and `hint`, and the same from Python."""

import csv
from collections import Counter
from pathlib import Path

import pytest

import rummy_cli
from helpers import POOR_HAND, WINNING_HAND, deal_file, deal_text, rows, rummy, rummy_json

# Lines 9 and 10. Seat 1 throws away a rummy, and seat 2 has nothing to lay.
TURNS = ["1: draw 8h; discard Qs", "2: draw 10h; discard Kd"]


@pytest.fixture
def deal():
    return deal_file(WINNING_HAND, POOR_HAND, moves=TURNS, name="g.rummy")


@pytest.fixture
def folder():
    rummy_cli.simulate(["hard", "normal"], games=4, seed=1, rules="target=20", save="games")
    return sorted(map(str, Path("games").iterdir()))


def test_a_position_is_before_its_line_or_after_its_draw(deal):
    best = [rummy_json("hint", f"g.rummy:{line}") for line in ("9", "9+", "10", "10+")]
    assert [each["seat"] for each in best] == [1, 1, 2, 2]
    assert {each["play"] for each in best[2]["plays"]} == {"draw", "take Qs"}
    assert best[1]["plays"][0]["play"].endswith("discard 8h")


def test_a_turn_on_several_lines_has_the_same_positions():
    deal_file(WINNING_HAND, POOR_HAND, moves=["1: draw 8h", "1: discard Qs"])
    positions = [each["position"] for each in rummy_json("analyze", "deal.rummy")["decisions"]]
    assert positions == ["deal.rummy:9", "deal.rummy:9+"]
    assert rummy_json("hint", "deal.rummy:9+") == rummy_json("hint", "deal.rummy:10")


def test_a_line_with_no_move_is_refused_and_a_file_of_that_name_wins(deal):
    done = rummy("hint", "g.rummy:3")
    assert done.returncode == 1
    assert done.stderr == "g.rummy:3: there is no move on this line: the nearest is on line 9\n"
    deal_file(POOR_HAND, WINNING_HAND, name="g.rummy:10")
    assert rummy_json("hint", "g.rummy:10")["seat"] == 1


def test_a_report_names_positions_that_open(deal):
    assert "(g.rummy:9+)" in rummy("analyze", deal).stdout
    shown = rummy("replay", "g.rummy:9+").stdout
    assert "|8h |" in shown and "discards" not in shown
    (only,) = rummy_json("replay", "g.rummy:9+", "--compare", "hard")["decisions"]
    assert (only["position"], only["played"]) == ("g.rummy:9+", "discard Qs")


def test_one_game_lists_only_its_differences_unless_all_are_asked_for(deal):
    command = ("replay", deal, "--compare", "normal")
    listed = [rummy(*command, *more).stdout.partition("Agreed")[0] for more in ([], ["--all"])]
    assert "g.rummy:9+  North: discard Qs" in listed[0] and "same" not in listed[0]
    assert listed[1].count("g.rummy:") == 4


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("--compare hard --compare normal", ["hard", "normal"]),
        ("--compare A=hard,B=HARD,hard", ["A", "B", "hard"]),
    ],
)
def test_every_level_that_is_named_is_compared_under_its_name(deal, options, names):
    assert list(rummy_json("replay", deal, *options.split())["decisions"][0]["levels"]) == names


@pytest.mark.parametrize("levels", ["A=hard,A=easy", "hand=hard"])
def test_a_name_that_is_taken_is_refused(deal, levels):
    done = rummy("replay", deal, "--compare", levels)
    assert done.returncode == 2 and "is taken" in done.stderr


def test_a_folder_s_differences_are_those_of_its_rows(folder):
    report = rummy_json("replay", "games", "--compare", "normal,hard", "--csv", "g.csv")

    def kind(row):
        lays = [row[level].rpartition("discard")[0] for level in ("normal", "hard")]
        return "draw" if "+" not in row["position"] else "lay" if len(set(lays)) > 1 else "discard"

    differing = Counter(kind(row) for row in rows() if row["normal"] != row["hard"])
    assert (report["games"], report["decisions"]) == (4, len(rows()))
    assert Counter({each["decision"]: each["count"] for each in report["differences"]}) == differing
    assert report["differences"][1]["levels"] == ["normal", "hard"]
    assert report["differences"][1]["points"] > 0  # Holding beats laying at once.


def test_a_difference_is_priced_as_the_coach_prices_the_two_plays(deal):
    Path("games").mkdir()
    Path(deal).rename("games/g.rummy")
    lay = rummy_json("replay", "games", "--compare", "normal")["differences"][1]
    assert (lay["levels"], lay["decision"], lay["count"]) == (["played", "normal"], "lay", 1)
    assert lay["points"] == rummy_json("analyze", "games/g.rummy")["decisions"][1]["cost"] > 14


def test_a_sample_is_weighted_by_the_differences_that_it_stands_for(folder, monkeypatch):
    from rummy_cli.coach import compare
    from rummy_cli.engine.players import Kind

    monkeypatch.setattr(compare, "_PRICED", 1)
    monkeypatch.setattr(compare, "_price", lambda *_: (2.5, compare.PricedPosition(0, "", "", "")))
    total = compare.Tally()
    for each in compare.tally_files(folder, [Kind("normal"), Kind("hard")], 1, max, False):
        total.merge(each.tally)
    assert total.priced < total.counts.total()
    assert {total.mean_points(each) for each in total.counts} == {2.5}


def test_several_games_get_one_screen_and_a_bad_file_stops_no_other(folder):
    Path("bad.rummy").write_text("nonsense")
    done = rummy("replay", *folder[:2], "bad.rummy", "--compare", "normal,hard")
    assert done.returncode == 1 and done.stderr.startswith("bad.rummy:1:")
    assert done.stdout.startswith("2 games, ") and len(done.stdout.splitlines()) < 24
    position = next(line for line in done.stdout.splitlines() if ".rummy:" in line).split()[0]
    assert rummy("hint", position).returncode == 0


def test_every_decision_is_a_row_with_what_its_seat_knew(deal):
    done = rummy("analyze", deal, deal, "--csv", "-")
    found = list(csv.DictReader(done.stdout.splitlines()))
    assert len(found) == 8 and found[:4] == found[4:]
    assert list(found[1].items())[:8] == [
        ("position", "g.rummy:9+"),
        ("round", "1"),
        ("seat", "1"),
        ("player", "North"),
        ("hand", "2s 3s 4s 5s 7c 7h 7s 8h Qd Qh Qs"),
        ("melds", ""),
        ("top", "Kc"),
        ("played", "discard Qs"),
    ]
    assert [found[1][key] for key in ("mistake", "grade", "against")] == [
        "true",
        "blunder",
        "expert",
    ]
    assert found[:4] == list(
        csv.DictReader(rummy("analyze", deal, "--csv", "-").stdout.splitlines())
    )


def test_a_csv_keeps_text_as_text_and_replaces_no_file(deal):
    Path(deal).write_text(Path(deal).read_text().replace("North", "=1+1"))
    for _ in range(2):
        rummy("replay", deal, "--compare", "hard", "--csv", "g.csv")
    assert rows()[0]["player"] == "'=1+1" and rows("g-old1.csv") == rows()
    done = rummy("analyze", deal, "--csv", deal)
    assert done.returncode == 1 and "already exists" in done.stderr


@pytest.mark.parametrize("seat", [2, "east"])
def test_a_review_can_be_of_one_seat(deal, seat):
    assert {each["seat"] for each in rummy_json("analyze", deal, "--seat", seat)["decisions"]} == {
        2
    }
    report = rummy("analyze", deal, "--seat", seat).stdout
    assert report.startswith("East made") and "North made" not in report
    assert "North" not in rummy("analyze", deal, deal, "--seat", seat).stdout


@pytest.mark.parametrize("command", ["replay -", "analyze -", "hint -", "replay - --compare hard"])
def test_a_dash_is_standard_input(deal, command):
    piped = rummy(*command.split(), "--json", input=Path(deal).read_text())
    named = rummy(*command.replace(" -", " g.rummy", 1).split(), "--json")
    assert piped.returncode == 0 and piped.stdout == named.stdout.replace("g.rummy", "-")


def test_python_gives_the_commands_decisions_with_their_views(deal):
    game = rummy_cli.load_transcript(deal)
    judged, compared = rummy_cli.analyze(game, against="normal"), rummy_cli.compare(game, ["hard"])
    for found, command in (judged, "analyze --against normal"), (compared, "replay --compare hard"):
        assert [each.as_json() for each in found] == rummy_json(*command.split(), deal)["decisions"]
    assert rummy_cli.advise(judged[1].view, "normal")[0].play == judged[1].best


def test_a_game_that_has_moved_on_is_analysed_whole():
    game = rummy_cli.parse_transcript(deal_text(WINNING_HAND, POOR_HAND, moves=TURNS))
    game.play("take")
    assert [each.played for each in rummy_cli.compare(game, ["hard"])][-2:] == [
        "discard Kd",
        "take Kd",
    ]


def test_the_costliest_positions_are_three_different_ones_with_the_worst_first(folder):
    report = rummy("replay", "games", "--compare", "normal,hard,A=hard").stdout
    named = [line.split()[:2] for line in report.splitlines() if ".rummy:" in line]
    costs = [float(cost) for _, cost in named]
    assert len({position for position, _ in named}) == 3 and costs == sorted(costs, reverse=True)


def test_a_position_on_standard_input_is_taken_as_a_report_names_it(deal):
    piped = rummy("hint", "-:9+", "--json", input=Path(deal).read_text())
    assert (piped.returncode, piped.stdout) == (0, rummy("hint", f"{deal}:9+", "--json").stdout)


def test_an_option_s_value_is_not_taken_for_a_position_on_standard_input(deal):
    done = rummy("analyze", deal, "--seat", "-:9")
    assert done.returncode == 2 and "'-:9'" in done.stderr
