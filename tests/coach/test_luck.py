"""The luck of deals and draws."""

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    deal_file,
    position,
    rummy,
    rummy_json,
)
from helpers.coaching import weigh
from rummy_cli.coach.luck import draw_luck
from rummy_cli.coach.review import review
from rummy_cli.engine.bitset import card_name, single_cards
from rummy_cli.transcript.reader import read_file

RUMMY = "1: take; meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs; discard Kc"


def test_a_dealt_rummy_is_good_luck_and_tops_the_chart():
    report = rummy_json("analyze", deal_file(WINNING_HAND, POOR_HAND, moves=[RUMMY]))
    north, east = (player["luck"] for player in report["players"])
    assert 0.35 < north == -east < 0.5  # From about even to nearly won.
    assert report["chances"][0][0] > 0.9 and report["chances"][-1] == [1, 0]
    text = rummy("analyze", "deal.rummy").stdout
    assert text.startswith("North won and made no mistake in 2 decisions, with lucky cards.")
    assert "100% |******\n" in text and "round 1-----\n" in text
    assert "Luckiest for North: the deal in round 1." in text


def test_the_luck_of_a_draw_is_zero_over_the_stock_and_greatest_for_the_card_that_wins():
    current = position("2s 3s 4s 7c 7h 7s Qd Qh 9h 5h", POOR_HAND, upcard="Kc", stock="")
    weighing, stock = weigh(current.mover_view()), single_cards(current.stock.unordered)
    luck = {
        card_name(card): draw_luck(current, weighing.matchup, weighing, card).changes[0]
        for card in stock
    }
    assert sum(luck.values()) == pytest.approx(0, abs=1e-9)
    assert max(luck, key=luck.get) in ("Qc", "Qs") and luck["Qc"] > 0.05 > 0 > luck["2d"]


def test_in_notes_of_a_real_game_a_helpful_draw_is_lucky_and_a_blank_is_not():
    draws = review(read_file(CASES / "notes/own-hand.rummy")).luck[1:]
    luck = {card_name(each.card): each.changes for each in draws}
    assert luck["8h"][0] > 0 > luck["2c"][0]  # North holds 5h 6h 7h.
    assert all(north == pytest.approx(-east) for north, east in luck.values())
