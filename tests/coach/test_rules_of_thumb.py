"""Which rule of the strategy page a better play is an exception to."""

from pathlib import Path

import pytest

from helpers import described
from helpers.coaching import NINE_LAID, TWO_MELDS, compared
from rummy_cli.coach.rules_of_thumb import Rule, rule_broken

HOLD, LAY = "x Kd", "m 4-6d; x Kd"
LOOSE = "7c 7h 7s Qs Qh 9c 9h 5d Kd 3s"


@pytest.mark.parametrize(
    ("position", "by_the_rule", "exception", "rule"),
    [
        ((TWO_MELDS, "2c"), "draw", "take; x Kd", Rule.TAKE_ONLY_TO_MELD),
        ((TWO_MELDS, "Jc", "2h"), HOLD, LAY, Rule.HOLD),
        ((TWO_MELDS, "Jc", "2h", NINE_LAID, [1]), LAY, HOLD, Rule.LAY_AT_THREE_CARDS),
        ((TWO_MELDS, "Jc", "2h"), "x Kd", "x 5d", Rule.THROW_HIGH),
        ((LOOSE, "Jc", "2h"), "x Kd", "x 2h", Rule.THROW_HIGH),
        ((LOOSE, "Jc", "2h"), "x 5d", "x Qh", Rule.COUNT_OUTS),
        (("7c 7h 7s 4d 5d 6d Qs Qh 2c 3d", "Jc", "5s"), "x 2c", "x Qh", Rule.KEEP_OUTS),
        ((LOOSE, "Jc", "2h"), "x Qh", "x 2h", Rule.THROW_HIGH),
    ],
)
def test_a_rule_is_named_only_when_the_better_play_breaks_it(
    position, by_the_rule, exception, rule
):
    view = described(*position)
    assert rule_broken(view, compared(view, exception, by_the_rule)[1]) == rule
    assert rule_broken(view, compared(view, by_the_rule, exception)[1]) is None


@pytest.mark.parametrize(("pile", "is_late"), [("Jc", False), ("Ac Ad Ah As 2c 2d 2s 3c Jc", True)])
def test_from_the_fifth_turn_the_rule_is_to_lay_if_that_saves_the_game(pile, is_late):
    view = described(TWO_MELDS, pile, "2h")  # It holds 67 points, or 31 once both melds are laid.
    _, gap = compared(view, HOLD, "m 4-6d; m 7c 7h 7s; x Kd")
    assert rule_broken(view, gap) == (Rule.LAY_TO_SAVE_THE_GAME if is_late else None)


def test_each_rule_is_quoted_from_the_strategy_page():
    page = (Path(__file__).parents[2] / "docs/strategy.md").read_text(encoding="utf-8")
    assert [
        rule for rule in Rule if rule not in " ".join(page.lower().replace("*", "").split())
    ] == []
