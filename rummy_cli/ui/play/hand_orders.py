"""Each person's hand order through a game, and the note that brings it back on resuming."""

from rummy_cli.engine.bitset import DECK
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DISCARD, Move
from rummy_cli.engine.table import Table
from rummy_cli.ui.drawing.hand_order import HandOrder


class HandOrders:
    """A note is made only when a person arranges their cards. The moves since give the rest.

    It reads `ROUND MOVES ORDER`: the order as it stood after that many moves of that round.
    """

    def __init__(self, game: GameState) -> None:
        self._game = game
        self._orders = [HandOrder(game.rules) for _ in game.players]
        for seat in game.human_seats() if game.rounds else ():
            self._restore(seat)

    def of(self, seat: int) -> HandOrder:
        return self._orders[seat]

    def follow(self, seat: int, move: Move, table: Table) -> None:
        if move.kind == DISCARD:
            self._orders[seat].forget(table.face_up)

    def clear(self) -> None:
        for order in self._orders:
            order.forget(DECK)

    def note(self, seat: int) -> None:
        rounds = self._game.rounds
        place = f"{len(rounds)} {len(rounds[-1].table.moves)}"
        self._game.notes[_key(seat)] = f"{place} {self._orders[seat].as_text()}"

    def note_undo(self, seat: int) -> None:
        """An earlier note may count moves that are now taken back."""
        if _key(seat) in self._game.notes:
            self.note(seat)

    def _restore(self, seat: int) -> None:
        played, order = self._game.rounds[-1], self._orders[seat]
        note = self._game.notes.get(_key(seat), "")
        round_number, moves_before, text = [*note.split(maxsplit=2), "", "", ""][:3]
        is_this_round = round_number == str(len(self._game.rounds))
        if not is_this_round:  # Only the way of sorting outlasts a round.
            order.restore(text)
            order.forget(DECK)
        events = played.table.events()
        for count, position in enumerate(played.positions()):
            if count and events[count - 1].seat == seat:
                self.follow(seat, events[count - 1].move, position.table)
            if is_this_round and moves_before == str(count):
                order.restore(text)
            order.arranged(position.views[seat].hand_bits)


def _key(seat: int) -> str:
    return f"order-{seat + 1}"
