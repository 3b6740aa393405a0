"""Everything about a round that all players can see, and how a legal move changes it."""

from typing import Final, NamedTuple

from mypy_extensions import i64

from rummy_cli.engine.bitset import Cards, card_at, card_index, count_cards
from rummy_cli.engine.melds import is_set, no_openings
from rummy_cli.engine.moves import DISCARD, DRAW, MELD, TAKE, Move
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.engine.scoring import Ending

IDLE_TURNS_A_PLAYER: Final = 30


class RoundStart:
    """The public facts of a deal. `number` counts the game's rounds from 1."""

    def __init__(
        self, rules: Rules, totals: tuple[int, ...], number: int, dealer: i64, upcard: Cards
    ) -> None:
        self.rules: Final = rules
        self.totals: Final = totals
        self.number: Final = number
        self.dealer: Final = dealer
        self.upcard: Final = upcard
        self.players: Final[i64] = len(totals)
        self.first_seat: Final[i64] = (dealer + 1) % self.players
        self.hand_size: Final[i64] = hand_size(rules, len(totals))
        self.stock_size: Final[i64] = 51 - self.players * self.hand_size
        self.openings: Final = no_openings(rules)
        # Every turn asks about these, and compiled code reads its own attributes much faster.
        self.one_meld_per_turn: Final = bool(rules.one_meld_per_turn)
        self.layoff_needs_meld: Final = bool(rules.layoff_needs_meld)
        self.final_discard_required: Final = bool(rules.final_discard_required)
        self.rummy_bonus: Final = bool(rules.rummy_bonus)

    def __reduce__(self) -> tuple[object, ...]:
        return RoundStart, (self.rules, self.totals, self.number, self.dealer, self.upcard)


class PublicHand:
    """What everyone knows about one seat's hand."""

    def __init__(self, size: i64) -> None:
        self.size = size
        self.known: Cards = 0  # The cards taken from the pile and still held.
        self.passed: Cards = 0  # The cards left on the pile in favour of a draw.
        self.discarded: Cards = 0
        self.last_discard: Cards = 0
        self.laid_earlier = False  # The seat laid a card before this turn.
        self.has_meld = False

    def copy(self) -> "PublicHand":
        twin = PublicHand(self.size)
        twin.known = self.known
        twin.passed = self.passed
        twin.discarded = self.discarded
        twin.last_discard = self.last_discard
        twin.laid_earlier = self.laid_earlier
        twin.has_meld = self.has_meld
        return twin


class MadeMove(NamedTuple):
    seat: int
    move: Move


class Restock(NamedTuple):
    """Discards became the stock, by a reshuffle or by turning the pile over."""

    move_number: int  # The discard or draw that caused the restock, counted from 1.
    cards: list[Cards]  # Oldest first.
    shuffled: bool


class Table:
    """`dealt_table` makes a table. The lists are arguments so that `copy` makes each only once."""

    def __init__(
        self,
        start: RoundStart,
        hands: list[PublicHand],
        pile: list[int],
        melds: list[Cards],
        moves: list[Move],
    ) -> None:
        self.start: Final = start
        self.hands: Final = hands
        self.turn = start.first_seat
        self.mover = self.hands[start.first_seat]
        self.ending: Ending | None = None
        self.stock_count = start.stock_size
        self._pile: Final = pile  # By `card_index`, since small numbers need no boxing.
        self.top = start.upcard  # 0 when the pile is empty.
        self.melds: Final = melds
        self.melded: Cards = 0
        self.openings = start.openings
        self.face_up = start.upcard  # The cards in the pile or in a meld.
        self.known: Cards = 0  # The known cards of all the hands.
        self.moves: Final = moves  # As everyone saw them: a draw names no card.
        self.restocks: tuple[Restock, ...] = ()
        self.turns: i64 = 0
        self.idle_turns: i64 = 0
        self.has_drawn = False
        self.taken: Cards = 0
        self.melds_this_turn: i64 = 0
        self.laid_this_turn = False

    def copy(self) -> "Table":
        hands = [hand.copy() for hand in self.hands]
        twin = Table(self.start, hands, self._pile.copy(), self.melds.copy(), self.moves.copy())
        twin.turn = self.turn
        twin.mover = twin.hands[self.turn]
        twin.ending = self.ending
        twin.stock_count = self.stock_count
        twin.top = self.top
        twin.melded = self.melded
        twin.openings = self.openings
        twin.face_up = self.face_up
        twin.known = self.known
        twin.restocks = self.restocks
        twin.turns = self.turns
        twin.idle_turns = self.idle_turns
        twin.has_drawn = self.has_drawn
        twin.taken = self.taken
        twin.melds_this_turn = self.melds_this_turn
        twin.laid_this_turn = self.laid_this_turn
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        return replayed_table, (self.start, self.moves)

    def discards(self) -> list[Cards]:
        """The pile, oldest first."""
        return [card_at(index) for index in self._pile]

    def events(self) -> list[MadeMove]:
        """Each move with the seat that made it."""
        events: list[MadeMove] = []
        seat = self.start.first_seat
        for move in self.moves:
            events.append(MadeMove(seat, move))
            if move.kind == DISCARD:
                seat = self.next_seat(seat)
        return events

    def next_seat(self, seat: i64) -> i64:
        return (seat + 1) % self.start.players

    def can_earn_bonus(self, hand: PublicHand) -> bool:
        return self.start.rummy_bonus and not hand.laid_earlier

    def must_meld(self, hand: PublicHand) -> bool:
        """Whether the hand needs a meld of its own before it may lay off."""
        return self.start.layoff_needs_meld and not hand.has_meld

    def must_go_rummy(self) -> bool:
        """Under `melds-per-turn=one`, a second meld commits the mover to going out."""
        return self.melds_this_turn > 1 and self.start.one_meld_per_turn

    def apply(self, move: Move) -> bool:
        """Make a move that `legality.judge` has passed. Returns whether it caused a restock."""
        self.moves.append(move)
        if move.kind == DRAW:
            return self._draw()
        if move.kind == TAKE:
            self._take()
            return False
        self.mover.size -= count_cards(move.bits)
        self.mover.known &= ~move.bits
        self.known &= ~move.bits
        self.face_up |= move.bits
        if move.kind == DISCARD:
            return self._discard(move.bits)
        self._lay(move)
        return False

    def _draw(self) -> bool:
        self.mover.passed |= self.top
        turns_over = self.stock_count == 0  # No other rule leaves the stock empty for a draw.
        if turns_over:
            self._restock(shuffled=False)
        self.stock_count -= 1
        self._begin_turn()
        return turns_over

    def _take(self) -> None:
        self.taken = self.top
        self.face_up ^= self.taken
        self.known |= self.taken
        self.mover.known |= self.taken
        self._pile.pop()
        self.top = card_at(self._pile[-1]) if self._pile else 0
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.mover.size += 1
        self.turns += 1
        self.has_drawn = True

    def _lay(self, move: Move) -> None:
        meld = move.bits
        if move.kind == MELD:
            self.melds.append(meld)
            self.mover.has_meld = True
            self.melds_this_turn += 1
        else:
            meld |= self.melds[move.onto - 1]
            self.melds[move.onto - 1] = meld
        self.show_meld(meld)
        self.laid_this_turn = True
        if self.mover.size == 0:
            self._go_out()

    def show_meld(self, meld: Cards) -> None:
        """Bring the sets of cards up to date with a new or longer meld."""
        self.melded |= meld
        self.face_up |= meld
        openings = self.openings
        self.openings = openings.after(meld, 0) if is_set(meld) else openings.after(0, meld)

    def _discard(self, card: Cards) -> bool:
        self._pile.append(card_index(card))
        self.top = self.mover.last_discard = card
        self.mover.discarded |= card
        self.has_drawn = False
        if self.laid_this_turn:
            self.idle_turns = 0
        else:
            self.idle_turns += 1
        if self.mover.size == 0:
            self._go_out()
        elif self.stock_count == 0 and self.start.rules.stock == "block":
            self.ending = Ending.BLOCK
        elif self._is_stalemate():
            self.ending = Ending.STALEMATE
        else:
            self._pass_turn()
            if self.stock_count == 0 and self.start.rules.stock == "reshuffle":
                self._restock(shuffled=True)
                return True
        return False

    def _go_out(self) -> None:
        self.ending = Ending.RUMMY if self.can_earn_bonus(self.mover) else Ending.OUT

    def _is_stalemate(self) -> bool:
        if self.idle_turns >= IDLE_TURNS_A_PLAYER * self.start.players:
            return True
        too_few_to_meld: i64 = 2 if self.start.final_discard_required else 1
        for hand in self.hands:
            if hand.size > too_few_to_meld:
                return False
        return self.openings.accepts() & ~self.melded == 0

    def _pass_turn(self) -> None:
        if self.laid_this_turn:
            self.mover.laid_earlier = True
        self.turn = self.next_seat(self.turn)
        self.mover = self.hands[self.turn]
        self.taken = 0
        self.melds_this_turn = 0
        self.laid_this_turn = False

    def _restock(self, shuffled: bool) -> None:
        """A reshuffle leaves the top discard showing. Turning the pile over takes that too."""
        cards = self.discards()[:-1] if shuffled else self.discards()
        self.restocks = (*self.restocks, Restock(len(self.moves), cards, shuffled))
        self.stock_count = len(cards)
        del self._pile[: len(cards)]
        self.top = self.top if shuffled else 0
        self.face_up = self.melded | self.top


def dealt_table(start: RoundStart) -> Table:
    hands = [PublicHand(start.hand_size) for _ in range(start.players)]
    return Table(start, hands, [card_index(start.upcard)], [], [])


def replayed_table(start: RoundStart, moves: list[Move]) -> Table:
    """The table after these public moves."""
    table = dealt_table(start)
    for move in moves:
        table.apply(move)
    return table
