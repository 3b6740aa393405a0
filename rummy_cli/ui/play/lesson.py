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
from rummy_cli.notation.parser import parse_move, read_cards
from rummy_cli.ui.drawing.styled_text import TextWithCards
from rummy_cli.ui.play.exercise import ExerciseSession
from rummy_cli.ui.play.lesson_script import AFTER_ROUNDS, DEALS, STEPS, TEACHER_MOVES


class _Teacher:
    def __init__(self) -> None:
        self._moves = map(parse_move, TEACHER_MOVES.split(";"))

    def choose(self, view: View) -> Move:
        return next(self._moves)


class LessonSession(ExerciseSession):
    barred: ClassVar[dict[str, str]] = ExerciseSession.barred | {
        "undo": "there is no need: in the lesson a wrong move is never played"
    }

    def __init__(self, at_terminal: bool) -> None:
        game = GameState([Player("You", HUMAN), Player("Teacher", Kind("easy"))], Rules())
        loop = GameLoop(game, 0, [None, _Teacher()], [_deal(*cards) for cards in DEALS])
        loop.deal()
        super().__init__(loop, 0, at_terminal)
        self._steps_done = 0

    def question(self) -> str:
        step = STEPS[self._steps_done]
        spare = sorted_by_rank(self.hand & sum(read_cards(step.cards)))
        return step.prompt.format(spare=card_name(spare[-1]) if spare else "")

    def own_hint(self) -> str:
        return f"{self.question()}."

    def guidance(self) -> list[str]:
        if self.round.outcome is not None:
            return [AFTER_ROUNDS[len(self.game.rounds) - 1]]
        return [TextWithCards(STEPS[self._steps_done].says)]

    def play(self, move: Move) -> None:
        move, step = judge(self.view, move), STEPS[self._steps_done]
        cards = sum(read_cards(step.cards))
        kind = MELD if move.kind == LAYOFF else move.kind
        if kind != step.kind or (cards and move.bits & ~cards):
            raise IllegalMoveError(
                f"In a real game you could, but not in this lesson. {step.otherwise} "
                f"{self.question()}."
            )
        super().play(move)
        if step.kind != MELD or not self.hand & cards:
            self._steps_done += 1


def _deal(own: str, teachers: str, upcard: str, stock: str) -> Deal:
    hands = [sum(read_cards(own)), sum(read_cards(teachers))]
    return Deal(1, hands, sum(read_cards(upcard)), to_order(read_cards(stock)))
