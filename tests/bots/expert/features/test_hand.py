"""How near a hand is to going out."""

from helpers import bits, described
from rummy_cli.bots.expert.features.hand import Prospects


def test_a_card_wins_though_the_lay_with_the_fewest_points_would_keep_two():
    """With 2c, the run Ad 2d 3d leaves only two aces. The set of four leaves 3d, and goes out."""
    view = described("Ad Ah As 2d 2h 2s Kd Kh Ks 3d", "7s")
    assert Prospects(view.hand_bits, view.table.openings, view.unseen(), 0).winning & bits("2c")
