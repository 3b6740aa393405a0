"""A habit is called better or worse only when the change is beyond chance."""

from random import Random

import pytest

from rummy_cli.coach.habits import Habit, MistakeKind
from rummy_cli.study.trends import Trend, trend_of


def games(*counts):
    return [Habit(MistakeKind.LAID_TOO_EARLY, chances, mistakes) for chances, mistakes in counts]


@pytest.mark.parametrize(
    ("earlier", "later", "trend"),
    [
        ([(10, 9)] * 10, [(10, 1)] * 10, Trend.BETTER),
        ([(10, 1)] * 5, [(10, 9)] * 5, Trend.WORSE),
        ([(10, 10)] * 4, [(10, 0)] * 4, None),  # One ordering of 35 is as extreme as this.
        ([(10, 5)] * 10, [(10, 5)] * 9 + [(200, 0)], None),  # One game alone shows nothing.
        ([(3, 1)] * 10, [(9, 3)] * 10, None),
        ([(0, 0)] * 10, [(10, 1)] * 10, None),
        ([(0, 0)] * 10, [(0, 0)] * 10, None),
        ([], [(10, 1)], None),
    ],
)
def test_the_trend_of_a_habit(earlier, later, trend):
    assert trend_of(games(*earlier), games(*later)) is trend


def test_good_days_and_bad_days_are_no_trend():
    def game():
        chances, form = rng.randrange(30), rng.random()
        return chances, sum(rng.random() < form for _ in range(chances))

    def ten_games():
        return games(*(game() for _ in range(10)))

    rng = Random(1)
    assert sum(trend_of(ten_games(), ten_games()) is not None for _ in range(1000)) <= 10
