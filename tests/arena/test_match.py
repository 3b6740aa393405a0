"""The terms of a match, and the rule that withdraws a bot which keeps timing out."""

import pytest

from helpers.matches import game_result, match_of
from rummy_cli import SetupError
from rummy_cli.arena.match import (
    Forfeit,
    count_timeouts,
    default_games,
    withdrawn_players,
)


def test_only_an_expert_shortens_the_usual_match():
    seats = ["hard easy", "easy expert@50", "easy cmd:bot"]
    assert [default_games(match_of(each).seats) for each in seats] == [1000, 100, 1000]


@pytest.mark.parametrize(
    ("seats", "games"), [("hard", 2), ("hard " * 7, 7), ("hard hard", 0), ("hard hard", 10**8 + 1)]
)
def test_a_match_out_of_bounds_is_refused(seats, games):
    with pytest.raises(SetupError):
        match_of(seats, games)


@pytest.mark.parametrize(
    ("games", "withdrawn"),
    [("0000", {0}), ("000.000.", set()), ("000x0.", {0}), ("xxxx", set()), ("01010101", {0, 1})],
)
def test_four_timeouts_with_no_finished_game_between_them_withdraw_a_player(games, withdrawn):
    """A digit is that player's timeout, x is another failure, and a dot is a finished game."""
    forfeits = {"x": Forfeit(0, "failed", ""), ".": None}
    forfeits |= {str(player): Forfeit(player, "timed out: no move", "") for player in (0, 1)}
    in_a_row = [0, 0]
    count_timeouts(in_a_row, [game_result(1, 0, forfeit=forfeits[each]) for each in games])
    assert withdrawn_players(in_a_row) == withdrawn
