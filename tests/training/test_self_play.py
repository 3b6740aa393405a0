"""Learning by self-play."""

import numpy as np
import pytest

from helpers import (
    loop_for,
)
from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS
from rummy_cli.bots.expert.bot import Expert
from rummy_cli.bots.expert.features.position import Position
from rummy_cli.bots.expert.matchup import Matchup
from rummy_cli.bots.roster import EXPERT
from rummy_cli.engine.bitset import DECK, count_cards
from rummy_cli.engine.moves import TAKE_MOVE
from rummy_cli.support.machine import COMPILED
from rummy_cli.training.self_play import SelfPlay


@pytest.mark.skipif(not COMPILED, reason="self-play is some twenty times slower uncompiled")
def test_a_short_run_learns():
    run = SelfPlay(2, is_told=False, seed=2, earlier={}, games=48)
    matchup = Matchup((EXPERT, EXPERT), stand_in=run.evaluator)

    loop = loop_for(["hard", "hard"], "deals=12")
    loop.run()
    turns = [
        each.copy()
        for played in loop.game.rounds
        for each in played.positions()
        if not each.table.has_drawn and each.outcome is None
    ]
    positions = [
        Position(each.table, each.hands(), matchup.context(each.table.start)) for each in turns
    ]
    views = [each.mover_view() for each in turns]
    helped = [
        v for v in views if count_cards(v.after([TAKE_MOVE]).deadwood()) < count_cards(v.deadwood())
    ]

    def skills():
        """The cards that it thinks a hand has, its chance of a stalemate, and its good takes."""
        beliefs = map(matchup.beliefs, views)
        held = np.mean([each.opponents[0].expected(HOLDS, DECK) / CERTAIN for each in beliefs])
        nobody_out = run.evaluator.true_values(positions)[:, 6].mean()
        takes = np.mean([Expert(1, matchup).choose(view) == TAKE_MOVE for view in helped])
        return held, nobody_out, takes

    held, nobody_out, first_takes = skills()
    assert held > 15 and nobody_out > 0.15
    for _ in range(12):
        run.train_stretch(1.0)
    held, later_nobody_out, takes = skills()
    assert held == pytest.approx(10, abs=1) and later_nobody_out < nobody_out
    assert first_takes < 0.4 and takes > 0.85
