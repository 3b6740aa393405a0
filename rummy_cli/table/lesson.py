"""`rummy learn`: a real game on set deals, which lets through only the move that it is teaching."""

from typing import ClassVar

from rummy_cli.engine.bitset import card_name, sorted_by_rank, to_order
from rummy_cli.engine.errors import IllegalMoveError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import LAYOFF, MELD, Move
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_brackets
from rummy_cli.notation.parser import parse_move, read_cards
from rummy_cli.storage.autosave import Autosave
from rummy_cli.table.controller import Controller
from rummy_cli.table.events import Said, Steps, agrees
from rummy_cli.table.lesson_script import AFTER_ROUNDS, DEALS, STEPS, TEACHER_MOVES
from rummy_cli.table.live_game import Audience, LiveGame
from rummy_cli.table.new_games import NextGame
from rummy_cli.table.policy import Exercise, Tutor
from rummy_cli.table.sitting import Sitting

_OPENING = "A five-minute lesson. The bottom line says what to type, and quit leaves."
_CLOSING = "That is the whole game. In any game, type help for the commands or help tips."
_OFFER = "Play a game against Easy now, with a tutor to stop big mistakes?"
_LATER = "When you are ready: rummy easy --tutor"


def learn(autosave: Autosave, table: Controller) -> Steps[None]:
    """The lesson, and then the offer of a first game, which `autosave` would keep."""
    state = GameState([Player("You", HUMAN), Player("Teacher", Kind("easy"))], Rules())
    loop = GameLoop(state, 0, [None, _Teacher()], [_deal(*cards) for cards in DEALS])
    loop.deal()
    yield Said([_OPENING], "bold")
    yield from table.play(Lesson(LiveGame(loop, table.audience)))
    if state.winner is None:
        return
    yield Said([_CLOSING])
    autosave.profile.remember("welcomed", "yes")
    if table.audience is not Audience.SCRIPT and (yield from agrees(0, _OFFER, by_default=True)):
        sitting = Sitting(autosave, policy=Tutor)
        yield from sitting.play(sitting.deal(NextGame([Kind("easy")], Rules())), table)
    else:
        yield Said([_LATER])


class Lesson(Exercise):
    barred: ClassVar[dict[str, str]] = Exercise.barred | {
        "undo": "there is no need: in the lesson a wrong move is never played"
    }
    _steps_done = 0

    def advice(self, seat: int) -> list[str]:
        step = STEPS[self._steps_done]
        spare = sorted_by_rank(self.game.view(seat).hand_bits & sum(read_cards(step.cards)))
        return [marked_brackets(step.prompt.format(spare=card_name(spare[-1]) if spare else ""))]

    def own_hint(self) -> str:
        return f"{self.advice(0)[0]}."

    def guidance(self) -> list[str]:
        return [marked_brackets(STEPS[self._steps_done].says)]

    def after_round(self) -> list[str]:
        return [AFTER_ROUNDS[len(self.game.state.rounds) - 1]]

    def play(self, move: Move) -> None:
        move, step = judge(self.game.view(0), move), STEPS[self._steps_done]
        cards = sum(read_cards(step.cards))
        kind = MELD if move.kind == LAYOFF else move.kind
        if kind != step.kind or (cards and move.bits & ~cards):
            raise IllegalMoveError(
                "In a real game you could, but not in this lesson. "
                f"{marked_brackets(step.otherwise)} {self.own_hint()}"
            )
        self.game.play(move)
        if step.kind != MELD or not self.game.view(0).hand_bits & cards:
            self._steps_done += 1


class _Teacher:
    def __init__(self) -> None:
        self._moves = map(parse_move, TEACHER_MOVES.split(";"))

    def choose(self, view: View) -> Move:
        return next(self._moves)


def _deal(own: str, teachers: str, upcard: str, stock: str) -> Deal:
    hands = [sum(read_cards(own)), sum(read_cards(teachers))]
    return Deal(1, hands, sum(read_cards(upcard)), to_order(read_cards(stock)))
