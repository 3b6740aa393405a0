"""A game with people at it: what the prompt, scripts and key mode all act on."""

from typing import ClassVar

from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.errors import IllegalMoveError
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import LAYOFF, MELD, Move
from rummy_cli.engine.round import Round
from rummy_cli.engine.table import Event, Table
from rummy_cli.engine.view import View
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.win_record import count_game
from rummy_cli.transcript.notes import forget_resuming_notes
from rummy_cli.ui.drawing.hand_order import HandOrder
from rummy_cli.ui.drawing.table import Scene
from rummy_cli.ui.play.hand_orders import HandOrders
from rummy_cli.ui.play.next_game import AfterGame, NextGame


class Session:
    """Every move is saved before it can be shown."""

    barred: ClassVar[dict[str, str]] = {}  # Commands that have no use here, and why.

    def __init__(
        self, loop: GameLoop, autosave: Autosave, at_terminal: bool, tutor: bool = False
    ) -> None:
        self.game = loop.game
        self.autosave = autosave
        self.at_terminal = at_terminal
        self.tutor = tutor
        self.people = [seat for seat, bot in enumerate(loop.bots) if bot is None]
        self.names = self.game.names()
        self.asks_before_waste = at_terminal  # Of a card that is typed alone and could be laid.
        self.wants_to_leave = False
        self.leaving_for: NextGame | AfterGame | None = None
        self.screen_seat: int | None = None  # Who has a shared screen to themselves.
        self._loop = loop
        self._orders = HandOrders(self.game)
        self._is_counted = False

    @property
    def round(self) -> Round:
        return self.game.rounds[-1]

    @property
    def table(self) -> Table:
        return self.round.table

    @property
    def seat(self) -> int:
        """The person to move, or the first person while it is nobody's turn."""
        return self.table.turn if self.table.turn in self.people else min(self.people, default=0)

    @property
    def view(self) -> View:
        return self.round.views[self.seat]

    @property
    def hand(self) -> Cards:
        return self.view.hand_bits

    @property
    def order(self) -> HandOrder:
        return self._orders.of(self.seat)

    @property
    def shares_screen(self) -> bool:
        return self.at_terminal and len(self.people) > 1

    @property
    def awaits_hand_over(self) -> bool:
        return self.shares_screen and self.seat != self.screen_seat

    def question(self) -> str | None:
        """What the person must type next, where that is not simply their move."""
        return None

    def guidance(self) -> list[str]:
        """What to say under the table."""
        return []

    def own_hint(self) -> str | None:
        """What to say in place of the coach."""
        return None

    def events(self) -> list[Event]:
        """This round's moves. People are told what they drew, unless they share the screen."""
        return self.round.events(open_seats=() if self.shares_screen else self.people)

    def scene(self) -> Scene:
        return Scene(self.view, self.names, self.order.arranged(self.hand))

    def play(self, move: Move) -> None:
        seat = self.seat
        self.order.arranged(self.hand)  # A fresh deal is sorted before its first draw joins it.
        self._loop.play(move)
        self._orders.follow(seat, move, self.table)
        self.save()

    def is_bots_turn(self) -> bool:
        return self.round.outcome is None and self.table.turn not in self.people

    def let_bots_move(self) -> None:
        """Until a person is to move or the round ends."""
        while self.is_bots_turn():
            self._loop.step()
            self.save()

    def deal(self) -> None:
        self._loop.deal()
        self.screen_seat = None  # Everyone was looking at the score sheet.
        self._orders.clear()
        self.save()

    def undo(self) -> list[Move]:
        """Take back this turn's melds and lay-offs, and return them."""
        moves = self.table.moves
        kept = len(moves)
        while kept and moves[kept - 1].kind in (MELD, LAYOFF):
            kept -= 1
        if kept == len(moves):
            raise IllegalMoveError("nothing to undo: only this turn's melds and lay-offs come back")
        self.game.cut(len(self.game.rounds) - 1, kept)
        self._orders.note_undo(self.seat)
        self.save()
        return moves[kept:]

    def note_hand_order(self) -> None:
        """Call it when the person has sorted their hand or moved a card in it."""
        self._orders.note(self.seat)
        self.save()

    def note_assistance(self) -> None:
        self.game.notes["assisted"] = "yes"
        self.save()

    def save(self) -> None:
        # The result goes first: killed in between, the game can be finished again and counts once.
        if self.game.winner is not None and not self._is_counted:
            self._is_counted = True
            forget_resuming_notes(self.game)
            count_game(self.autosave.profile, self.game)
        self.autosave.sync(self.game)

    def take_warnings(self) -> list[str]:
        """New warnings. A full or read-only disk gives one, though it hits the record too."""
        autosave, profile = self.autosave, self.autosave.profile
        is_one_fault = profile.failed and autosave.has_lost_moves
        warnings = autosave.warnings + ([] if is_one_fault else profile.warnings)
        autosave.warnings.clear()
        profile.warnings.clear()
        return warnings
