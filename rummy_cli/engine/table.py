"""Everything about a round that all players can see, and how a legal move changes it."""

from typing import Final, NamedTuple

from mypy_extensions import i64

from rummy_cli.engine.bitset import Cards, card_at, card_index, count_cards
from rummy_cli.engine.melds import is_set, no_openings
from rummy_cli.engine.moves import DISCARD, DRAW, MELD, TAKE, Move
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.engine.scoring import Ending

# A round is a stalemate once each player has had this many turns in a row with no card laid.
IDLE_TURNS_A_PLAYER: Final = 30


class RoundStart:
    """The public facts that are fixed when a round is dealt: rules, totals, dealer and upcard."""

    def __init__(
        self, rules: Rules, totals: tuple[int, ...], number: int, dealer: i64, upcard: Cards
    ) -> None:
        self.rules: Final = rules
        self.totals: Final = totals  # Each seat's score in the game before this round.
        self.number: Final = number  # Which round of the game it is, from 1.
        self.dealer: Final = dealer
        self.upcard: Final = (
            upcard  # The card that started the discard pile, or 0 if none was noted.
        )
        self.players: Final[i64] = len(totals)  # How many seats there are.
        self.first_seat: Final[i64] = (dealer + 1) % self.players  # The seat that moves first.
        self.hand_size: Final[i64] = hand_size(rules, len(totals))  # The cards dealt to each seat.
        # The cards that are left once the hands and the upcard are dealt.
        self.stock_size: Final[i64] = 51 - self.players * self.hand_size
        self.openings: Final = no_openings(rules)  # Where cards can be laid off at first: nowhere.
        # Copies of the house rules that every turn asks about. Compiled code reads its own
        # attributes much faster than those of `Rules`.
        self.one_meld_per_turn: Final = bool(rules.one_meld_per_turn)
        self.layoff_needs_meld: Final = bool(rules.layoff_needs_meld)
        self.final_discard_required: Final = bool(rules.final_discard_required)
        self.rummy_bonus: Final = bool(rules.rummy_bonus)

    def __reduce__(self) -> tuple[object, ...]:
        return RoundStart, (self.rules, self.totals, self.number, self.dealer, self.upcard)


class PublicHand:
    """What everyone knows about one seat's hand."""

    def __init__(self, size: i64) -> None:
        self.size = size  # How many cards it holds.
        self.known: Cards = 0  # The cards taken from the pile and still held.
        self.passed: Cards = 0  # The top discards that the seat passed over to draw from the stock.
        self.discarded: Cards = 0  # Every card that the seat has discarded in this round.
        self.last_discard: Cards = 0  # The seat's latest discard, or 0 before its first.
        self.laid_earlier = False  # Whether it laid a card in an earlier turn, so cannot go rummy.
        self.has_meld = False  # Whether the seat has laid a meld of its own in this round.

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
    """A move, with the seat that made it."""

    seat: int
    move: Move


class Restock(NamedTuple):
    """One occasion on which discards became the stock, by a reshuffle or by being turned over."""

    move_number: int  # Which move of the round, a discard or a draw, caused it, from 1.
    cards: list[Cards]  # The discards that became the stock, oldest first.
    shuffled: bool  # True for a reshuffle, and False if the pile was turned over in its order.


class Table:
    """The public state of a round: the pile, the melds, whose turn it is, and the moves so far.

    It holds no hidden card. `dealt_table` makes one, and `apply` changes it.
    """

    def __init__(
        self,
        start: RoundStart,
        hands: list[PublicHand],
        pile: list[int],
        melds: list[Cards],
        moves: list[Move],
    ) -> None:
        self.start: Final = start  # What was fixed at the deal, such as the rules and the totals.
        self.hands: Final = hands  # What everyone knows about each seat's hand.
        self.turn = start.first_seat  # The seat whose turn it is.
        self.mover = self.hands[start.first_seat]  # The public hand of the seat whose turn it is.
        self.ending: Ending | None = None  # How the round ended, or None while it goes on.
        self.stock_count = start.stock_size  # How many cards the stock has now.
        self._pile: Final = pile  # The `card_index` of each discard, oldest first.
        self.top = start.upcard  # The top discard, or 0 when the pile is empty.
        self.melds: Final = melds  # The melds in the order they were laid, with their lay-offs.
        self.melded: Cards = 0  # All the cards in the melds.
        self.openings = start.openings  # Where cards can be laid off.
        self.face_up = start.upcard  # The cards in the pile or in a meld.
        self.known: Cards = 0  # The cards that any seat took from the pile and still holds.
        self.moves: Final = moves  # The moves so far as everyone saw them: a draw names no card.
        self.restocks: tuple[Restock, ...] = ()  # Each time that discards became the stock.
        self.turns: i64 = 0  # How many turns have begun in this round, by all the seats.
        self.idle_turns: i64 = 0  # How many turns in a row have ended with no card laid.
        self.has_drawn = False  # Whether the mover has drawn or taken a card this turn.
        self.taken: Cards = 0  # The card that the mover took from the pile this turn, if any.
        self.melds_this_turn: i64 = 0  # How many new melds the mover has laid this turn.
        self.laid_this_turn = False  # Whether the mover has melded or laid off this turn.

    def copy(self) -> "Table":
        """Return a table that can be played on without changing this one."""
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
        """List the cards of the pile, oldest first."""
        return [card_at(index) for index in self._pile]

    def events(self) -> list[MadeMove]:
        """List the moves so far, each with the seat that made it."""
        events: list[MadeMove] = []
        seat = self.start.first_seat
        for move in self.moves:
            events.append(MadeMove(seat, move))
            if move.kind == DISCARD:
                seat = self.next_seat(seat)
        return events

    def next_seat(self, seat: i64) -> i64:
        """Return the seat that plays after this one."""
        return (seat + 1) % self.start.players

    def can_earn_bonus(self, hand: PublicHand) -> bool:
        """Return whether going out would be a rummy for this hand, and so score double."""
        return self.start.rummy_bonus and not hand.laid_earlier

    def must_meld(self, hand: PublicHand) -> bool:
        """Return whether this hand needs a meld of its own before it may lay off."""
        return self.start.layoff_needs_meld and not hand.has_meld

    def must_go_rummy(self) -> bool:
        """Return whether the mover must lay its whole hand this turn.

        Under `melds-per-turn=one`, a second meld is allowed only as part of going rummy.
        """
        return self.melds_this_turn > 1 and self.start.one_meld_per_turn

    def apply(self, move: Move) -> bool:
        """Make a move that `legality.judge` has passed.

        Return whether it made the discards into a new stock.
        """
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
        """Record a draw from the stock. Return whether it first turned the pile over."""
        self.mover.passed |= self.top
        turns_over = self.stock_count == 0  # No other rule leaves the stock empty for a draw.
        if turns_over:
            self._restock(shuffled=False)
        self.stock_count -= 1
        self._begin_turn()
        return turns_over

    def _take(self) -> None:
        """Move the top discard to the mover's hand, where everybody knows it to be."""
        self.taken = self.top
        self.face_up ^= self.taken
        self.known |= self.taken
        self.mover.known |= self.taken
        self._pile.pop()
        self.top = card_at(self._pile[-1]) if self._pile else 0
        self._begin_turn()

    def _begin_turn(self) -> None:
        """Record that the mover has drawn or taken: one more card in hand, one more turn begun."""
        self.mover.size += 1
        self.turns += 1
        self.has_drawn = True

    def _lay(self, move: Move) -> None:
        """Put a meld or a lay-off on the table, and end the round if it empties the hand."""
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
        """Update `melded`, `face_up` and `openings` for a meld that is new or has grown."""
        self.melded |= meld
        self.face_up |= meld
        openings = self.openings
        self.openings = openings.after(meld, 0) if is_set(meld) else openings.after(0, meld)

    def _discard(self, card: Cards) -> bool:
        """Put a card on the pile, and end the turn or the round. Return whether it reshuffled."""
        self._pile.append(card_index(card))
        self.top = card
        self.mover.last_discard = card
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
        """End the round because the mover has no cards left, as a rummy if it has earned that."""
        self.ending = Ending.RUMMY if self.can_earn_bonus(self.mover) else Ending.OUT

    def _is_stalemate(self) -> bool:
        """Return whether nothing has been laid for too long, or nothing ever can be again."""
        if self.idle_turns >= IDLE_TURNS_A_PLAYER * self.start.players:
            return True
        too_few_to_meld: i64 = 2 if self.start.final_discard_required else 1
        for hand in self.hands:
            if hand.size > too_few_to_meld:
                return False
        possible_layoffs = self.openings.accepts() & ~self.melded
        return possible_layoffs == 0

    def _pass_turn(self) -> None:
        """Make the next seat the mover, and forget what was kept for the turn that has ended."""
        if self.laid_this_turn:
            self.mover.laid_earlier = True
        self.turn = self.next_seat(self.turn)
        self.mover = self.hands[self.turn]
        self.taken = 0
        self.melds_this_turn = 0
        self.laid_this_turn = False

    def _restock(self, shuffled: bool) -> None:
        """Make the pile the new stock. A reshuffle leaves the top discard, a turn-over nothing."""
        cards = self.discards()[:-1] if shuffled else self.discards()
        self.restocks = (*self.restocks, Restock(len(self.moves), cards, shuffled))
        self.stock_count = len(cards)
        del self._pile[: len(cards)]
        self.top = self.top if shuffled else 0
        self.face_up = self.melded | self.top


def dealt_table(start: RoundStart) -> Table:
    """Return the table of a round that has just been dealt."""
    hands = [PublicHand(start.hand_size) for _ in range(start.players)]
    return Table(start, hands, [card_index(start.upcard)] if start.upcard else [], [], [])


def replayed_table(start: RoundStart, moves: list[Move]) -> Table:
    """Return the table of a round after these public moves."""
    table = dealt_table(start)
    for move in moves:
        table.apply(move)
    return table
