"""What shows that one discard is safer than another."""

from helpers import described, parsed
from rummy_cli.coach.clues import discard_clue, melds_open_to_taker
from rummy_cli.notation.marks import unmarked

HAND = "Ac 2c 2h 2s 5c 5h 7c 9c Kc Kh"


def clue(view, safe, risky):
    found = discard_clue(*(view.after(parsed(f"x {card}")) for card in (safe, risky)), "Ann")
    return found and unmarked(found.clause)


def test_the_melds_of_both_discards_are_counted_with_the_cards_that_are_out_of_reach():
    view = described(HAND, "Ad", "6h")
    assert clue(view, "Ac", "9c") == (
        "With Ad and 2c out of reach, Ac could make Ann a meld in 1 way and 9c in 5"
    )
    assert clue(view, "9c", "Ac") is None


def test_what_is_true_of_two_cards_in_any_deal_is_no_clue():
    assert clue(described("As 4c 4h 4s 6c 7h 9h 10s Js Qd", "5d", "Jh"), "As", "Qd") is None


def test_a_player_with_one_card_can_make_no_new_meld():
    view = described(HAND, "Ad", "6h", "3d 4d 5d; 8s 9s 10s; Qc Qd Qs", [1])
    assert melds_open_to_taker(view.after(parsed("x 9c"))) == []
