"""What is called a mistake, at any score, and when the tutor speaks."""

import re

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND, deal_file, deal_text, described, parsed, rummy
from helpers.coaching import NAMES, NINE_LAID, TWO_MELDS, after_two_nines_were_taken, compared
from helpers.seated import seated_at, seated_with
from rummy_cli.coach.advice import objection, verdict_on
from rummy_cli.coach.decisions import decisions
from rummy_cli.coach.grades import STRICTNESS
from rummy_cli.coach.mistakes import grade_of, grade_text, mistake_kind
from rummy_cli.coach.phrases import gap_text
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
    weighing = Weighing(view)
    return grade_of(weighing, weighing.gap_to(parsed(play)))


@pytest.mark.parametrize(("rules", "scores"), SCORES)
def test_a_mistake_is_one_at_any_score_and_a_close_call_is_none(rules, scores):
    drawn = described(TWO_MELDS, "Jc", "2h", rules=rules, scores=scores)
    assert graded(drawn, "m 7c 7h 7s; m 4-6d; x Kd") and graded(drawn, "x 5d")
    assert not graded(drawn, "x Kd") and not graded(drawn, "x 9c")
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
    found = objection(last.view, NAMES, last.played, STRICTNESS["mild"])
    said = unmarked(found.lines[0])
    assert said.startswith("Tutor: that is a blunder. It is better to layoff 7d on 2; ")
    assert found.misses_the_way_out and (last.line, last.turn_number) == (14, 2)
    assert examine(last, NAMES).mistake.severity >= 0.1


@pytest.mark.parametrize(
    ("share", "grade"),
    [
        (0.034, None),
        (0.036, "small mistake"),
        (0.049, "small mistake"),
        (0.051, "big mistake"),
        (0.099, "big mistake"),
        (0.101, "blunder"),
    ],
)
def test_the_grade_follows_the_share_of_the_swing(share, grade):
    view = described(TWO_MELDS, "Jc", "2h", rules="target=500")
    assert grade_of(*compared(view, "x Kd", "x 9c", share)) == grade


def test_the_swing_is_between_a_rummy_won_and_a_rummy_lost():
    weighing = Weighing(described(TWO_MELDS, "Jc", "2h", rules="target=500"))
    lost = 2 * 77
    won = weighing.swing.points - lost
    assert 115 < won < 145 and not weighing.swing.is_decided  # Ten cards are about 65 points.
    assert weighing.swing.chance == weighing.chance_after(won) - weighing.chance_after(-lost)


def test_tiny_hands_still_count_for_some_of_the_round():
    swing = Weighing(described("2h", "Kc", "2c", f"{NINE_LAID}; 2-10s", [1])).swing
    assert swing.points == 80 and swing.chance == pytest.approx(0.3, abs=0.005)


@pytest.mark.parametrize(
    ("loss", "points", "doubt", "share", "text"),
    [
        (0.1234, 90, 0.5, 0.2468, "12%"),
        (0.0123, 90, 0.5, 0.0246, "1.2%"),
        (0.0004, 90, 0.5, 0.0008, "0.04%"),
        (0, 9, 0.006, 0, ""),
        (0.005, 9, 0.1, 0.01, "0.5%"),
        (0.005, 9, 0.09, 0.03, "9 points"),
        (0.005, 2, 0.09, 0.02, "2 points"),
        (0, 9, 0.004, 0.09, "9 points"),
        (0, 0.4, 0.004, 0.004, "0.4 points"),
        (0.05, 9, 0.004, 0.1, "5.0%"),
    ],
)
def test_points_count_only_in_a_game_that_is_lopsided(loss, points, doubt, share, text):
    _, gap = compared(described(TWO_MELDS, "Jc", "2h"), "x Kd", "x 9c")
    other = gap.other._replace(chance=gap.best.chance - loss, points=gap.best.points - points)
    gap = gap._replace(other=other, swing=Swing(0.5, 100, doubt))
    assert (gap.share, gap_text(gap)) == (pytest.approx(share), text)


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
    share = Weighing(view).gap_to(parsed("x 5d")).share
    said = re.search(
        r"\(a blunder, costing (.*)% of the round\)$", verdict_on(view, NAMES, parsed("x 5d"))[0]
    )
    assert 0 <= 100 * share - float(said[1]) < 0.1


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0.0499, "a small mistake, costing 4.9% of the round"),
        (0.0501, "a big mistake, costing 5.0% of the round"),
        (1.2, "a blunder, costing 100.0% of the round"),
    ],
)
def test_the_figure_beside_a_grade_never_belongs_to_another_grade(share, text):
    weighing, gap = compared(described(TWO_MELDS, "Jc", "2h"), "x Kd", "x 9c", share)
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
    table = seated_with(TWO_MELDS, "", upcard="Jc", stock="2h")
    table.type("d")
    weighing = Weighing(table.game.view(0))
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
