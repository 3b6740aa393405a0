"""The lesson, from its first draw to the offer of a real game."""

from functools import partial

import pytest

from helpers import rummy
from helpers.seated import Seated
from rummy_cli.notation.marks import unmarked
from rummy_cli.sitting.events import Refused, RoundEnded, Welcomed
from rummy_cli.sitting.lesson import STEPS, learn
from rummy_cli.sitting.waits import Awaited
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import PlayRecord, Record

ROUNDS = ("d; Kc; t; m; 10c; d; m; 2s; d; m; Js; d; m; Ah", "d; Ks; t; m; 6d")


def play_through(choose):
    """Returns how each round ended."""
    lesson = Seated(partial(learn, Autosave(PlayRecord())))
    while lesson.waiting.kind is not Awaited.CHOICE:
        choose(lesson) if lesson.waiting.kind is Awaited.MOVE else lesson.type("")
    outcomes = [each.played.outcome for each in lesson.log if isinstance(each, RoundEnded)]
    return [(each.ending, each.points) for each in outcomes]


def test_typing_what_the_toolbar_says_finishes_the_lesson():
    typed = []

    def obey(lesson):
        typed.append(unmarked(lesson.waiting.cues[0]).removeprefix("Type "))
        lesson.type(typed[-1])

    assert play_through(obey) == [("out", 38), ("rummy", 128)]
    assert len(typed) == len(STEPS) and "layoff 9h on 3" in typed


@pytest.mark.parametrize("step", [1, -1])
def test_any_legal_move_is_either_kindly_refused_or_leads_on(step):
    def try_all(lesson):
        for move in lesson.scene.view.legal_moves()[::step]:
            lesson.type(str(move))
            if not lesson.of_kind(Refused):
                return
            (refusal,) = lesson.events
            assert unmarked(refusal.message).endswith(f"now: {lesson.waiting.wanted_move}.")
        pytest.fail("the lesson accepts no move")

    assert play_through(try_all) == [("out", 38), ("rummy", 128)]


def test_a_script_gets_another_try_and_leaves_no_record(home):
    done = rummy("learn", input="\n".join(["t", *ROUNDS]))
    assert done.returncode == 0 and "10d does too little" in done.stdout
    assert done.stdout.endswith("rummy easy --tutor\n") and not home.exists()


def test_the_lesson_ends_by_offering_a_game_with_the_tutor():
    lesson = Seated(partial(learn, Autosave(PlayRecord())))
    assert lesson.type("hint") == "Your move now: draw."
    assert "no game to save" in lesson.type("save") and "no need" in lesson.type("undo")
    assert "You score the cards" in lesson.type(ROUNDS[0]) and not lesson.waiting.may_skip
    lesson.type("", ROUNDS[1], "")
    assert (
        "against Easy now" in lesson.waiting.question
        and lesson.type("maybe") == "Type easy, rival or no."
    )
    lesson.type("Yes, please", "d")
    assert lesson.scene.names == ["You", "Easy"]
    assert "hint: what to lay or keep" in lesson.waiting.cues
    record = Record(pytest.fail)
    assert (record.results(), record.settings()["welcomed"]) == ([], "yes")


def test_the_lesson_offers_the_rival_too_with_no_tutor():
    lesson = Seated(partial(learn, Autosave(PlayRecord())))
    lesson.type(ROUNDS[0], "", ROUNDS[1], "")
    assert [each.line for each in lesson.waiting.choices] == ["easy", "rival", "no"]
    assert lesson.type("rival").endswith("Your rival plays at 1400.")


@pytest.mark.parametrize(("answer", "plays"), [("", True), ("n", False), ("quit", False)])
def test_enter_accepts_the_offer(answer, plays):
    lesson = Seated(partial(learn, Autosave(PlayRecord())))
    said = lesson.type(ROUNDS[0], "", ROUNDS[1], "", answer)
    assert (lesson.is_over, "When you are ready" in said) == (not plays, not plays)
    assert Record(pytest.fail).settings()["welcomed"] == "yes" and not lesson.of_kind(Welcomed)
