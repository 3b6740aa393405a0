import pytest

from helpers import rummy, rummy_json
from rummy_cli import IllegalMoveError
from rummy_cli.ui.play.dispatch import dispatch
from rummy_cli.ui.play.lesson import LessonSession
from rummy_cli.ui.play.lesson_script import STEPS
from terminal import Terminal

ROUNDS = ("d; Kc; t; m; 10c; d; m; 2s; d; m; Js; d; m; Ah", "d; Ks; t; m; 6d")


def play_through(choose):
    session = LessonSession(at_terminal=False)
    while session.game.winner is None:
        choose(session)
        session.let_bots_move()
        if session.game.needs_deal():
            session.deal()
    return session.game


def test_typing_what_the_toolbar_says_finishes_the_lesson():
    typed = []

    def obey(session):
        typed.append(session.question().removeprefix("Type "))
        dispatch(session, typed[-1])

    game = play_through(obey)
    assert len(typed) == len(STEPS) and "layoff 9h on 3" in typed
    assert [(each.outcome.ending, each.outcome.points) for each in game.rounds] == [
        ("out", 38),
        ("rummy", 128),
    ]


@pytest.mark.parametrize("step", [1, -1])
def test_any_legal_move_is_either_kindly_refused_or_leads_on(step):
    def try_all(session):
        before = len(session.table.moves)
        for move in session.view.legal_moves()[::step]:
            try:
                return session.play(move)
            except IllegalMoveError as error:
                assert str(error).endswith(f"{session.question()}.")
                assert len(session.table.moves) == before
        pytest.fail("the lesson accepts no move")

    assert play_through(try_all).totals == (166, 0)


def test_a_script_gets_another_try_and_leaves_no_record(home):
    done = rummy("learn", input="\n".join(["t", *ROUNDS]))
    assert done.returncode == 0 and "6c does too little" in done.stdout
    assert done.stdout.endswith("rummy easy --tutor\n") and not home.exists()


def test_the_lesson_ends_by_offering_a_game_with_the_tutor():
    with Terminal("learn") as terminal:
        terminal.at_prompt("Type d to draw")
        terminal.type(ROUNDS[0])
        terminal.sees("You go out for 38", "You score the cards", "Press Enter")
        terminal.type("")
        terminal.at_prompt("Type d to draw")
        terminal.type(ROUNDS[1])
        terminal.sees("You go rummy!", "against Easy now")
        terminal.type("maybe")
        terminal.sees("Type y or n.")
        terminal.type("Yes, please")
        terminal.sees("Easy 10 cards")
        terminal.at_prompt("d: draw from the stock")
        terminal.type("d")
        terminal.at_prompt("hint: what to lay or keep")  # The tutor's toolbar.
    assert rummy_json("stats")["played"] == 0
