"""A game in words: the rules in force, the round's title and the result."""

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND
from helpers.seated import seated_with
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.sitting.announcements import game_result, round_title, scores_by_round
from rummy_cli.transcript.reader import read_file

TIE = "A tie plays one more round."


def rules_said(rules):
    """What `rules` answers, after its first line, which has the rules' own words."""
    return seated_with("", "", rules=rules).type("rules").splitlines()[1:]


def test_the_standard_rules():
    assert rules_said("standard")[2:] == [
        "Aces are low: A 2 3 is a run, Q K A is not.",
        "You may lay off cards on anyone's meld.",
        "When the stock runs out, the discards are shuffled to make a new one.",
        "Empty your hand to score what the others hold: ace 1, pips at face value, J Q K 10.",
        "If nobody goes out, the lowest hand scores the differences.",
        "Rummy: lay nothing until the turn you go out, and the score is doubled.",
        "The first to 100 wins the game.",
    ]


@pytest.mark.parametrize(
    ("rules", "sentences"),
    [
        (
            "club",
            [
                "You may lay off cards on anyone's meld, once you have a meld of your own.",
                "One meld a turn, unless you go rummy.",
                "Your last card must be a discard.",
            ],
        ),
        ("block", ["When the stock runs out, the round ends."]),
        ("ace=high", ["Aces are high or low: A 2 3 and Q K A are runs, K A 2 is not."]),
        ("hand-size=7", ["Each player is dealt 7 cards."]),
        ("dealer=winner", ["A round's winner deals the next, so the player after them starts."]),
        ("target=250", ["The first to 250 wins the game."]),
        ("deals=3", [f"After 3 rounds, the highest total wins the game. {TIE}"]),
        (
            "scoring=penalty",
            [
                "However a round ends, each player adds the points left in their hand: "
                "ace 1, pips at face value, J Q K 10.",
                "Rummy: lay nothing until the turn you go out, and the others add double.",
                f"Once anyone has 100, the lowest total wins the game. {TIE}",
            ],
        ),
    ],
)
def test_a_house_rule_changes_only_its_own_sentences(rules, sentences):
    standard = rules_said("standard")
    assert [line for line in rules_said(rules) if line not in standard] == sentences


def test_without_the_bonus_a_rummy_is_not_mentioned():
    said = rules_said("club rummy-bonus=none")
    assert "One meld a turn." in said and "rummy" not in " ".join(said).lower()


@pytest.mark.parametrize(
    ("rules", "number", "title"),
    [
        ("target=250", 4, "Round 4, game to 250"),
        ("deals=3", 3, "Round 3 of 3"),
        ("deals=3", 4, "Round 4, tie-break"),
    ],
)
def test_a_round_s_title(rules, number, title):
    assert round_title(parse_rules(rules), number) == title


def test_the_result_says_when_it_is_the_lowest_total_that_won():
    table = seated_with(WINNING_HAND, POOR_HAND, rules="scoring=penalty")
    assert game_result(table.game.state) == "The game is unfinished. North: 0, East: 0."
    assert table.type("d; m; 8h").endswith(
        "North wins the game in 1 round, with the lowest total. North: 0, East: 128."
    )


def test_a_round_that_nobody_won_is_listed_with_how_it_ended():
    game = read_file(CASES / "legal/block-tie.rummy").game
    assert scores_by_round(game) == ["Round 1: no score (block)"]
