"""Each level's named behaviours, on set positions."""

import random
from itertools import islice

import pytest

from helpers import (
    POOR_HAND,
    WINNING_HAND,
    loop_for,
    play,
    position,
    random_positions,
    random_rules,
    turn_of,
)
from rummy_cli.engine.bitset import order_of
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.seating.bot_factory import parse_seat, seeded_bot

ONE_MELD = "7c 7h 7s 2d 4c 9h Jd Ks 3s 5h"


def bot(kind, seed=0):
    return seeded_bot(parse_seat(kind), seed, 0)


def easy_turns(*hands, **options):
    return [turn_of(bot("easy", seed), position(*hands, **options)) for seed in range(100)]


def test_easy_now_and_then_misses_a_useful_discard():
    missed = sum(turn.startswith("draw") for turn in easy_turns(ONE_MELD, "", upcard="7d"))
    assert 10 < missed < 45


def test_easy_often_forgets_a_meld_and_discards_carelessly():
    turns = easy_turns(ONE_MELD, "")
    assert 30 < sum("meld" in turn for turn in turns) < 70
    assert {"2d", "3s", "Ks"} <= {turn.split()[-1] for turn in turns}


@pytest.mark.parametrize("kind", ["normal", "hard"])
def test_takes_a_discard_that_melds_or_lays_off_and_no_other(kind):
    assert turn_of(bot(kind), position(ONE_MELD, "", upcard="7d")).startswith("take")
    assert turn_of(bot(kind), position(ONE_MELD, "", upcard="Qc")).startswith("draw")
    moves = ["1: draw 8h; meld 7c 7h 7s; discard 7d"]
    current = position("7c 7h 7s 7d 4c 9h Jh Ks 3s 5h", POOR_HAND, moves=moves)
    assert turn_of(bot(kind), current).startswith("take")


def test_normal_lays_everything_in_the_best_arrangement():
    current = position("7c 7d 7h 7s 8s 9s 2d 4c Jd 5h", "", stock="Ks")
    assert turn_of(bot("normal"), current).startswith("draw; meld 7s 8s 9s; meld 7c 7d 7h; discard")


def test_normal_weighs_points_against_pairs():
    paired = position("Kh Ks 9d 2c 4d 6h As 3h 5s 7c", "", upcard="Jc", stock="Ad")
    assert turn_of(bot("normal"), paired) == "draw; discard 9d"
    unpaired = position("Kh 8s 9d 2c 4d 6h As 3h 5s 7c", "", upcard="Jc", stock="Ad")
    assert turn_of(bot("normal"), unpaired) == "draw; discard Kh"


def test_hard_holds_its_melds_with_a_bonus_or_without():
    assert "meld" not in turn_of(bot("hard"), position(ONE_MELD, ""))
    assert "meld" not in turn_of(bot("hard"), position(ONE_MELD, "", rules="rummy-bonus=none"))


@pytest.mark.parametrize(("run", "lays"), [("2s 3s 4s", False), ("2s 3s 4s 5s", True)])
def test_hard_lays_down_once_an_opponent_has_three_cards(run, lays):
    moves = [f"1: draw 8h; meld {run}; meld Qd Qh Qs; discard 8h"]
    current = position(WINNING_HAND, "9c 9d 9h 2d 4c 6h Jd Ks Ac 5h", moves=moves)
    assert ("meld" in turn_of(bot("hard"), current)) == lays


@pytest.mark.parametrize(("stock_after_draw", "lays"), [(6, False), (5, True)])
def test_hard_lays_down_once_the_stock_is_under_six(stock_after_draw, lays):
    current = position(ONE_MELD, POOR_HAND.replace("Jd", "Qd"), stock="")
    current.stock.stack(order_of(current.stock.unordered))
    if stock_after_draw % 2:
        play(current, "draw")
        play(current, f"discard {current.moves()[-1].cards[0]}")
        play(current, "take; discard Ac")
    while current.table.stock_count > stock_after_draw + 1:
        play(current, "draw")
        play(current, f"discard {current.moves()[-1].cards[0]}")
    play(current, "draw")
    assert (current.table.turn, current.table.stock_count) == (0, stock_after_draw)
    assert ("meld" in turn_of(bot("hard"), current)) == lays


def test_hard_does_not_feed_the_next_player():
    hands = ("2c 4c 6c 8c 10c 2h 4h 6h 9h 10s", "Kh Qc 2d 4s 6d 8s 3h Ac 9d 5c")
    moves = ["1: take Kc; discard 10s"]
    assert turn_of(bot("normal"), position(*hands, stock="As", moves=moves))[-2:] in ("Kh", "Qc")
    assert turn_of(bot("hard"), position(*hands, stock="As", moves=moves)) == "draw; discard 9d"


@pytest.mark.parametrize("kind", ["normal", "hard", "expert@20"])
@pytest.mark.parametrize("rules", ["standard", "club"])
def test_goes_rummy_when_it_can(kind, rules):
    current = position(WINNING_HAND, POOR_HAND, rules=rules)
    turn_of(bot(kind), current)
    assert (current.outcome.points, current.outcome.ending) == (128, "rummy")


def test_normal_goes_out_even_where_another_lay_would_keep_fewer_points():
    # The set of aces would leave 2c 3c 2d 3d, 10 points. The run leaves one ace of 15 to discard.
    hand = "Ac Ad Ah 2c 3c 2d 3d 8s 9s 10s"
    current = position(hand, "", upcard="Kh", stock="Js", rules="ace-points=15")
    assert turn_of(bot("normal"), current).endswith("discard Ah")
    assert current.outcome.ending == "rummy"


@pytest.mark.parametrize("seed", range(25))
def test_normal_and_hard_never_miss_a_way_out(seed):
    for loop in islice(random_positions(seed), 400):
        current = loop.game.rounds[-1]
        table = current.table
        can_go_out = cards_to_go_out(current.mover_view(), 0 if table.has_drawn else table.top)
        for kind in ("normal", "hard") if can_go_out else ():
            twin = current.rewound(len(table.moves))
            turn_of(bot(kind), twin)
            assert twin.outcome.ending in ("out", "rummy")


@pytest.mark.parametrize("seed", range(40))
def test_the_levels_play_legally_under_any_rules(seed):
    rng = random.Random(seed)
    kinds = [rng.choice(["easy", "normal", "hard"]) for _ in range(rng.randint(2, 6))]
    loop = loop_for(kinds, random_rules(rng, len(kinds)), seed)
    loop.run()
    game = loop.game
    best = min(game.totals) if game.rules.scoring == "penalty" else max(game.totals)
    assert (game.totals[game.winner], game.totals.count(best)) == (best, 1)
    assert (
        len(game.rounds) >= game.rules.deals
        if game.rules.deals
        else max(game.totals) >= game.rules.target
    )
