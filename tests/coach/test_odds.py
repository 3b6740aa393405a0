"""`odds`: the cards that would help, and what the opponents are collecting."""

import re

from helpers import (
    described,
    in_plain_text,
)
from helpers.coaching import LONE_KING, coach_of, view_of
from rummy_cli.coach import odds as odds_module


def odds(view):
    return in_plain_text(odds_module.odds)(view, coach_of(view))


def test_odds():
    lines = odds(view_of(LONE_KING, "", upcard="6d", stock=""))
    assert lines[0] == "7 of the 41 unseen cards would improve your hand (17%)."
    assert re.findall(r"(\w+) makes", lines[1]) == ["2d", "2s", "3d", "4c", "4h", "5s", "7d"]
    assert lines[2:] == [
        "From the pile, 6d makes 4d 5d 6d.",
        "East: no clear sign yet of what is being collected.",
    ]


def test_odds_name_the_helpful_cards_that_are_gone_and_those_that_fit_the_table():
    view = described("7c 7h 4d 5d 2s 9s Kd", "7s 6d 8h", melds="Jc Jd Jh", cards=[10])
    assert odds(view)[:3] == [
        "3 of the 39 unseen cards would improve your hand (8%).",
        "3d makes 3d 4d 5d; 7d makes 7c 7d 7h; Js fits meld 1.",
        "Would help too, but discarded or taken: 6d 7s.",
    ]


def test_odds_say_what_an_opponent_is_collecting():
    turns = ["1: take 9c; discard Ks", "2: draw 8h; discard 9h", "1: take 9h; discard Qd"]
    hands = ("9d 9s Ks Qd 2c 3d 4h 5s 6c Ah", "9h 2d 3h 4s 5c 6d Jh Js 7c 7d")
    said = odds(view_of(*hands, upcard="9c", stock="8h", moves=turns))[-1]
    assert said.startswith("North: probably collecting nines")
    wants = re.findall(r"(\w+) \((\d+)%\)", said.partition("may want")[2])
    chances = [int(chance) for _, chance in wants]
    assert 1 <= len(wants) <= 3 and chances == sorted(chances, reverse=True) and chances[-1] >= 30
