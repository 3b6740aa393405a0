"""What people type at the prompt, where their hand can settle a bare rank."""

import pytest

from helpers import play, position
from rummy_cli import RummyError
from rummy_cli.notation.parser import read_command
from rummy_cli.notation.typed_moves import typed_moves

SEVENS = "7c 7h 7s 9d 2c 2s 4d 5d 6d Jh"


def meant(hand, text, before="draw"):
    current = position(hand, "", upcard="Kc", stock="Ad")
    if before:
        play(current, before)
    try:
        return "; ".join(map(str, typed_moves(current.mover_view(), read_command(text))))
    except RummyError as error:
        return str(error)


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
