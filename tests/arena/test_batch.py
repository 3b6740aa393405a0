"""Playing a batch: who wins a forfeited game, and when the batch stops short."""

import pytest

from helpers import loop_for
from helpers.matches import match_of
from rummy_cli import BotError
from rummy_cli.arena.batch import play_batch
from rummy_cli.arena.match import (
    Match,
)
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.seating.bot_factory import callable_kind, parse_seat
from rummy_cli.seating.seats import BotSeats


class Quitter:
    """It plays as Hard does, and fails in the third round."""

    def __init__(self, rng):
        self.hard = loop_for(["hard", "hard"]).bots[0]

    def choose(self, view):
        assert view.round_number < 3
        return self.hard.choose(view)


@pytest.mark.parametrize(("scoring", "best"), [("", max), ("scoring=penalty", min)])
def test_the_best_total_among_the_others_wins_a_forfeited_game(scoring, best):
    seats = (callable_kind(Quitter), parse_seat("hard"), parse_seat("normal"))
    match = Match(seats, 12, 1, parse_rules(f"deals=5 {scoring}"), recover=True)
    with BotSeats(seats) as bots:
        rotations = play_batch(match.batch(range(4)), bots).rotations
    games = [each for rotation in rotations for each in rotation]
    assert {each.forfeit.player for each in games} == {0}
    unequal = [each for each in games if each.totals[1] != each.totals[2]]
    assert {each.winner for each in unequal} == {1, 2}
    for each in unequal:
        assert each.totals[each.winner] == best(each.totals[1:])


def test_a_batch_stops_short_for_a_withdrawal():
    class Hung:
        def bot(self, *_):
            raise BotError("hung", "timed out")

    assert len(play_batch(match_of(recover=True).batch(range(500)), Hung()).rotations) == 4
