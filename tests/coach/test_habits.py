"""Habits: the chances that a player had of each kind of mistake, and how many they took."""

import pytest

from helpers import CASES, described, parsed, rummy, rummy_json
from helpers.coaching import TWO_MELDS, after_two_nines_were_taken, coach_of
from rummy_cli.coach.decisions import Decision
from rummy_cli.coach.habits import Habit, MistakeKind
from rummy_cli.coach.review import examine, habits_in


def habits_of(view, *plays):
    findings = [examine(Decision(view, parsed(play), 1), coach_of(view)) for play in plays]
    return {kind: (chances, mistakes) for kind, chances, mistakes in habits_in(findings) if chances}


def test_a_position_is_the_same_chance_whether_it_is_played_well_or_badly():
    view = described(TWO_MELDS, "Jc", "2h")
    assert habits_of(view, "x Kd", "x Kd", "m 7c 7h 7s; m 4-6d; x Kd")["laid too early"] == (3, 1)
    assert habits_of(described(TWO_MELDS, "Qd"), "take", "draw") == {"wrong pick-up": (2, 1)}


def test_a_card_that_the_next_player_wants_is_a_chance_to_feed_them():
    view = after_two_nines_were_taken()
    assert habits_of(view, "x Kc")["fed the next player"] == (1, 0)


@pytest.mark.parametrize(
    ("position", "play"),
    [
        (("7c", "Ks", "7d", "Ac Ad Ah; 3c 3d 3h; Jc Jd Jh", [10]), "x 7c"),
        ((TWO_MELDS, "Ks"), "draw"),
    ],
)
def test_a_decision_with_no_plausible_mistake_is_no_chance(position, play):
    assert habits_of(described(*position), play) == {}


def test_a_habit_is_told_as_the_chances_that_went_right():
    habit = Habit(MistakeKind.LAID_TOO_EARLY, 31, 12)
    assert habit.sentence() == "Held your melds when that was best: 19 of 31"


def test_analyze_has_a_habit_of_each_kind_that_agrees_with_its_mistakes():
    file = CASES / "coach/took-the-4d.rummy"
    report = rummy_json("analyze", file)
    for seat, player in enumerate(report["players"], 1):
        made = [each["lesson"] for each in report["decisions"] if each["seat"] == seat]
        counts = [(each["lesson"], each["mistakes"]) for each in player["habits"]]
        assert counts == [(kind, made.count(kind)) for kind in MistakeKind]
    held = report["players"][0]["habits"][0]
    assert held == {"lesson": "laid too early", "chances": 4, "mistakes": 0}
    assert (
        "Your habits\n  Held your melds when that was best: 4 of 4\n"
        in rummy("analyze", file).stdout
    )
