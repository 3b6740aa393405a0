"""A game with people at it: their hands' order, what each has been told, and its save."""

from collections.abc import Iterator
from enum import Enum, auto

from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import DRAW, LAYOFF, MELD, TAKE, Move
from rummy_cli.engine.round import Round
from rummy_cli.engine.table import MadeMove, Table
from rummy_cli.engine.view import View
from rummy_cli.sitting.events import Dealt, Event, Moved, Scene, start_of_recent_turns
from rummy_cli.sitting.hand_order import HandOrders
from rummy_cli.sitting.new_games import NextGame
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import NullRecord
from rummy_cli.storage.results import count_game
from rummy_cli.support.errors import IllegalMoveError
from rummy_cli.transcript.tags import drop_resuming_tags, played_on_from

_NOTHING_TO_TAKE_BACK = "you have made no move yet, so there is nothing to take back"


class Audience(Enum):
    SCRIPT = auto()  # It plays every person's seat, and is shown each hand in turn.
    ONE_SCREEN = auto()  # Two or more people hand it over between their turns.
    OWN_SCREENS = auto()


class LiveGame:
    """Every move is saved before it can be shown.

    The `people` are by default the seats with no bot. Without an `autosave` nothing is kept.
    """

    def __init__(
        self,
        loop: GameLoop,
        audience: Audience,
        autosave: Autosave | None = None,
        people: list[int] | None = None,
    ) -> None:
        self.state, self.audience, self._loop = loop.game, audience, loop
        self.autosave = autosave or Autosave(NullRecord())
        self.people = people or [seat for seat, bot in enumerate(loop.bots) if bot is None]
        self.first_seat = min(self.people, default=0)
        self.shares_screen = audience is Audience.ONE_SCREEN and len(self.people) > 1
        self.names = self.state.names()
        self.orders = HandOrders(self.state)
        self.stale: set[int] = set()  # The seats whose table has changed since it was shown.
        self.is_left = False
        self.next_game: NextGame | None = None  # What it was left for.
        self._is_counted = False
        self._rounds_told = self._moves_told = 0
        self._is_score_told = False

    @property
    def round(self) -> Round:
        return self.state.rounds[-1]

    @property
    def table(self) -> Table:
        return self.round.table

    def view(self, seat: int) -> View:
        return self.round.views[seat]

    def is_in_play(self) -> bool:
        return bool(self.state.rounds) and self.table.ending is None

    def is_turn_of(self, seat: int) -> bool:
        return self.is_in_play() and self.table.turn == seat

    def is_bots_turn(self) -> bool:
        return self.is_in_play() and self._loop.bots[self.table.turn] is not None

    def seat_to_type(self) -> int:
        """The person to move. With real cards, one person types everybody's moves."""
        return next((seat for seat in self.people if self.is_turn_of(seat)), self.first_seat)

    def viewers(self) -> list[int]:
        """The seats that have a screen just now."""
        return self.people if self.audience is Audience.OWN_SCREENS else [self.seat_to_type()]

    def take_seats(self) -> None:
        """People sit down, or come back. They will be told the last few turns."""
        self.is_left, self.next_game, self._is_score_told = False, None, False
        self._rounds_told = len(self.state.rounds)
        self._moves_told = start_of_recent_turns(self.table) if self.state.rounds else 0
        self.note_change()

    def news(self) -> Iterator[Event]:
        """The deal and the moves that have not been told yet."""
        rounds, moves = len(self.state.rounds), len(self.table.moves) if self.state.rounds else 0
        if rounds > self._rounds_told:
            self._moves_told = 0
            yield Dealt()
        if rounds >= self._rounds_told and moves > self._moves_told:
            for seat in self.viewers():
                # Anybody may be looking at a shared screen while a bot moves.
                scene = self.scene(seat, hides_hand=self.shares_screen)
                new = scene.story[self._moves_told :]
                is_bots = len(new) == 1 and self._loop.bots[new[0].seat] is not None
                yield Moved(scene, new, is_bots, seat=seat)
        self._is_score_told |= rounds < self._rounds_told  # A deal of real cards was taken back.
        self._rounds_told, self._moves_told = rounds, moves

    def has_just_been_scored(self) -> bool:
        """True once for each round that ends."""
        was_told = self._is_score_told
        self._is_score_told = bool(self.state.rounds) and self.round.outcome is not None
        return self._is_score_told and not was_told

    def scene(self, seat: int, hides_hand: bool = False) -> Scene:
        view = View(self.table.copy(), seat, 0) if hides_hand else self.view(seat).copy()
        hand = self.orders.of(seat).arranged(view.hand_bits)
        return Scene(view, self.names, hand, self.state.totals, story=self._story(seat))

    def play(self, move: Move) -> None:
        seat = self.table.turn
        # A fresh deal is sorted before its first draw joins it.
        self.orders.of(seat).arranged(self.view(seat).hand_bits)
        self._loop.play(move)
        self.orders.follow(seat, move, self.table)
        self.note_change()

    def let_bot_move(self) -> None:
        self._loop.step()
        self.note_change()

    def deal(self) -> None:
        self._loop.deal()
        self.orders.clear()
        self.note_change()

    def undo(self) -> list[Move]:
        """Take back this turn's melds and lay-offs, and return them."""
        moves = self.table.moves
        kept = len(moves)
        while kept and moves[kept - 1].kind in (MELD, LAYOFF):
            kept -= 1
        if kept == len(moves):
            raise IllegalMoveError("nothing to undo: only this turn's melds and lay-offs come back")
        self.rewind(kept)
        return moves[kept:]

    def rewind(self, move_count: int) -> None:
        """Go back to just after that many moves of this round."""
        self.state.cut(len(self.state.rounds) - 1, move_count)
        self.orders.note_undo()
        self.note_change()

    def take_back(self, seat: int) -> list[Move]:
        """Go back to the seat's last decision, and return what it did there."""
        for index, played in reversed(list(enumerate(self.state.rounds))):
            own = [at for at, made in enumerate(played.table.events()) if made.seat == seat]
            if own:
                moves = played.table.moves
                draw = max(at for at in own if moves[at].kind in (DRAW, TAKE))
                kept = draw if draw == own[-1] else draw + 1
                is_earlier_round = played is not self.state.rounds[-1]
                self._cut(index, kept)
                if is_earlier_round:  # The hand is arranged afresh, which its moves do not tell.
                    self.orders.of(seat).arranged(self.view(seat).hand_bits)
                    self.note_hand_order(seat)
                return moves[kept : own[-1] + 1]
        raise IllegalMoveError(_NOTHING_TO_TAKE_BACK)

    def _cut(self, round_index: int, move_count: int) -> None:
        if (round_index + 1, move_count) < (played_on_from(self.state) or (1, 0)):
            raise IllegalMoveError(_NOTHING_TO_TAKE_BACK)
        if self.autosave.is_typed(round_index, move_count + 1):
            raise IllegalMoveError("that move was typed into the file: change it there")
        self.note_assistance()
        if round_index + 1 < len(self.state.rounds):
            self.orders.clear()
        self.state.cut(round_index, move_count)
        self.orders.note_undo()
        self.note_change()

    def note_hand_order(self, seat: int) -> None:
        """Call it when the person has sorted their hand or moved a card in it."""
        self.orders.note(seat)
        self.stale.add(seat)
        self.save()

    def note_assistance(self) -> None:
        self.state.tags["assisted"] = "yes"
        self.save()

    def note_change(self) -> None:
        self.stale.update(self.people)
        self.save()

    def save(self) -> None:
        # The result goes first: killed in between, the game can be finished again and counts once.
        is_due = self.state.winner is not None and not self._is_counted
        if is_due and not self.state.has_unknown_hands():  # Real cards never count.
            self._is_counted = True
            drop_resuming_tags(self.state)
            count_game(self.autosave.record, self.state)
        if self.state.rounds:
            self.autosave.sync(self.state)

    def take_warnings(self) -> list[str]:
        """New warnings. A full or read-only disk gives one, though it hits the record too."""
        autosave, record = self.autosave, self.autosave.record
        is_one_fault = record.failed and autosave.has_lost_moves
        warnings = autosave.warnings + ([] if is_one_fault else record.warnings)
        autosave.warnings.clear()
        record.warnings.clear()
        return warnings

    def _story(self, seat: int) -> list[MadeMove]:
        """This round's moves. People are told what they drew, unless they share the screen."""
        own = self.people if self.audience is Audience.SCRIPT else [seat]
        return self.round.events(open_seats=() if self.shares_screen else own)
