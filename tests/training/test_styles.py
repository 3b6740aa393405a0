"""The mix of rules, totals and opponents that Expert trains on."""

from random import Random

import pytest

from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.training.styles import LEARNER, training_styles, training_totals

ROUNDS = 4000


@pytest.mark.parametrize(
    ("rules", "players", "share"),
    [
        ("standard", 2, 0.72),
        ("deals=1", 2, 0.72),
        ("standard", 3, 0.32),
        ("deals=1", 3, 1),
        ("scoring=penalty", 3, 0.72),
    ],
)
def test_a_last_deal_at_a_larger_table_is_among_equals(rules, players, share):
    rng, rules = Random(1), parse_rules(rules)
    tables = [training_styles(rng, rules, players) for _ in range(ROUNDS)]
    assert all(LEARNER in styles for styles in tables)
    among_equals = sum(set(styles) == {LEARNER} for styles in tables)
    assert among_equals / ROUNDS == pytest.approx(share, abs=0.016)  # Two standard errors.


@pytest.mark.parametrize(
    ("rules", "players", "highest"),
    [("standard", 4, 99), ("deals=1", 2, 149), ("deals=1", 4, 349)],
)
def test_totals_reach_the_leads_that_such_a_game_brings(rules, players, highest):
    rng, rules = Random(1), parse_rules(rules)
    assert max(max(training_totals(rng, rules, players)) for _ in range(ROUNDS)) == highest
