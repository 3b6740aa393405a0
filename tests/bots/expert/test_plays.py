"""The plays that Expert lists for a position."""

from itertools import islice

import pytest

from helpers import WINNING_HAND, described, facts, random_positions
from helpers.coaching import endings_of
from rummy_cli.bots.expert.plays import unlikely_endings


@pytest.mark.parametrize("seed", range(12))
def test_every_play_that_is_weighed_is_legal_and_finishes_the_turn(seed):
    for loop in islice(random_positions(seed), 1, 240, 5):
        current = loop.game.rounds[-1]
        view = current.mover_view()
        likely = endings_of(view) if view.has_drawn else []
        for ending in likely and likely + unlikely_endings(view, likely):
            twin = current.copy()
            for move in ending.moves:
                twin.play(move)
            assert twin.outcome is not None or twin.table.turn != view.seat_index
            assert facts(twin.views[view.seat_index]) == facts(ending.after)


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
    plays = endings_of(
        described(WINNING_HAND, "Kc", rules=rules, scores=totals, drew="8h", number=number)
    )
    assert (len(plays) > 1) == weighs_staying
