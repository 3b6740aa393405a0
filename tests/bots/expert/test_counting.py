"""The chance of the game. benchmarks/chances.py measures it against Experts' own games."""

import random
from itertools import pairwise

import numpy as np
import pytest

from helpers import WINNING_HAND, bits, position
from rummy_cli.bots.expert.counting import POINT_BANDS, GameCount
from rummy_cli.bots.expert.evaluator import evaluator_for
from rummy_cli.bots.expert.search import Search
from rummy_cli.bots.expert.stakes import Race, Stakes, Standing, gains
from rummy_cli.engine.bitset import DECK, count_points, single_cards
from rummy_cli.engine.set_position import Description, described_view
from rummy_cli.engine.table import RoundStart
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.notation.parser import read_cards

MELDS = "7-10d; Jc Jd Js; Ac Ad Ah As; 2-5s"
TWO_MELDS_HELD = "7c 7h 7s 4d 5d 6d Qs Qh 9c Kd"


def counted(rules, *totals, number=2, first_seat=0):
    count = evaluator_for(len(totals)).count(parse_rules(rules), len(totals))
    return count.chances(Standing(parse_rules(rules), totals, number, first_seat))


def view_of(hand, pile, rules, totals, *, melds="", cards=None, drew="", number=None):
    shown = [bits(meld) for meld in melds.split(";") if meld]
    described = Description(
        parse_rules(rules),
        bits(hand),
        read_cards(pile),
        shown,
        cards,
        totals,
        bits(drew),
        0,
        number,
    )
    return described_view(described)


def ranked(view):
    return Search(view, evaluator_for(view.table.start.players)).ranked()


def text_of(play):
    return "; ".join(map(str, play.moves))


def count_of_twos(rules, winners):
    """A game in which every round is worth 2 points, so that its odds can be worked by hand."""
    points = np.array([float(low == 2) for low in POINT_BANDS[:-1]])
    return GameCount(parse_rules(rules), np.array(winners), points)


@pytest.mark.parametrize(
    ("rules", "winners", "totals", "first_seat", "right"),
    [
        # With two players or penalties, each seat needs one round more than the target says.
        ("target=6", [1 / 2] * 2, (4, 0), 0, 13 / 16),  # Two rounds before the other has four.
        ("target=6", [1 / 2] * 2, (2, 0), 0, 21 / 32),
        ("target=6 scoring=penalty", [1 / 2] * 2, (4, 0), 0, 3 / 16),
        ("target=4", [1 / 3] * 3, (2, 0, 0), 0, 17 / 27),
        ("target=2", [0.7, 0.2, 0.1], (0, 0, 0), 1, 0.1),  # Seat 1 plays last.
        ("target=4", [0.8, 0.2], (2, 0), 0, 0.7568),  # Two of four, as the first turn passes on.
        ("deals=4", [1 / 2] * 2, (3, 0), 0, 7 / 8),  # Three deals are left.
        ("deals=2", [1 / 2] * 2, (2, 0), 0, 3 / 4),  # A tie is worth half.
        ("target=6", [0.6, 0.4], (8, 8), 0, 0.6),  # A tie at the end plays one more round.
    ],
)
def test_the_count_agrees_with_odds_worked_by_hand(rules, winners, totals, first_seat, right):
    chances = count_of_twos(rules, winners).chances(
        Standing(parse_rules(rules), totals, 2, first_seat)
    )
    assert chances[0] == pytest.approx(right, abs=0.01)  # Two standard errors of 8,192 games.
    assert sum(chances) == 1


@pytest.mark.parametrize(
    ("rules", "totals", "right"),
    [
        ("target=500", (450, 0), 0.987),
        ("target=500", (0, 450), 0.012),
        ("target=5000", (4500, 0), 1),
        ("standard", (20, 80, 0), 0.32),
    ],
)
def test_the_count_agrees_with_games_made_of_experts_first_rounds(rules, totals, right):
    by_first_seat = [counted(rules, *totals, first_seat=seat)[0] for seat in range(len(totals))]
    assert np.mean(by_first_seat) == pytest.approx(right, abs=0.03)


_OVERRATED = pytest.mark.xfail(strict=True, reason="the others' rounds grow when they trail")


@pytest.mark.parametrize(
    ("rules", "totals", "won"),
    [
        ("standard", (90, 0), 0.73),
        ("standard", (50, 20), 0.57),
        ("target=500", (430, 330), 0.734),
        ("scoring=penalty", (20, 80), 0.641),
        ("deals=2", (40, 0), 0.92),  # The count is for round 2.
        ("target=500", (400, 250, 100, 0), 0.556),
        pytest.param("standard", (80, 20, 0), 0.332, marks=_OVERRATED),
        pytest.param("deals=2", (60, 0, 0), 0.267, marks=_OVERRATED),
    ],
)
def test_the_count_agrees_with_experts_own_games(rules, totals, won):
    by_first_seat = [counted(rules, *totals, first_seat=at)[0] for at in range(len(totals))]
    assert np.mean(by_first_seat) == pytest.approx(won, abs=0.03)


def test_a_game_that_is_over_or_out_of_reach_is_certain():
    assert counted("standard", 20, 100, 0) == [0, 1, 0]
    assert counted("scoring=penalty", 20, 100, 30) == [1, 0, 0]
    assert counted("deals=3", 5, 4, number=4) == [1, 0]
    assert counted("deals=3", 0, 401, number=2) == [0, 1]


@pytest.mark.parametrize("others", [(40,), (40, 90), (0, 10, 20, 30, 40)])
@pytest.mark.parametrize("rules", ["standard", "target=500", "deals=2", "deals=9"])
def test_a_larger_lead_never_counts_for_less(rules, others):
    chances = [counted(rules, own, *others)[0] for own in range(0, 100, 3)]
    assert chances == sorted(chances) and chances[0] < chances[-1]
    chances = [counted(f"{rules} scoring=penalty", own, *others)[0] for own in range(0, 100, 3)]
    assert chances == sorted(chances, reverse=True) and chances[0] > chances[-1]


@pytest.mark.parametrize(("rules", "step"), [("standard", 10), ("target=500", 50)])
def test_a_hand_is_worth_more_with_each_step_of_a_lead(rules, step):
    leads = [[0, total] for total in range(9 * step, 0, -step)]
    leads += [[total, 0] for total in range(0, 10 * step, step)]
    views = [view_of(TWO_MELDS_HELD, "Jc", rules, totals, drew="2h") for totals in leads]
    chances = [ranked(view)[0].chance for view in views]
    assert all(lower < higher for lower, higher in pairwise(chances))


def test_smaller_rounds_make_a_lead_safer():
    assert counted("rummy-bonus=none", 60, 0)[0] > counted("standard", 60, 0)[0] + 0.03


def test_points_are_a_gain_on_the_mean_of_the_others():
    assert gains(parse_rules("standard"), [30, 0, 0]) == [30, -15, -15]
    assert gains(parse_rules("scoring=penalty"), [0, 10, 30]) == [20, 5, -25]


def test_the_stakes_jump_at_the_score_that_ends_the_game():
    def count(standing):
        own, other = standing.totals
        chance = 1.0 if own >= 100 else 0.0 if other >= 100 else 0.5 + (own - other) / 400
        return [chance, 1 - chance]

    stakes = Stakes(RoundStart(parse_rules("standard"), (60, 0), 2, 1, 0), count)
    swings = [stakes.chance_after(0, swing) for swing in (-100, -30, 17, 39, 40, 999)]
    assert swings == pytest.approx([0, 0.575, 0.6925, 0.7475, 1, 1])
    assert stakes.chance_if(0, 0, 40, 10) == pytest.approx((9 * 0.73625 + 0.87375 + 10) / 20)
    assert stakes.stake == pytest.approx(1.004)


@pytest.mark.parametrize(("lead", "chance"), [(60, 1), (-61, 0)])
def test_points_decide_a_game_that_is_settled(lead, chance):
    """Neither hand can earn the bonus, and three cards are worth 30 points at most."""
    totals = [100 + lead, 100]
    view = view_of("Kc 2h", "Kd 9s", "deals=2", totals, melds=MELDS, cards=[3], drew="Qh")
    plays = ranked(view)
    assert [play.chance for play in plays] == [chance] * 3
    assert text_of(plays[-1]) == "discard 2h" and plays[-1].points < plays[1].points


@pytest.mark.parametrize(
    ("lead", "cannot_lose", "cannot_win"),
    [(13, True, False), (12, False, False), (-30, False, False), (-31, False, True)],
)
def test_a_last_deal_is_settled_only_beyond_the_last_point(lead, cannot_lose, cannot_win):
    view = view_of("Kc 2h", "Kd 9s", "deals=2", [50 + lead, 50], melds=MELDS, cards=[3])
    race = Race(view.table.start, 0)
    assert (race.cannot_lose(view), race.cannot_win(view)) == (cannot_lose, cannot_win)


def test_a_leader_in_the_last_deal_lays_down_to_a_certain_win():
    """Laying leaves 39 points, and a rummy would double them."""
    best = ranked(view_of(TWO_MELDS_HELD, "Jc", "deals=2", [80, 0], drew="2h"))[0]
    assert best.chance == 1 and len(best.moves) == 3


@pytest.mark.parametrize("totals", [[4500, 0], [0, 4500], [0, 0]])
def test_it_plays_as_well_far_ahead_or_behind(totals):
    view = view_of("7c 7h 7s 4d 5d Jc Qc 9s 10s Kd", "3d", "target=5000", totals)
    take, draw = ranked(view)
    assert text_of(take) == "take 3d" and take.points > draw.points + 3


def test_the_last_turn_of_a_blocked_round_is_scored():
    view = view_of("A-9s Ks", "A-Kc A-Kh A-5d", "block", None, drew="9d")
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


@pytest.mark.parametrize(
    ("rules", "totals", "number", "weighs_staying"),
    [
        ("standard", [0, 90], 2, False),
        ("deals=3", [0, 150], 2, False),
        ("deals=3", [0, 150], 3, True),
        ("deals=3", [0, 201], 3, False),  # The game is lost in any case.
        ("deals=3", [10, 0], 3, False),
        ("scoring=penalty", [90, 0], 2, False),
        ("scoring=penalty hand-size=10", [50, 0, 90], 2, True),
        ("scoring=penalty hand-size=10 target=500", [50, 0, 90], 2, False),
    ],
)
def test_it_stays_in_only_where_going_out_might_lose(rules, totals, number, weighs_staying):
    plays = ranked(view_of(WINNING_HAND, "Kc", rules, totals, drew="8h", number=number))
    assert (len(plays) > 1) == weighs_staying


def test_going_out_is_worth_the_points_that_the_others_are_likely_to_hold():
    view = position(WINNING_HAND, "", moves=["1: draw"]).mover_view()
    (out,) = ranked(view)
    mean_hand = 10 * count_points(view.unseen(), 1) / 40
    assert out.points == pytest.approx(2 * mean_hand, abs=5)  # Two standard errors of 64 samples.
