"""What is called a mistake, at any score, and when the tutor speaks."""

import re

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND, deal_file, deal_text, described, parsed, rummy
from helpers.coaching import (
    NINE_LAID,
    TWO_MELDS,
    after_two_nines_were_taken,
    coach_of,
    compared,
    weigh,
)
from helpers.seated import seated_at, seated_with
from rummy_cli.bots.expert.matchup import Matchup
from rummy_cli.bots.roster import EXPERT, NORMAL
from rummy_cli.coach.advice import objection, verdict_on
from rummy_cli.coach.decisions import decisions
from rummy_cli.coach.grades import STRICTNESS
from rummy_cli.coach.mistakes import grade_of, grade_text, mistake_kind
from rummy_cli.coach.review import examine
from rummy_cli.coach.weighing import Swing, Weighing
from rummy_cli.notation.marks import unmarked
from rummy_cli.sitting.policy import Tutor
from rummy_cli.transcript.reader import read_file, read_text

SCORES = [
    ("standard", [0, 0]),
    ("target=500", [0, 0]),
    ("target=500", [400, 0]),
    ("target=500", [0, 400]),
    ("target=5000", [4500, 0]),
    ("target=5000", [0, 4500]),
]


def graded(view, play):
    weighing = weigh(view)
    return grade_of(weighing, weighing.gap_to(parsed(play)))


@pytest.mark.parametrize(("rules", "scores"), SCORES)
def test_a_mistake_is_one_at_any_score_and_a_close_call_is_none(rules, scores):
    drawn = described(TWO_MELDS, "Jc", "2h", rules=rules, scores=scores)
    assert graded(drawn, "m 7c 7h 7s; m 4-6d; x Kd") and graded(drawn, "x 5d")
    assert not graded(drawn, "x 2h") and not graded(drawn, "x 9c")
    assert graded(described(TWO_MELDS, "Qd", rules=rules, scores=scores), "draw")


@pytest.mark.parametrize(("rules", "scores"), SCORES)
def test_not_going_out_is_a_blunder_however_little_it_costs(rules, scores):
    melds = f"{NINE_LAID}; 2-10s"
    table = {"melds": melds, "cards": [1], "scores": scores, "rules": rules}
    assert graded(described("5h", "Kc", "Jc", **table), "x Jc") == "blunder"
    assert graded(described("5h", "Kc", "Jc", **table), "l Jc; x 5h") is None
    assert graded(described("5h", "Jc", **table), "draw") == "blunder"
    assert graded(described("Jc", "5h", **table), "draw") is None  # Any draw goes out too.


def test_staying_in_is_no_blunder_where_going_out_could_lose_the_game():
    view = described("5h", "Kc", "As", NINE_LAID, [10], [0, 60], "deals=2", 2)
    weighing, gap = compared(view, "l As; x 5h", "x 5h", 0.001)
    assert grade_of(weighing, gap) is None


def test_throwing_the_card_that_goes_out_is_stopped():
    *_, last = decisions(read_file(CASES / "coach/thrown-out-card.rummy"))
    found = objection(last.view, coach_of(last.view), last.played, STRICTNESS["mild"])
    said = unmarked(found.lines[0])
    assert said.startswith("Tutor: that is a blunder. It is better to layoff 7d on 2; ")
    assert found.misses_the_way_out and (last.line, last.turn_number) == (14, 2)
    assert examine(last, coach_of(last.view)).mistake.severity >= 14


@pytest.mark.parametrize(
    ("cost", "grade"),
    [
        (3.99, None),
        (4.01, "small mistake"),
        (6.99, "small mistake"),
        (7.01, "big mistake"),
        (13.99, "big mistake"),
        (14.01, "blunder"),
    ],
)
def test_the_grade_follows_the_cost(cost, grade):
    view = described(TWO_MELDS, "Jc", "2h", rules="target=500")
    assert grade_of(*compared(view, "x Kd", "x 9c", cost)) == grade


def test_the_swing_is_between_a_rummy_won_and_a_rummy_lost():
    weighing = weigh(described(TWO_MELDS, "Jc", "2h", rules="target=500"))
    lost = 2 * 77
    won = round(weighing.swing.points) - lost
    assert 115 < won < 145 and not weighing.swing.is_decided  # Ten cards are about 65 points.
    assert weighing.swing.chance == weighing.chance_after(won) - weighing.chance_after(-lost)


def test_tiny_hands_still_count_for_some_of_the_round():
    swing = weigh(described("2h", "Kc", "2c", f"{NINE_LAID}; 2-10s", [1])).swing
    assert swing.points == 80 and 0.1 < swing.chance < 0.3


@pytest.mark.parametrize(
    ("loss", "points", "doubt", "cost"),
    [
        (0.1, 20, 0.5, 20),
        (0.1, -5, 0.5, 19.95),  # At this score, the points of the round are beside the point.
        (0, 9, 0.004, 9),
        (0.005, 9, 0.1, 1.02),
        (0.005, 9, 0.09, 3.05),
        (0.005, 2, 0.09, 2),
        (0, -1, 0.5, 0),
    ],
)
def test_a_chance_is_turned_into_points_and_bare_points_count_only_in_a_lopsided_game(
    loss, points, doubt, cost
):
    assert Swing(0.5, 100, doubt).cost(loss, points) == pytest.approx(cost, abs=0.005)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("rules", ["deals=5", "scoring=penalty"])
def test_in_a_deal_for_points_a_point_is_worth_a_point(players, rules):
    view = described(
        "7c 7h 7s 4d 5d 2c Kd", "Jc", cards=[7] * (players - 1), rules=f"{rules} hand-size=7"
    )
    weighing = Weighing(view, Matchup((EXPERT, *[NORMAL] * (players - 1)), for_points=True))
    gained = 30 / (players - 1) if "penalty" in rules else 30
    chance = weighing.chance_after(30) - weighing.chance_after(0)
    assert weighing.swing.in_points(chance, gained) == pytest.approx(
        gained, rel=0.02
    )  # Scores are whole.


@pytest.mark.parametrize(
    ("better", "worse", "kind"),
    [
        ("x Kc", "x 9s", "fed the next player"),
        ("x Kc", "x Js", "kept the wrong cards"),
        ("m 2d 2h 2s; x Kc", "x 2d", "kept the wrong cards"),
        ("x Kc", "m 2d 2h 2s; x Kc", "laid too early"),
        ("m 2d 2h 2s; x Kc", "x Kc", "held too long"),
    ],
)
def test_a_mistake_is_named_for_its_chief_cause(better, worse, kind):
    assert mistake_kind(*compared(after_two_nines_were_taken(), better, worse)) == kind


def test_a_named_play_gets_its_grade():
    view = described(TWO_MELDS, "Jc", "2h")
    cost = weigh(view).gap_to(parsed("x 5d")).cost
    yours = verdict_on(view, coach_of(view), parsed("x 5d"))[0]
    assert 0 <= cost - float(re.search(r"\(a blunder, costing (.*) points\)$", yours)[1]) < 0.1


@pytest.mark.parametrize(
    ("cost", "text"),
    [(6.99, "a small mistake, costing 6.9 points"), (7.01, "a big mistake, costing 7.0 points")],
)
def test_the_figure_beside_a_grade_never_belongs_to_another_grade(cost, text):
    weighing, gap = compared(described(TWO_MELDS, "Jc", "2h"), "x Kd", "x 9c", cost)
    assert grade_text(grade_of(weighing, gap), gap) == text


def test_a_blunder_that_costs_little_is_said_to_be_one_for_not_going_out():
    view = described("5h", "Kc", "Jc", f"{NINE_LAID}; 2-10s", [1])
    weighing, gap = compared(view, "l Jc; x 5h", "x Jc", 0.02)
    assert grade_text(grade_of(weighing, gap), gap) == "a blunder, since you could have gone out"


@pytest.mark.parametrize(
    ("strictness", "stopped"),
    [
        ("mild", {"blunder"}),
        ("usual", {"blunder", "big mistake"}),
        ("strict", {"blunder", "big mistake", "small mistake"}),
    ],
)
def test_the_tutor_stops_the_grades_of_its_strictness(strictness, stopped):
    table = seated_with(TWO_MELDS, "", upcard="Jc", stock="9h")
    table.type("d")
    weighing = weigh(table.game.view(0))
    by_grade = {grade_of(weighing, weighing.gap(play)): play.moves for play in weighing.plays}
    assert len(by_grade) == 4
    for grade, moves in by_grade.items():
        assert bool(Tutor(table.game, strictness).objection(0, moves)) == (grade in stopped)


def test_the_tutor_speaks_three_times_a_round_and_then_only_of_going_out():
    hands = ("2s 3s 4s 5s 7c 7h 7s Qd Qh 8c", POOR_HAND)
    first = deal_text(*hands, stock="8h 10h Qs", rules="target=500")
    table = seated_at(read_text(first).game)
    again = read_text(first).game.rounds[0].deal()
    table.game._loop.deals.extend([again, again])
    tutor = Tutor(table.game, "strict")
    table.type("d")
    said = [tutor.objection(0, parsed("x 7c")) for _ in range(4)]
    assert list(map(len, said)) == [2, 2, 3, 0] and "last word this round" in said[2][2]
    table.type("x 8h", "d; x 10h", "d")
    assert "goes rummy" in tutor.objection(0, parsed("x Qs"))[1]
    table.type("m; 8c", "d")  # The next round has the same cards.
    assert tutor.objection(0, parsed("x 7c"))


@pytest.mark.parametrize(
    "args", ["--tutor normal", "normal --tutor", "-tutor -normal", "--strictness mild normal"]
)
def test_the_tutor_s_flags_leave_the_seats_alone(args):
    deal = deal_file(WINNING_HAND, POOR_HAND)
    done = rummy(*args.split(), "--from", deal, input="d; x Qs")
    assert "Tutor: that is a blunder." in done.stdout and "Normal" in done.stdout
