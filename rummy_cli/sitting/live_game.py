"""A game with people at it: their hands' order, what each has been told, and its save."""

from collections.abc import Iterator

from rummy_cli.coach.coach import Against, Coach
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import DRAW, LAYOFF, MELD, TAKE, Move
from rummy_cli.engine.round import Round
from rummy_cli.engine.table import MadeMove, Table
from rummy_cli.engine.view import Bot, View
from rummy_cli.sitting.announcements import restock_news, standings
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.events import Dealt, Event, Moved, Said, Scene, start_of_recent_turns
from rummy_cli.sitting.hand_order import HandOrders
from rummy_cli.sitting.rated_play import is_casual
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.commitment import must_be_settled, note_help, set_mode
from rummy_cli.storage.record import NullRecord
from rummy_cli.storage.resigning import resign
from rummy_cli.support.errors import IllegalMoveError
from rummy_cli.transcript import tags

_NOTHING_TO_TAKE_BACK = "you have made no move yet, so there is nothing to take back"


class LiveGame:
    """A game that people are playing, which saves every move before it can be shown.

    `people` are their seats, by default those with no bot. Without an `autosave` nothing is kept.
    `against` is whom the coach takes the opponents for, if not for what they are.
    """

    def __init__(
        self,
        loop: GameLoop,
        audience: Audience,
        autosave: Autosave | None = None,
        people: list[int] | None = None,
        against: Against = (),
    ) -> None:
        self.state, self.audience, self._loop = loop.game, audience, loop
        self.autosave = autosave or Autosave(NullRecord())
        self.people = people or [seat for seat, bot in enumerate(loop.bots) if bot is None]
        self.first_seat = min(self.people, default=0)  # The lowest seat that a person has.
        self.shares_screen = audience is Audience.ONE_SCREEN and len(self.people) > 1
        self.names = self.state.names()
        self.orders = HandOrders(self.state)
        self.coach = Coach(self.state, against)
        self.screen_holder: int | None = None  # The seat that has a shared screen to itself.
        self.stand_ins: dict[int, Bot] = {}  # The bots that play for guests, by seat.
        self._stale: set[int] = set()  # The seats whose table has changed since it was shown.
        self._up_to_date_enough: set[int] = set()  # The seats that need no table until their turn.
        self._last_move_was_bots = self._is_rescored = False
        self._was_committed = must_be_settled(self.state)  # As the people sat down to it.
        # How many deals, and how many moves of the latest round, have been announced.
        self._rounds_told = self._moves_told = 0
        self._is_score_told = False  # Whether the latest round's end has been announced.

    @property
    def round(self) -> Round:
        return self.state.rounds[-1]

    @property
    def table(self) -> Table:
        return self.round.table

    def view(self, seat: int) -> View:
        return self.round.views[seat]

    def is_in_play(self) -> bool:
        """Whether a round has been dealt and has not ended."""
        return bool(self.state.rounds) and self.table.ending is None

    def is_turn_of(self, seat: int) -> bool:
        return self.is_in_play() and self.table.turn == seat

    def bot_to_move(self) -> Bot | None:
        """Return the bot or the stand-in whose turn it is, or None if it is no bot's turn."""
        if not self.is_in_play():
            return None
        return self._loop.bots[self.table.turn] or self.stand_ins.get(self.table.turn)

    def is_hand_hidden(self, seat: int) -> bool:
        """Whether the seat's hand must not be shown, as a shared screen is not yet theirs."""
        return self.shares_screen and seat != self.screen_holder

    def seat_to_type(self) -> int:
        """Return the seat of the person to move, or the first person's if no person is to move."""
        return next((seat for seat in self.people if self.is_turn_of(seat)), self.first_seat)

    def viewers(self) -> list[int]:
        """Return the seats to show the game to: every person if hosted, or else the one to type."""
        return self.people if self.audience.has_own_screens else [self.seat_to_type()]

    def seats_due_a_table(self) -> list[int]:
        """Return the viewers whose table should be drawn again.

        A person who is waiting for others is told each move, and is shown the table only after a
        deal or after arranging their cards.
        """
        return [
            seat
            for seat in self.viewers()
            if seat in self._stale and not self._can_do_without_table(seat)
        ]

    def _can_do_without_table(self, seat: int) -> bool:
        """Whether the seat is waiting for others, and has a table recent enough for that."""
        is_waiting = self.audience.has_own_screens and not self.is_turn_of(seat)
        return seat in self._up_to_date_enough and (is_waiting or self.bot_to_move() is not None)

    def note_shown(self, seat: int) -> None:
        """Mark the seat's table as drawn, so that it is not drawn again until it changes."""
        self._stale.discard(seat)
        self._up_to_date_enough.add(seat)

    def take_seats(self) -> None:
        """Start announcing the game afresh, so that `untold_events` has the last few turns."""
        self._is_score_told = False
        self._rounds_told = len(self.state.rounds)
        self._moves_told = start_of_recent_turns(self.table) if self.state.rounds else 0
        self.note_change()

    def untold_events(self) -> Iterator[Event]:
        """Yield events for the deal and the moves that are new since the last call."""
        rounds, moves = len(self.state.rounds), len(self.table.moves) if self.state.rounds else 0
        if self._is_rescored:
            self._is_rescored = False
            yield Said([f"The totals are now {standings(self.state)}."], "bold")
        if rounds > self._rounds_told:
            self._moves_told = 0
            yield Dealt()
        if rounds >= self._rounds_told and moves > self._moves_told:
            for seat in self.viewers():
                # Anybody may be looking at a shared screen while a bot moves.
                scene = self.scene(seat, hides_hand=self.shares_screen)
                new = scene.story[self._moves_told :]
                yield Moved(scene, new, self._last_move_was_bots, seat=seat)
            for restock in self.table.restocks:
                if restock.move_number > self._moves_told:
                    yield Said([restock_news(restock)], "note")
        self._is_score_told |= rounds < self._rounds_told  # A deal of real cards was taken back.
        self._rounds_told, self._moves_told = rounds, moves

    def has_just_been_scored(self) -> bool:
        """Return True at the first call after a round ends, and False at any other."""
        was_told = self._is_score_told
        self._is_score_told = bool(self.state.rounds) and self.round.outcome is not None
        return self._is_score_told and not was_told

    def scene(self, seat: int, hides_hand: bool = False) -> Scene:
        """Return a snapshot of the table for one seat to be shown."""
        view = View(self.table.copy(), seat, 0) if hides_hand else self.view(seat).copy()
        hand = self.orders.of(seat).arranged(view.hand_bits)
        return Scene(view, self.names, hand, self.state.totals, story=self._story(seat))

    def make_move(self, move: Move) -> None:
        """Make a person's move, and save it."""
        self._last_move_was_bots = False
        seat = self.table.turn
        # A fresh deal is sorted before its first draw joins it.
        self.orders.of(seat).arranged(self.view(seat).hand_bits)
        self._loop.play(move)
        self.orders.follow(move, self.view(seat))
        self.note_change()

    def make_bots_move(self, move: Move) -> None:
        """Make the move that a bot or a stand-in has chosen, and save it."""
        self.make_move(move)
        self._last_move_was_bots = True

    def deal(self) -> None:
        """Deal the next round, forget the order of the old hands, and save."""
        self._loop.deal()
        self._up_to_date_enough.clear()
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
        self.orders.store_again()
        self.note_change()

    def take_back(self, seat: int) -> list[Move]:
        """Go back to the seat's last decision, even in an earlier round, and return its moves.

        That is its draw if it has done nothing since, or else all that followed the draw. The game
        becomes assisted.
        """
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
        """Go back to just after that many moves of that round, and mark the game as assisted.

        Refuse to remove a move that was typed into the file, or made before the game was taken
        over.
        """
        if (round_index + 1, move_count) < (tags.played_on_from(self.state) or (1, 0)):
            raise IllegalMoveError(_NOTHING_TO_TAKE_BACK)
        if self.autosave.is_typed(round_index, move_count + 1):
            raise IllegalMoveError("that move was typed into the file: change it there")
        self.note_assistance()
        if round_index + 1 < len(self.state.rounds):
            self.orders.clear()
        self.state.cut(round_index, move_count)
        self.orders.store_again()
        self.note_change()

    def note_hand_order(self, seat: int) -> None:
        """Save the hand's order, after the person has sorted it or moved a card in it."""
        self.orders.store(seat)
        self._stale.add(seat)
        self._up_to_date_enough.discard(seat)
        self.save()

    def note_rescored(self) -> None:
        """Have the totals told with the next events, since an earlier round has been amended."""
        self._is_rescored = True

    def note_assistance(self) -> None:
        """Mark the game as one in which the person had a hint, the tutor or a take-back."""
        note_help(self.state)
        self.save()

    def note_change(self) -> None:
        """Save the game after a change, and note that every person's table is out of date."""
        self._stale.update(self.people)
        self.save()

    def resign(self) -> None:
        """End the game as the person's loss, and save it."""
        self._note_who_finished()
        resign(self.state, self.autosave)

    def save(self) -> None:
        """Write the game to its files, from which the record learns of its result."""
        if self.state.winner is not None:
            self._note_who_finished()
            tags.drop_resuming_tags(self.state)
        elif tags.mode_of(self.state) == tags.UNDECIDED and self.audience.keeps_games:
            set_mode(self.state, is_casual(self.autosave.record), is_new=False)
        if self.state.rounds:
            self.autosave.sync(self.state)

    def _note_who_finished(self) -> None:
        """Tag a person's game that a script is finishing, since it then seldom counts."""
        if self.audience.is_script and "id" in self.state.tags:
            tags.tag_scripted(self.state, self._was_committed)

    def take_warnings(self) -> list[str]:
        """Return and clear the warnings of the save and the record. One fault is told once."""
        autosave, record = self.autosave, self.autosave.record
        is_one_fault = record.failed and autosave.has_lost_moves
        warnings = autosave.warnings + ([] if is_one_fault else record.warnings)
        autosave.warnings.clear()
        record.warnings.clear()
        return warnings

    def _story(self, seat: int) -> list[MadeMove]:
        """Return this round's moves as the seat may see them, with the others' draws hidden.

        A shared screen hides every draw, and a script sees those of all the people.
        """
        own = self.people if self.audience.plays_every_seat else [seat]
        return self.round.events(open_seats=() if self.shares_screen else own)
