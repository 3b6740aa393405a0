"""The weighing of one decision: its chances, its points and its look at the draw."""

import random
from itertools import islice, pairwise

import numpy as np
import pytest

from helpers import CASES, WINNING_HAND, bits, described, facts, position, random_positions
from rummy_cli.bots.expert.matchup import among_equals
from rummy_cli.bots.expert.plays import after_draw
from rummy_cli.bots.expert.search import Search
from rummy_cli.engine.bitset import DECK, count_points, single_cards
from rummy_cli.engine.set_position import Description, described_view
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.notation.parser import read_cards
from rummy_cli.transcript.reader import read_file

MELDS = "7-10d; Jc Jd Js; Ac Ad Ah As; 2-5s"


TWO_MELDS_HELD = "7c 7h 7s 4d 5d 6d Qs Qh 9c Kd"


def ranked(view):
    return Search(view, among_equals(view.table.start.players)).ranked()


def text_of(play):
    return "; ".join(map(str, play.moves))


def test_a_draw_is_weighed_by_what_the_opponent_is_believed_to_hold():
    """North took a king, so another king is less likely to be in the stock than other cards."""
    hands = ("Kd Kh 2c 4d 6h 8s 10c 3h 5s 9d", "Ac 2d 2h 2s 5c 6c 7c Jc Qc 8h")
    current = position(*hands, upcard="Ks", stock="", moves=["1: take Ks; discard 10c"])
    search = Search(current.mover_view(), among_equals(2))
    cards, chances = search.after_draws, [each.chance for each in search.after_draws.values()]
    odds = [search.beliefs.in_stock(card) for card in cards]
    assert search.beliefs.in_stock(bits("Kc")) < 0.8 * search.beliefs.in_stock(bits("9h"))
    believed = np.average(chances, weights=odds)
    assert search.looked_ahead_draw().chance == pytest.approx(believed, abs=1e-6)
    assert believed != pytest.approx(np.mean(chances), abs=1e-4)


def test_a_draw_is_weighed_over_the_cards_that_a_reshuffle_put_in_the_stock():
    current = read_file(CASES / "legal/reshuffle-keeps-top-discard.rummy").game.rounds[0]
    view = current.rewound(current.table.restocks[0].move_number).mover_view()
    search = Search(view, among_equals(view.table.start.players))
    assert sorted(search.after_draws) == sorted(current.table.restocks[0].cards)


def test_the_shortlist_after_blank_draws_misses_next_to_nothing():
    view = position("7c 7h 4d 5d Jc Qc 9s 2s 3h Kd", "", upcard="Ah", stock="").mover_view()
    search = Search(view, among_equals(2))
    in_full = search.best_endings([after_draw(view, card) for card in search.after_draws])
    missed = np.subtract(
        *([each.merit for each in plays] for plays in (in_full, search.after_draws.values()))
    )
    assert missed.min() >= 0 and missed.mean() < 0.0005


@pytest.mark.parametrize("seed", range(12))
def test_every_ending_that_is_looked_ahead_to_is_legal(seed):
    for loop in islice(random_positions(seed), 0, 90, 15):
        view = loop.game.rounds[-1].mover_view()
        if not view.has_drawn and view.table.ending is None:
            search = Search(view, among_equals(view.table.start.players))
            for card, ending in search.after_draws.items():
                assert facts(after_draw(view, card).after(ending.moves)) == facts(ending.after)


@pytest.mark.parametrize(("rules", "step"), [("standard", 10), ("target=500", 50)])
def test_a_hand_is_worth_more_with_each_step_of_a_lead(rules, step):
    leads = [[0, total] for total in range(9 * step, 0, -step)]
    leads += [[total, 0] for total in range(0, 10 * step, step)]
    views = [
        described(TWO_MELDS_HELD, "Jc", rules=rules, scores=totals, drew="2h") for totals in leads
    ]
    chances = [ranked(view)[0].chance for view in views]
    assert all(lower < higher for lower, higher in pairwise(chances))


@pytest.mark.parametrize(("lead", "chance"), [(60, 1), (-61, 0)])
def test_points_decide_a_game_that_is_settled(lead, chance):
    """Neither hand can earn the bonus, and three cards are worth 30 points at most."""
    totals = [100 + lead, 100]
    view = described(
        "Kc 2h", "Kd 9s", rules="deals=2", scores=totals, melds=MELDS, cards=[3], drew="Qh"
    )
    plays = ranked(view)
    assert [play.chance for play in plays] == [chance] * 3
    assert text_of(plays[-1]) == "discard 2h" and plays[-1].points < plays[1].points


def test_a_leader_in_the_last_deal_lays_down_to_a_certain_win():
    """Laying leaves 39 points, and a rummy would double them."""
    best = ranked(described(TWO_MELDS_HELD, "Jc", rules="deals=2", scores=[80, 0], drew="2h"))[0]
    assert best.chance == 1 and len(best.moves) == 3


@pytest.mark.parametrize("totals", [[4500, 0], [0, 4500], [0, 0]])
def test_it_plays_as_well_far_ahead_or_behind(totals):
    view = described("7c 7h 7s 4d 5d Jc Qc 9s 10s Kd", "3d", rules="target=5000", scores=totals)
    take, draw = ranked(view)
    assert text_of(take) == "take 3d" and take.points > draw.points + 3


def test_the_last_turn_of_a_blocked_round_is_scored():
    view = described("A-9s Ks", "A-Kc A-Kh A-5d", rules="block", drew="9d")
    best, second, *_ = ranked(view)
    assert text_of(best) == "meld As 2s 3s 4s 5s 6s 7s 8s 9s; discard Ks"
    assert best.points - second.points == pytest.approx(1)  # The other keeps 10 points, not 9.


@pytest.mark.parametrize("seed", range(30))
def test_no_legal_last_turn_keeps_fewer_points(seed):
    rng = random.Random(seed)
    rules = "block " + rng.choice(["", "club", "ace=high", "scoring=penalty", "deals=1"])
    cards = rng.sample(read_cards("A-5c A-5d A-5h Kc Kd"), 11)
    pile = rng.sample(single_cards(DECK ^ sum(cards)), 31)
    view = described_view(
        Description(parse_rules(rules), sum(cards[1:]), pile, [], None, None, cards[0])
    )

    def fewest_points(view, seen):
        state = (view.hand_bits, view.table.openings.accepts(), view.table.melds_this_turn)
        if view.table.ending is None and state not in seen:
            seen[state] = min(
                fewest_points(view.after([each]), seen) for each in view.legal_moves()
            )
        return count_points(view.hand_bits, 1) if view.table.ending else seen[state]

    assert count_points(ranked(view)[0].after.hand_bits, 1) == fewest_points(view, {})


def test_going_out_is_worth_the_points_that_the_others_are_likely_to_hold():
    view = position(WINNING_HAND, "", moves=["1: draw"]).mover_view()
    (out,) = ranked(view)
    mean_hand = 10 * count_points(view.unseen(), 1) / 40
    assert out.points == pytest.approx(2 * mean_hand, abs=5)  # Two standard errors of 64 samples.
