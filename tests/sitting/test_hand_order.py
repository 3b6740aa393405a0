"""The order of a person's cards: sorting, moving one, and what a draw, a deal or a resume does."""

import random

import pytest

from helpers import POOR_HAND, WINNING_HAND, loop_for
from helpers.seated import seated_at, seated_with
from rummy_cli.engine.bitset import card_name
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.notation.parser import read_cards
from rummy_cli.sitting.events import Refused
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text

MELDS_FIRST = "7c 7h 7s Ad 2s 4h 9c Jd Qs Kh"
BY_SUIT = "7c 9c Ad Jd 4h 7h Kh 2s 7s Qs"
BY_RANK = "Ad 2s 4h 7c 7h 7s 9c Jd Qs Kh"


def names(cards):
    return " ".join(map(card_name, cards))


def hand_after(line):
    table = seated_with(MELDS_FIRST, "", stock="3c 10h 2h")
    return table.type(line, "hand").removeprefix("Your hand: ")


def resumed(table):
    return seated_at(read_text(game_text(table.game.state)).game)


@pytest.mark.parametrize(
    ("line", "hand"),
    [
        ("", MELDS_FIRST),
        ("sort suit", BY_SUIT),
        ("sort by ranks", BY_RANK),
        ("s r", BY_RANK),
        ("sort rank; sort", MELDS_FIRST),
        ("move Kh 1", "Kh 7c 7h 7s Ad 2s 4h 9c Jd Qs"),
        ("move 7c to 10", "7h 7s Ad 2s 4h 9c Jd Qs Kh 7c"),
        ("move 2s first", "2s 7c 7h 7s Ad 4h 9c Jd Qs Kh"),
        ("move 2s last", "7c 7h 7s Ad 4h 9c Jd Qs Kh 2s"),
        ("move 2s left", "7c 7h 7s 2s Ad 4h 9c Jd Qs Kh"),
        ("move 2s right", "7c 7h 7s Ad 4h 2s 9c Jd Qs Kh"),
        ("move 7c left; move Kh right; move 2s after 2s", MELDS_FIRST),
        ("move 2s before Qs", "7c 7h 7s Ad 4h 9c Jd 2s Qs Kh"),
        ("move 2s after Qs", "7c 7h 7s Ad 4h 9c Jd Qs 2s Kh"),
    ],
)
def test_sorting_and_moving(line, hand):
    assert hand_after(line) == hand


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        *(
            (line, "write move 7s 1 (a place from 1 to 10), or move 7s after 6s")
            for line in ("move 2s", "move 2s 0", "move 2s 11", "move 2s by Qs", "move 2s after")
        ),
        ("move 3c 1", "you don't hold 3c"),
        ("move 2s after 3c", "you don't hold 3c"),
        ("move 7c7h 1", "move one card at a time"),
    ],
)
def test_a_move_that_makes_no_sense_changes_nothing(line, refusal):
    table = seated_with(MELDS_FIRST, "", stock="3c")
    assert table.type(line) == refusal and table.type("hand") == f"Your hand: {MELDS_FIRST}"


@pytest.mark.parametrize(
    ("line", "hand"),
    [
        ("d", f"{MELDS_FIRST} 3c"),
        ("sort; d", f"{MELDS_FIRST} 3c"),
        ("sort suit; d", f"3c {BY_SUIT}"),
        ("sort rank; d", "Ad 2s 3c 4h 7c 7h 7s 9c Jd Qs Kh"),
        ("sort suit; move 7c 1; d", f"{BY_SUIT} 3c"),
    ],
)
def test_a_new_card_joins_on_the_right_unless_the_hand_is_kept_sorted(line, hand):
    assert hand_after(line) == hand


def test_undo_puts_laid_cards_back_in_their_places():
    assert hand_after("d; move 7h last; m 777; undo") == "7c 7s Ad 2s 4h 9c Jd Qs Kh 3c 7h"


def test_a_card_that_comes_back_is_new_and_the_rest_keep_their_places():
    table = seated_with(MELDS_FIRST, "Ac 5c 6c Jc 2d 9d Kd 6h 8s Ks", stock="3c 10h 2h")
    table.type("move Kh 1; d; x 2s", "t; x Ac")
    table.type("d; x 10h", "d; x 2s", "t")
    expected = "Your hand: Kh 7c 7h 7s Ad 4h 9c Jd Qs 3c 2s"
    assert table.type("hand") == resumed(table).type("hand") == expected


@pytest.mark.parametrize("way", ["melds", "suit", "rank"])
def test_a_new_deal_is_sorted_afresh_in_the_way_last_chosen(way):
    table = seated_with(POOR_HAND, WINNING_HAND, rules="target=500")
    table.type(f"sort {way}; d; move Ac last; x 8h", "d; m; 10h", "d")
    table.type(f"x {table.scene.view.hand[0]}")
    view = table.scene.view
    assert (view.seat, view.round_number) == (1, 2)
    assert table.scene.hand == resumed(table).scene.hand
    assert table.scene.hand == sorted_hand(view.hand_bits, view.rules, way)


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
    assert names(hand) == order


@pytest.mark.parametrize("seed", range(4))
def test_resuming_at_any_moment_gives_back_the_hand_as_it_was(seed):
    rng, loop = random.Random(seed), loop_for(["human", "normal"], "target=5000", seed)
    loop.deal()
    table = seated_at(loop.game)
    for _ in range(150):
        view = table.scene.view
        assert resumed(table).scene.hand == table.scene.hand
        arranging = ["sort", "sort suit", "sort rank", f"move {rng.choice(view.hand)} 1"]
        choices = arranging if rng.random() < 0.1 else view.legal_moves()
        is_undo = view.table.laid_this_turn and rng.random() < 0.5
        table.type("undo" if is_undo else str(rng.choice(choices)))
        assert not table.of_kind(Refused)


@pytest.mark.parametrize(("arranging", "place"), [("", 0), ("move Kd 1", 9)])
def test_a_kept_card_is_sorted_in_when_the_turn_ends_unless_the_hand_was_arranged(arranging, place):
    table = seated_with("3c 5d 7h 9s Jc Kd 4h 6s 8c 10d", "", stock="Ac", kinds=["human", "normal"])
    table.type(f"{arranging}; d")
    assert card_name(table.scene.hand[-1]) == "Ac"
    table.type("x Jc", "table")
    assert card_name(table.scene.hand[place]) == "Ac"
