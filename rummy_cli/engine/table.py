"""Everything about a round that all players can see, and how a legal move changes it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from rummy_cli.engine.cards import DECK, Cards, count
from rummy_cli.engine.melds import empty_spread, is_set
from rummy_cli.engine.moves import DISCARD, DRAW, MELD, TAKE, Move
from rummy_cli.engine.rules import IDLE_TURNS_A_PLAYER, Rules, hand_size

PLAYING: Final = 0
OUT: Final = 1
RUMMY: Final = 2
BLOCK: Final = 3
STALEMATE: Final = 4
ENDING_NAMES: Final = ("playing", "out", "rummy", "block", "stalemate")


class Pile:
    """The discards from one card down. Never changed, so copies of a table share it."""

    def __init__(self, top: Cards, under: "Pile | None") -> None:
        self.top: Final = top
        self.under: Final = under


class Event:
    """A move as everyone saw it, linked to the one before. A draw names no card."""

    def __init__(self, seat: i64, move: Move, previous: "Event | None") -> None:
        self.seat: Final = seat
        self.move: Final = move
        self.previous: Final = previous


class Start:
    """The public facts of a deal."""

    def __init__(self, rules: Rules, totals: tuple[int, ...], dealer: i64, upcard: Cards) -> None:
        self.rules: Final = rules
        self.totals: Final = totals
        self.dealer: Final = dealer
        self.players: Final[i64] = len(totals)
        self.hand_size: Final[i64] = hand_size(len(totals))
        self.stock_size: Final[i64] = 51 - self.players * self.hand_size
        self.pile: Final = Pile(upcard, None)
        self.spread: Final = empty_spread(rules)
        self.held: Final[tuple[int, ...]] = (hand_size(len(totals)),) * len(totals)
        self.known: Final[tuple[Cards, ...]] = (0,) * len(totals)


_NO_MELDS: Final[tuple[Cards, ...]] = ()


# One is made for every view. Not `acyclic=True`: with it, mypy 2.5's code corrupts the heap when
# it frees a long chain of events.
@mypyc_attr(free_list_len=1)
class Table:
    """Every field is a number or never changes in place, which makes `copy` cheap and safe."""

    def __init__(self, start: Start) -> None:
        self.start: Final = start
        self.turn: i64 = 0 if start.dealer + 1 == start.players else start.dealer + 1
        self.ending: i64 = PLAYING
        self.stock_count: i64 = start.stock_size
        self.pile: Pile | None = start.pile
        self.melds = _NO_MELDS
        self.spread = start.spread
        self.face_up: Cards = start.pile.top  # In the pile or in a meld.
        self.held = start.held  # Cards a seat, not counting this turn's draw.
        self.known = start.known  # Cards that each seat took and still holds.
        self.laid_earlier: i64 = 0  # A bit a seat: laid a card before this turn.
        self.melded: i64 = 0  # A bit a seat: has a meld of its own.
        self.idle_turns: i64 = 0
        self.last: Event | None = None
        self.has_drawn = False
        self.taken: Cards = 0
        self.melds_this_turn: i64 = 0
        self.laid_this_turn = False

    def copy(self) -> "Table":
        twin = Table(self.start)
        twin.turn = self.turn
        twin.ending = self.ending
        twin.stock_count = self.stock_count
        twin.pile = self.pile
        twin.melds = self.melds
        twin.spread = self.spread
        twin.face_up = self.face_up
        twin.held = self.held
        twin.known = self.known
        twin.laid_earlier = self.laid_earlier
        twin.melded = self.melded
        twin.idle_turns = self.idle_turns
        twin.last = self.last
        twin.has_drawn = self.has_drawn
        twin.taken = self.taken
        twin.melds_this_turn = self.melds_this_turn
        twin.laid_this_turn = self.laid_this_turn
        return twin

    def top(self) -> Cards:
        pile = self.pile
        if pile is None:
            return 0
        return pile.top

    def discards(self) -> list[Cards]:
        """The pile, oldest first."""
        singles: list[Cards] = []
        pile = self.pile
        while pile is not None:
            singles.append(pile.top)
            pile = pile.under
        return singles[::-1]

    def events(self) -> list[Event]:
        events: list[Event] = []
        event = self.last
        while event is not None:
            events.append(event)
            event = event.previous
        return events[::-1]

    def next_seat(self, seat: i64) -> i64:
        return 0 if seat + 1 == self.start.players else seat + 1

    def cards_held(self, seat: i64) -> i64:
        held: i64 = self.held[seat]
        return held + 1 if self.has_drawn and seat == self.turn else held

    def cards_melded(self) -> Cards:
        melded: Cards = 0
        for meld in self.melds:
            melded |= meld
        return melded

    def unseen(self, hand: Cards) -> Cards:
        """The cards whose place the holder of `hand` cannot name."""
        seen = hand | self.face_up
        for known in self.known:
            seen |= known
        return DECK & ~seen

    def can_earn_bonus(self, seat: i64) -> bool:
        return self.start.rules.rummy_bonus and self.laid_earlier >> seat & 1 == 0

    def must_meld(self, seat: i64) -> bool:
        """Whether the seat needs a meld of its own before it may lay off."""
        return self.start.rules.layoff_needs_meld and self.melded >> seat & 1 == 0

    def apply(self, move: Move) -> None:
        """Make a move that `legality.judge` has passed."""
        self.last = Event(self.turn, move, self.last)
        if move.kind == DRAW:
            self.stock_count -= 1
            self.has_drawn = True
        elif move.kind == TAKE:
            self._take()
        else:
            known: Cards = self.known[self.turn]
            if known & move.bits:
                self.known = _replaced(self.known, self.turn, known & ~move.bits)
            self.face_up |= move.bits
            if move.kind == DISCARD:
                self._discard(move.bits)
            else:
                self._lay(move)

    def _take(self) -> None:
        pile = self.pile
        assert pile is not None  # Every turn starts with a discard showing.
        self.pile = pile.under
        self.taken = pile.top
        self.face_up ^= pile.top
        self.known = _replaced(self.known, self.turn, self.known[self.turn] | pile.top)
        self.has_drawn = True

    def _lay(self, move: Move) -> None:
        meld = move.bits
        if move.kind == MELD:
            self.melds = (*self.melds, meld)
            self.melded |= 1 << self.turn
            self.melds_this_turn += 1
        else:
            meld |= self.melds[move.onto - 1]
            self.melds = _replaced(self.melds, move.onto - 1, meld)
        self.spread = self.spread.after(meld, 0) if is_set(meld) else self.spread.after(0, meld)
        self.held = _replaced(self.held, self.turn, self.held[self.turn] - count(move.bits))
        self.laid_this_turn = True
        if self.cards_held(self.turn) == 0:
            self._go_out()

    def _discard(self, card: Cards) -> None:
        self.pile = Pile(card, self.pile)
        self.has_drawn = False
        if self.cards_held(self.turn) == 0:
            self._go_out()
            return
        self.idle_turns = 0 if self.laid_this_turn else self.idle_turns + 1
        if self.stock_count == 0 and self.start.rules.block:
            self.ending = BLOCK
        elif self._is_stalemate():
            self.ending = STALEMATE
        else:
            self._pass_turn()

    def _go_out(self) -> None:
        self.ending = RUMMY if self.can_earn_bonus(self.turn) else OUT

    def _is_stalemate(self) -> bool:
        if self.idle_turns >= IDLE_TURNS_A_PLAYER * self.start.players:
            return True
        too_few_to_meld = 2 if self.start.rules.final_discard_required else 1
        for held in self.held:
            if held > too_few_to_meld:
                return False
        return self.spread.accepts() & ~self.cards_melded() == 0

    def _pass_turn(self) -> None:
        if self.stock_count == 0:
            self.stock_count = len(self.discards()) - 1
            self.pile = Pile(self.top(), None)
            self.face_up = self.cards_melded() | self.top()
        if self.laid_this_turn:
            self.laid_earlier |= 1 << self.turn
        self.turn = self.next_seat(self.turn)
        self.taken = 0
        self.melds_this_turn = 0
        self.laid_this_turn = False


def _replaced(values: tuple[int, ...], index: i64, value: int) -> tuple[int, ...]:
    if len(values) == 2:  # The usual table, at half the cost.
        return (values[0], value) if index else (value, values[1])
    changed = list(values)
    changed[index] = value
    return tuple(changed)
