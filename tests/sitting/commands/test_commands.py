"""The list of commands: its help, and the answers to text that is none of them."""

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy
from helpers.seated import seated_with
from rummy_cli.sitting.events import Refused


def answer_to(line):
    return seated_with(WINNING_HAND, POOR_HAND).type(line)


def test_help_is_in_columns_and_fits_the_screen(sit):
    table = sit()
    lines = table.type("help").splitlines()
    assert len(lines) <= 22 and max(map(len, lines)) < 80
    assert "undo             u      take back this turn's melds and lay-offs" in lines
    assert "hand, table, pile       your hand; the table; the discards" in lines
    assert "quit             q exit leave; Ctrl-D does too" in lines
    assert table.events[0].narrow[-2:] == [
        "quit             q exit",
        "Cards look like 7s, 10d, Kh.",
    ]


@pytest.mark.parametrize(
    ("topic", "first_line"),
    [
        ("u", "undo             u      take back this turn's melds and lay-offs"),
        ("pile", "hand, table, pile       your hand; the table; the discards"),
        ("again", "again                   a rematch"),
        ("sets", "A set is 3 or 4 cards of one rank. To lay one: meld 7s 7h 7c"),
        ("deadwod", "there is no help on 'deadwod': did you mean deadwood?"),
    ],
)
def test_help_on_one_command_or_topic(topic, first_line):
    assert answer_to(f"help {topic}").splitlines()[0] == first_line


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("x7s", "put a space after the command: x 7s"),
        (
            "rummy host",
            "that is for the shell. Type quit, which keeps this game, and then run rummy host",
        ),
        ("deadwood", "'deadwood' is not a command: type help for the list"),
        ("say hello", "say is for a person at a hosted table"),
        ("keys", "keys is for a person at a terminal"),
        ("again", "again is for when a game is over"),
    ],
)
def test_a_refusal_says_what_to_do_instead(line, refusal):
    assert answer_to(line) == refusal


def test_a_mistyped_card_is_told_how_cards_are_written():
    assert "is not a card" in answer_to("1x")


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("knock", "not Gin, so nobody knocks"),
        ("pass", "nobody passes in this game"),
        ("Rummy!", "going out in one turn"),
        ("what is a meld?", "try help meld"),
        ("show my cards", "try hand"),
        ("play 7c", "Type meld, layoff or discard"),
        ("rummy learn", "at the table, type just learn"),
    ],
)
def test_words_from_other_games_are_explained(word, answer):
    table = seated_with(WINNING_HAND, POOR_HAND)
    assert answer in table.type(word) and table.of_kind(Refused)


def test_hand_table_and_help():
    script = "hand; help meld; help lay off; help tips; table"
    done = rummy("hard", "--from", deal_file(WINNING_HAND, POOR_HAND), input=script)
    assert "Your hand: 2s 3s 4s 5s 7c 7h 7s Qd Qh Qs" in done.stdout
    for part in ("m 777 will do", "layoff 3h 4h on 1", "Hold your melds back"):
        assert part in done.stdout
    assert done.stdout.count("+- Your hand") == 2
