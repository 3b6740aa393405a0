"""The mix of rules, totals and opponents that the networks train on."""

from random import Random

import pytest

from rummy_cli.bots.expert.matchup import Matchup
from rummy_cli.bots.expert.stakes import Aim
from rummy_cli.bots.expert.styles import EQUAL
from rummy_cli.bots.roster import EXPERT
from rummy_cli.engine.players import Kind
from rummy_cli.engine.table import RoundStart
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.training.emphasis import emphasis
from rummy_cli.training.tables import LEARNER, training_table, training_totals

ROUNDS = 4000


def tables(seats, is_told):
    rng = Random(1)
    return [training_table(rng, seats, is_told) for _ in range(ROUNDS)]


def test_expert_is_told_nothing_and_meets_only_equals_in_a_last_deal_at_a_larger_table():
    found = tables(6, is_told=False)
    assert all(set(each.told_styles()) == {EQUAL} and each.aim is Aim.GAME for each in found)
    met = [
        {seat for each in found if (each.rules.deals == 1) == last for seat in each.seats}
        for last in (True, False)
    ]
    assert met == [{LEARNER}, {LEARNER, "hard", "normal", "easy", "eager", "stubborn"}]


def test_the_coach_is_told_whom_it_faces_and_plays_some_deals_for_points():
    found = tables(2, is_told=True)
    assert all(LEARNER in each.seats and each.told_styles() == each.styles() for each in found)
    for_points = sum(each.aim is Aim.POINTS for each in found)
    assert for_points / ROUNDS == pytest.approx(0.3, abs=0.015)  # Two standard errors.


def test_a_table_against_a_weak_opponent_counts_for_more():
    start = RoundStart(parse_rules("standard"), (0, 0), 1, 1, 0)
    hard, normal = (
        emphasis(Matchup((EXPERT, Kind(level))).context(start), 0) for level in ("hard", "normal")
    )
    assert 1 <= hard < normal / 5


def test_at_a_larger_table_a_weak_opponent_counts_only_twice():
    start = RoundStart(parse_rules("standard"), (0,) * 4, 1, 1, 0)
    tables = [Matchup((EXPERT, *[Kind(level)] * 3)) for level in ("hard", "normal", "easy")]
    hard, normal, easy = (emphasis(each.context(start), 0) for each in tables)
    assert 1 <= hard < normal == easy == 2


@pytest.mark.parametrize(
    ("rules", "players", "highest"),
    [("standard", 4, 99), ("deals=1", 2, 149), ("deals=1", 4, 349)],
)
def test_totals_reach_the_leads_that_such_a_game_brings(rules, players, highest):
    rng, rules = Random(1), parse_rules(rules)
    assert max(max(training_totals(rng, rules, players)) for _ in range(ROUNDS)) == highest
