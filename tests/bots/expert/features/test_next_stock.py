"""What the networks of a larger table are told of the cards that will come round again."""

import pytest

from helpers import described
from rummy_cli.bots.expert.features.play import write_play
from rummy_cli.bots.expert.features.rows import UNIT, FeatureRows
from rummy_cli.bots.expert.matchup import among_equals
from rummy_cli.bots.expert.plays import draw_play


def features_of(view, name):
    """The values of the play network's inputs of that name, for a draw."""
    matchup, names = among_equals(view.table.start.players), []
    rows = FeatureRows(1000, names)
    write_play(rows, draw_play(view), matchup.beliefs(view), matchup.context(view.table.start))
    return [rows.data[at] / UNIT for at, each in enumerate(names) if each.startswith(f"{name}:")]


@pytest.mark.parametrize(("rules", "outs"), [("standard", 2), ("stock=block", 0)])
def test_outs_in_the_pile_count_unless_the_round_ends_with_the_stock(rules, outs):
    view = described("7c 7h 7s 4d 5d 9c 9h", "3d 6d Ks", scores=[0, 0, 0], rules=rules)
    winning, nearly_winning, melding, extending = features_of(view, "outs_in_pile")
    # 3d and 6d each leave the two nines. Two outs read as 1.
    assert (winning, 2 * nearly_winning, melding, extending) == (0, outs, 0, 0)
