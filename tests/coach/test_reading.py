"""Reading a person from their finished rounds. benchmarks/reading.py measures it."""

import pytest

from helpers import POOR_HAND, WINNING_HAND, loop_for, position
from rummy_cli.coach.reading import Reader, Sign, signs_in
from rummy_cli.sitting.commands.games import _as_seen_by


def finished(level, seed):
    loop = loop_for([level, "normal"], "deals=3", seed)
    loop.run()
    return loop.game


# Easy forgets to lay half the time, so it is the hardest to tell from one who holds.
@pytest.mark.parametrize(("level", "times"), [("easy", 11), ("normal", 20), ("hard", 16)])
def test_a_level_is_known_after_three_rounds_and_is_an_equal_before_the_first(level, times):
    readers = [Reader(finished(level, seed)) for seed in range(20)]
    assert {each.level_before(0, 1).text for each in readers} == {"expert"}
    assert [each.level_before(0, 4).text for each in readers].count(level) == times


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_no_card_that_was_never_shown_has_a_say(level):
    game = finished(level, 1)
    for whole, seen in zip(game.rounds, _as_seen_by(game, 1).rounds, strict=True):
        assert list(signs_in(whole)) == list(signs_in(seen))


def test_the_signs_of_one_round():
    turns = ["1: draw; meld 7c 7h 7s; x 2s", "2: take; x Kd"]
    turns += ["1: draw; meld 3-6s; meld Qd Qh Qs; x 8h"]
    played = position(WINNING_HAND, POOR_HAND, stock="8h 6s", moves=turns)
    assert set(signs_in(played)) == {
        (0, Sign.LAYS_EARLY, True),
        (0, Sign.LAYS_AT_ONCE, True),
        (0, Sign.SITS_ON_MELDS, False),
        (1, Sign.THROWS_LOW, False),
        (1, Sign.KEEPS_A_TAKE, True),
        (1, Sign.LAYS_EARLY, False),
        (1, Sign.SITS_ON_MELDS, False),
    }


def test_a_round_that_is_played_again_is_read_again():
    game, other = finished("normal", 1), finished("hard", 1)
    reader = Reader(game)
    assert reader.level_before(0, 4).text == "normal"
    game.rounds[:] = other.rounds
    assert reader.level_before(0, 4).text == "hard"
