"""What one seat knows: all that a bot, the coach or a seat's screen is given."""

from __future__ import annotations

from typing import Final, NamedTuple, Protocol

from mypy_extensions import i64

from rummy_cli.engine.bitset import DECK, Cards, card_names, single_cards
from rummy_cli.engine.card import Card, laid_out, to_cards
from rummy_cli.engine.legality import judge, legal_moves
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.table import PublicHand, Table


class Opponent(NamedTuple):
    """What a player knows about another seat, as the API gives it."""

    seat: int  # Its number, from 1.
    card_count: int  # How many cards it holds.
    score: int  # Its total in the game before this round.
    known: tuple[Card, ...]  # The cards that it took from the pile and still holds.


class View:
    """What one seat knows: the public table and its own hand.

    No path leads from here to a hidden card or the seed. The views of a `Round` share its table and
    change as it is played, so code outside the package is given copies.
    """

    def __init__(self, table: Table, seat_index: i64, hand_bits: Cards, drawn: Cards = 0) -> None:
        self.table: Final = table
        self.seat_index: Final = seat_index  # Whose view it is, from 0. The API's `seat` is from 1.
        self.hand_bits = hand_bits  # The cards that this seat holds.
        self.drawn = drawn  # The card that this seat last drew or took.

    # For the package's own use.

    def copy(self) -> View:
        """Return a view with a table of its own, on which moves can be tried."""
        return View(self.table.copy(), self.seat_index, self.hand_bits, self.drawn)

    def apply(self, move: Move, drawn: Cards = 0) -> bool:
        """Make any seat's move, in the form that `legality.judge` returned it.

        `drawn` is the card that came from the stock, when this seat is the one that draws. Return
        whether the move made the discards into a new stock.
        """
        if self.seat_index == self.table.turn:
            if move.kind == DRAW or move.kind == TAKE:
                self.drawn = drawn | move.bits
                self.hand_bits |= self.drawn
            else:
                self.hand_bits &= ~move.bits
        return self.table.apply(move)

    def after(self, moves: list[Move]) -> View:
        """Return a copy in which this seat has made these moves. A draw must name its card."""
        view = self.copy()
        for move in moves:
            view.apply(judge(view, move), move.bits if move.kind == DRAW else 0)
        return view

    def unseen(self) -> Cards:
        """Return the cards that this seat cannot place: in the stock, or hidden in a hand."""
        return DECK & ~(self.hand_bits | self.table.face_up | self.table.known)

    def deadwood(self) -> Cards:
        """Return the cards that the hand's best melds and lay-offs would leave in it."""
        return find_deadwood(self.hand_bits, self.table.openings)

    def next_hand(self) -> PublicHand:
        """Return what everybody knows of the hand of the seat that plays after this one."""
        return self.table.hands[self.table.next_seat(self.seat_index)]

    # The public API, where seats count from 1.

    def legal_moves(self) -> list[Move]:
        """List the moves that this seat may make now: none, unless it is its turn."""
        return legal_moves(self) if self.seat_index == self.table.turn else []

    @property
    def seat(self) -> int:
        """This seat's number, from 1."""
        return self.seat_index + 1

    @property
    def rules(self) -> Rules:
        """The house rules of the game."""
        return self.table.start.rules

    @property
    def round_number(self) -> int:
        """Which round of the game this is, from 1."""
        return self.table.start.number

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, by suit and then by rank."""
        return to_cards(single_cards(self.hand_bits))

    @property
    def score(self) -> int:
        """This seat's total in the game before this round."""
        return self.table.start.totals[self.seat_index]

    @property
    def has_drawn(self) -> bool:
        """Whether it is this seat's turn, and it has drawn or taken its card."""
        return self.table.has_drawn and self.seat_index == self.table.turn

    @property
    def melds(self) -> tuple[tuple[Card, ...], ...]:
        """The cards of each meld on the table, in the order in which they were laid."""
        return tuple([laid_out(meld) for meld in self.table.melds])

    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, with the top last."""
        return to_cards(self.table.discards())

    @property
    def stock_count(self) -> int:
        """How many cards are left in the stock."""
        return self.table.stock_count

    @property
    def opponents(self) -> tuple[Opponent, ...]:
        """The other seats in playing order, beginning with the next."""
        opponents: list[Opponent] = []
        seat = self.table.next_seat(self.seat_index)
        while seat != self.seat_index:
            hand, total = self.table.hands[seat], self.table.start.totals[seat]
            known = to_cards(single_cards(hand.known))
            opponents.append(Opponent(seat + 1, hand.size, total, known))
            seat = self.table.next_seat(seat)
        return tuple(opponents)

    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """Each move of this round, with the seat that made it. A draw names no card."""
        return tuple([(seat + 1, move) for seat, move in self.table.events()])

    def as_json(self) -> dict[str, object]:
        """Return the view as a `cmd:` bot is sent it, with cards and moves as text."""
        return {
            "seat": self.seat,
            "rules": rules_json(self.rules),
            "round_number": self.round_number,
            "hand": _as_text(self.hand),
            "score": self.score,
            "has_drawn": self.has_drawn,
            "melds": [_as_text(meld) for meld in self.melds],
            "discards": _as_text(self.discards),
            "stock_count": self.stock_count,
            "opponents": [
                each._asdict() | {"known": _as_text(each.known)} for each in self.opponents
            ],
            "history": [[seat, str(move)] for seat, move in self.history],
            "legal_moves": [str(move) for move in self.legal_moves()],
        }

    def __repr__(self) -> str:
        return (
            f"<View of seat {self.seat} in round {self.round_number}: {card_names(self.hand_bits)}>"
        )

    def __reduce__(self) -> tuple[object, ...]:
        return View, (self.table, self.seat_index, self.hand_bits, self.drawn)


def rules_json(rules: Rules) -> dict[str, object]:
    """Return the house rules as a bot is sent them: each field of `Rules`, and `block`."""
    return vars(rules) | {"block": rules.block}


def _as_text(cards: tuple[Card, ...]) -> list[str]:
    """Write each card in the notation."""
    return [str(card) for card in cards]


class Bot(Protocol):
    """Anything that the game loop can ask for a seat's moves."""

    def choose(self, view: View) -> Move:
        """Return the next move of the seat whose view this is. It is called once for each move."""


class CompiledBot:
    """A base class for bots, whose `choose` compiled code can call without looking it up.

    Easy, Normal and Hard derive from it. They move so fast that Python's look-up of a method would
    add a tenth to the work of a match. A bot that is not compiled has no use for it.
    """

    def choose(self, view: View) -> Move:
        """Return the next move, as `Bot.choose` does. Every subclass supplies this."""
        raise NotImplementedError
