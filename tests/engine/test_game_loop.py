"""How the game loop deals: how many cards, and whose deal it is."""

from itertools import pairwise

import pytest

from helpers import loop_for


@pytest.mark.parametrize(("players", "size"), [(2, 10), (3, 7), (4, 7), (5, 6), (6, 6)])
def test_the_deal_moves_round_the_table(players, size):
    loop = loop_for(["normal"] * players, "target=600")
    loop.run()
    for index, played in enumerate(loop.game.rounds):
        assert {hand.bit_count() for hand in played.deal().hands} == {size}
        assert played.table.events()[0].seat == index % players
    assert [max(each.totals()) >= 600 for each in loop.game.rounds][-2:] == [False, True]


def test_the_winner_deals_and_after_a_round_that_nobody_won_the_deal_moves_on():
    loop = loop_for(["normal"] * 3, "dealer=winner block deals=60", seed=2)
    loop.run()
    rounds = loop.game.rounds
    assert None in [each.outcome.winner for each in rounds[:-1]]
    for last, following in pairwise(rounds):
        moved_on = (last.table.start.dealer + 1) % 3
        winner = last.outcome.winner
        assert following.table.start.dealer == (moved_on if winner is None else winner)
