"""What a round scores, and who has won the game."""

import re

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND, deal_text, rummy, rummy_json
from rummy_cli import Rules, load_transcript, parse_transcript
from rummy_cli.engine.scoring import Ending, game_winner, score
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.transcript.reader import read_file, read_text
from rummy_cli.transcript.writer import result_text


@pytest.mark.parametrize("path", sorted(CASES.glob("legal/*.rummy")), ids=lambda path: path.stem)
def test_legal_case_gives_its_result(path):
    rounds = read_file(path).game.rounds
    results = [result_text(each.outcome) for each in rounds if each.outcome]
    assert results == re.findall("^result: (.*)", path.read_text(), re.MULTILINE)


@pytest.mark.parametrize(
    ("name", "totals", "winner", "rounds"),
    [
        ("deals-tie-plays-on", (128, 256), 2, 3),
        ("penalty-lowest-total-wins", (0, 128), 1, 1),
        ("winner-deals", (128, 128), None, 2),
        ("turn-over", (0, 0), None, 0),
    ],
)
def test_a_worked_game_gives_its_result_and_is_written_as_format_2(name, totals, winner, rounds):
    game = load_transcript(CASES / f"format-2/{name}.rummy")
    assert (game.totals, game.winner, len(game.rounds)) == (totals, winner, rounds)
    assert game.transcript().startswith("format: rummy 2\n")
    assert parse_transcript(game.transcript().replace("rummy 2", "rummy 1")).totals == totals


@pytest.mark.parametrize(
    ("hands", "ending", "winner", "points", "scores"),
    [
        ([0, 7, 20], Ending.OUT, 0, 27, [0, 7, 20]),
        ([0, 7, 20], Ending.RUMMY, 0, 54, [0, 14, 40]),
        ([9, 7, 20], Ending.BLOCK, 1, 29, [9, 7, 20]),
        ([7, 7, 20], Ending.STALEMATE, None, 0, [7, 7, 20]),
    ],
)
def test_under_penalty_scoring_every_hand_counts_against_itself(
    hands, ending, winner, points, scores
):
    outcome = score(Rules(scoring="penalty"), hands, ending, 0)
    assert (outcome.winner, outcome.points, outcome.scores) == (winner, points, scores)


@pytest.mark.parametrize(
    ("rules", "totals", "rounds", "winner"),
    [
        ("deals=3", (500, 0, 0), 2, None),
        ("deals=3", (5, 9, 0), 3, 1),
        ("deals=3", (9, 9, 0), 3, None),
        ("deals=3", (9, 9, 10), 4, 2),
        ("deals=3 scoring=penalty", (5, 9, 0), 3, 2),
        ("scoring=penalty", (99, 9, 0), 50, None),
        ("scoring=penalty", (100, 9, 9), 1, None),
        ("scoring=penalty", (100, 9, 10), 2, 1),
    ],
)
def test_who_has_won(rules, totals, rounds, winner):
    assert game_winner(parse_rules(rules), totals, rounds) == winner


@pytest.mark.parametrize(("target", "winner"), [(128, 0), (129, None)])
def test_a_total_exactly_on_the_target_wins(target, winner):
    turn = "1: draw; meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs; discard 8h"
    text = deal_text(WINNING_HAND, POOR_HAND, rules=f"target={target}", moves=[turn])
    game = read_text(text).game
    assert (game.totals, game.winner) == ((128, 0), winner)


def test_a_match_reports_the_penalties_that_each_player_added():
    args = ("simulate", "hard", "easy", "--rules", "scoring=penalty", "--games", 6, "--seed", 1)
    hard, easy = rummy_json(*args)["players"]
    assert (hard["wins"], easy["wins"]) == (6, 0) and easy["points"] >= 600 > hard["points"]
    assert "Penalty/round" in rummy(*args).stdout
