"""The three kinds of decision in a turn, and a bot that borrows one kind from another bot."""

from collections.abc import Callable
from typing import Final

from rummy_cli.engine.legality import judge, refusal
from rummy_cli.engine.moves import DISCARD, LAYOFF, MELD, Move, as_chosen
from rummy_cli.engine.view import Bot, View

DRAWING: Final = "draw"  # The stock or the pile.
LAYING: Final = "lay"  # What to meld and lay off, if anything.
DISCARDING: Final = "discard"
DECISION_KINDS: Final = (DRAWING, LAYING, DISCARDING)


class Borrower:
    """A bot that makes one kind of decision as another would, and the rest as its `own` does.

    `lender` makes a fresh bot for each borrowed decision.
    """

    def __init__(self, own: Bot, lender: Callable[[], Bot], borrowed: str) -> None:
        self._own, self._lender, self._borrowed = own, lender, borrowed
        self.round_ended = getattr(own, "round_ended", None)
        self._plan: list[Move] = []  # The moves that are left of this turn, the last first.

    def choose(self, view: View) -> Move:
        if not view.table.has_drawn:
            return self._bot_for(DRAWING).choose(view)
        if self._borrowed == DRAWING:
            return self._own.choose(view)
        if not self._plan:
            self._plan = [as_chosen(move) for move in reversed(self._rest_of_turn(view))]
        return self._plan.pop()

    def _bot_for(self, decision: str) -> Bot:
        return self._lender() if decision == self._borrowed else self._own

    def _rest_of_turn(self, view: View) -> list[Move]:
        """Return one bot's lays, and then the card that the other would end such a turn with.

        If that one would go out, or its card may not be thrown yet, the first bot's discard stands.
        """
        play = bot_play(self._bot_for(LAYING), view)
        if play[-1].kind == DISCARD:
            after_lays = view.after(play[:-1])
            last = bot_play(self._bot_for(DISCARDING), after_lays)[-1]
            if last.kind == DISCARD and refusal(after_lays, last) is None:
                play[-1] = last
        return play


def bot_play(bot: Bot, view: View) -> list[Move]:
    """Ask a bot for its draw or take, or once it has drawn, for the rest of its turn."""
    view = view.copy()
    moves = [judge(view, bot.choose(view))]
    while moves[-1].kind in (MELD, LAYOFF) and moves[-1].bits != view.hand_bits:
        view.apply(moves[-1])
        moves.append(judge(view, bot.choose(view)))
    return moves
