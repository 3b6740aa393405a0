"""What people type at the prompt, where their hand can settle a bare rank."""

import re

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, play, position, rummy
from helpers.seated import seated_with
from rummy_cli import RummyError
from rummy_cli.engine.bitset import card_name
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.notation.marks import unmarked
from rummy_cli.notation.parser import read_cards
from rummy_cli.notation.typed_moves import typed_moves
from rummy_cli.sitting.events import Refused
from rummy_cli.sitting.hand_order import sorted_hand

SEVENS = "7c 7h 7s 9d 2c 2s 4d 5d 6d Jh"


def meant(hand, text, before="draw"):
    current = position(hand, "", upcard="Kc", stock="Ad")
    if before:
        play(current, before)
    try:
        return "; ".join(map(str, typed_moves(current.mover_view(), text)))
    except RummyError as error:
        return str(error)


def session_after(moves):
    return seated_with(WINNING_HAND, POOR_HAND, stock="Jh", moves=moves)


@pytest.mark.parametrize(
    ("hand", "text", "meaning"),
    [
        (SEVENS, "x 9", "discard 9d"),
        (SEVENS, "throw the jack", "discard Jh"),
        (SEVENS, "x 2", "which do you mean? Type discard 2c or discard 2s"),
        (SEVENS, "discard a two", "which do you mean? Type discard 2c or discard 2s"),
        (SEVENS, "I want to get rid of the nine", "discard 9d"),
        (SEVENS, "Jh to discard it", "discard Jh"),
        (SEVENS, "x q", "you hold no Q"),
        (SEVENS, "m 777", "meld 7c 7h 7s"),
        (SEVENS, "m 7", "meld 7c 7h 7s"),
        (SEVENS, "meld three sevens", "meld 7c 7h 7s"),
        (SEVENS, "m 456", "meld 4d 5d 6d"),
        (SEVENS, "m 4-6", "meld 4d 5d 6d"),
        (SEVENS, "m 222", "you don't hold that many of that rank"),
        (SEVENS, "m 567", "your cards of those ranks make no meld"),
        (SEVENS, "lay all you can", "meld 4d 5d 6d; meld 7c 7h 7s"),
        ("7c 7d 7h 7s 2c 2s 4d 9d 10c Jh", "m 7", "meld 7c 7d 7h 7s"),
        (
            "7c 7d 7h 7s 2c 2s 4d 9d 10c Jh",
            "m 777",
            "which do you mean? Type meld 7c 7d 7h, meld 7c 7d 7s, meld 7c 7h 7s or meld 7d 7h 7s",
        ),
        (
            "7c 7h 7s 5h 6h 2s 4d 9d 10c Jh",
            "m 7",
            "which do you mean? Type meld 5h 6h 7h or meld 7c 7h 7s",
        ),
    ],
)
def test_a_rank_alone(hand, text, meaning):
    assert meant(hand, text) == meaning


def test_a_rank_alone_in_a_take_or_a_lay_off():
    assert meant(SEVENS, "take the king", before="") == "take Kc"
    assert meant(SEVENS, "pick it up", before="") == "take"
    assert meant(SEVENS, "take 9", before="") == "the top discard is Kc"
    assert meant(SEVENS, "x 9", before="").startswith("draw first")
    hand, laid = "4d 5d 6d 7d 7c 3d 2d 3c 3h 3s", "draw; m 4-6d"
    assert meant(hand, "l 7", laid) == "layoff 7d"
    assert meant(hand, "add 7 to 1", laid) == "layoff 7d on 1"
    assert meant(hand, "l 3 2", laid) == "layoff 2d 3d"
    assert meant(hand, "l 3 2", f"{laid}; m 3c 3h 3s") == (
        "which do you mean? Type layoff 3d on 2 or layoff 2d 3d"
    )


@pytest.mark.parametrize("moves", [[], ["1: draw"], ["1: draw; m 2-5s; m 7c 7h 7s"]])
def test_what_the_toolbar_says_can_be_typed(moves):
    for part in map(unmarked, session_after(moves).waiting.cues):
        if found := re.search(r"\b(\w): (.*)", part):
            outcomes = []
            for text in (found[1], found[2], found[0]):
                session = session_after(moves)
                session.type(text)
                outcomes.append(session.game.table.moves)
                assert not session.of_kind(Refused)
            assert outcomes[0] == outcomes[1] == outcomes[2]


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("knock", "not Gin, so nobody knocks"),
        ("pass", "nobody passes in this game"),
        ("Rummy!", "going out in one turn"),
        ("what is a meld?", "try help meld"),
        ("show my cards", "try hand"),
        ("play 7c", "Type meld, layoff or discard"),
        ("rummy learn", "Type quit, which keeps this game, and then run rummy learn"),
    ],
)
def test_words_from_other_games_are_explained(word, answer):
    session = session_after([])
    assert answer in session.type(word) and session.of_kind(Refused)


def test_hand_table_and_help():
    script = "hand; help meld; help lay off; help tips; table"
    done = rummy("hard", "--from", deal_file(WINNING_HAND, POOR_HAND), input=script)
    assert "Your hand: 2s 3s 4s 5s 7c 7h 7s Qd Qh Qs" in done.stdout
    for part in ("m 777 will do", "layoff 3h 4h on 1", "Hold your melds back"):
        assert part in done.stdout
    assert done.stdout.count("+- Your hand") == 2


@pytest.mark.parametrize(
    ("rules", "way", "order"),
    [
        ("ace=high", "suit", "Ac Kc 5h Qh Kh Ah 2s"),
        ("ace=high", "rank", "Ac 2s 5h Qh Kc Kh Ah"),
        ("ace=high", "melds", "Qh Kh Ah Ac 2s 5h Kc"),
        ("ace=low", "suit", "Ac Kc Ah 5h Qh Kh 2s"),
    ],
)
def test_an_ace_sits_beside_its_king_where_they_make_a_run(rules, way, order):
    hand = sorted_hand(sum(read_cards(order)), parse_rules(rules), way)
    assert " ".join(map(card_name, hand)) == order
