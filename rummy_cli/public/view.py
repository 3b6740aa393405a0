"""The view that outside code is given: a snapshot, from which whole games can be sampled."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Protocol

from rummy_cli.engine import view as engine
from rummy_cli.engine.moves import Move
from rummy_cli.support.wording import set_help

if TYPE_CHECKING:
    from rummy_cli.public.game import Game


class View(engine.View):
    """What one seat knows, as other people's code sees it. `set_help` below has its manual."""

    def sample(self, rng: Random, likely: bool = False) -> Game:
        """Return a game that looks the same from this seat, with the hidden cards dealt anew."""
        import rummy_cli.public.game  # A game gives views, and a view gives games.

        return rummy_cli.public.game.sampled_game(self, rng, likely)

    def __reduce__(self) -> tuple[object, ...]:
        return View, (self.table, self.seat_index, self.hand_bits, self.drawn)


class Bot(Protocol):
    """Anything that picks a move. Its class is called with a `random.Random` of its own."""

    def choose(self, view: View) -> Move: ...


def snapshot(view: engine.View) -> View:
    """Copy one of the engine's views as a public one, which later moves do not change."""
    return View(view.table.copy(), view.seat_index, view.hand_bits, view.drawn)


set_help(
    View,
    """What one seat knows, as a snapshot. Seats count from 1.

legal_moves()  Every move that this seat may make now.
sample(rng)    A Game that looks the same from this seat, with the hidden cards dealt from `rng`.
               With likely=True, the hidden hands are dealt as Expert believes them to be.
as_json()      The facts below and the legal moves, with cards and moves as text.

seat, score, has_drawn, hand  This seat's own. The score is its total before this round.
melds, discards, stock_count  The table. The top discard is last.
opponents                     In playing order from the next: seat, card_count, score, known.
history                       This round's (seat, move) pairs. A draw names no card.
rules, round_number           The house rules, and which round of the game this is.

Any other attribute is private.
""",
)
