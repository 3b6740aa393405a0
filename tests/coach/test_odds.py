"""`odds`, and the signs that a round will soon end."""

import re

from helpers import (
    described,
    in_plain_text,
    position,
)
from helpers.coaching import LONE_KING, NAMES, view_of
from rummy_cli.coach import odds as odds_module
from rummy_cli.coach.weighing import Weighing

odds, danger_signs = map(in_plain_text, (odds_module.odds, odds_module.danger_signs))


def test_odds():
    lines = odds(view_of(LONE_KING, "", upcard="6d", stock=""), NAMES)
    assert lines[0] == "7 of the 41 unseen cards would improve your hand (17%)."
    assert re.findall(r"(\w+) makes", lines[1]) == ["2d", "2s", "3d", "4c", "4h", "5s", "7d"]
    assert lines[2:] == [
        "The top discard, 6d, makes 4d 5d 6d.",
        "East: no clear sign yet of what is being collected.",
    ]


def test_odds_name_the_helpful_cards_that_are_gone_and_those_that_fit_the_table():
    view = described("7c 7h 4d 5d 2s 9s Kd", "7s 6d 8h", melds="Jc Jd Jh", cards=[10])
    assert odds(view, NAMES)[:3] == [
        "3 of the 39 unseen cards would improve your hand (8%).",
        "3d makes 3d 4d 5d; 7d makes 7c 7d 7h; Js fits meld 1.",
        "Would help too, but discarded or taken: 6d 7s.",
    ]


def test_odds_say_what_an_opponent_is_collecting():
    turns = ["1: take 9c; discard Ks", "2: draw 8h; discard 9h", "1: take 9h; discard Qd"]
    hands = ("9d 9s Ks Qd 2c 3d 4h 5s 6c Ah", "9h 2d 3h 4s 5c 6d Jh Js 7c 7d")
    said = odds(view_of(*hands, upcard="9c", stock="8h", moves=turns), NAMES)[-1]
    assert said.startswith("North: probably collecting nines")
    wants = re.findall(r"(\w+) \((\d+)%\)", said.partition("may want")[2])
    chances = [int(chance) for _, chance in wants]
    assert 1 <= len(wants) <= 3 and chances == sorted(chances, reverse=True) and chances[-1] >= 30


def test_the_signs_of_an_opponent_who_is_close():
    hands = ("9d 9s 4c 5c Ks Qd Jh 10c 3h 2d", "9h 6c 7h 7s Kc Kh Qs Qc 8d Ad")
    turns = ["1: take; x Ks", "2: draw; x 9h", "1: take; x Qd", "2: draw; x 6c", "1: take; x Jh"]
    turns += ["2: draw; x Qs", "1: draw; x 3h", "2: draw; x Qc", "1: draw; x 2d"]
    stock = "As 2s 8h 10d Jd 10h"

    def signs(count):
        view = position(*hands, upcard="9c", stock=stock, moves=turns[:count]).mover_view()
        return danger_signs(view, Weighing(view).search.beliefs, NAMES)

    assert signs(1) == ""
    assert signs(9) == (
        "North looks close to going out, with 5 turns gone by, 6c 9c 9h picked up "
        "and low cards thrown lately (3h 2d)."
    )


def test_a_short_stock_is_a_sign_only_where_it_ends_the_round():
    for rules, sign in (
        ("block", "The stock is down to 2 cards, and then the round ends."),
        ("standard", ""),
    ):
        view = described("A-9s Ks", "A-Kc A-Kh A-3d", "9d", rules=rules)
        said = danger_signs(view, Weighing(view).search.beliefs, NAMES)
        assert said == sign or (not sign and "stock" not in said)
