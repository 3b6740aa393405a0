"""Plays that differ both in the lays and in the discard."""

from helpers import (
    described,
    parsed,
)
from helpers.coaching import weigh
from rummy_cli.coach.reasons.differences import least_correction


def test_a_correction_keeps_a_discard_that_is_about_as_good_and_no_other():
    weighing = weigh(described("2c 3c 4c 7c 7d 7h 4d 5d 5c Kh", "Kd", drew="Ks"))

    def corrected(play):
        return str(*least_correction(weighing, weighing.gap_to(parsed(play))).best.moves)

    assert [corrected(f"m 7c 7d 7h; x {card}") for card in ("Kh", "Ks")] == [
        "discard Kh",
        "discard Ks",
    ]
    assert corrected("m 7c 7d 7h; x 4d") == str(*weighing.best.moves)
