"""Builds a view from a description of the table, with no game behind it, for `hint --hand`."""

from itertools import combinations
from typing import NamedTuple

from rummy_cli.engine.bitset import Cards, card_name, card_names, count_cards
from rummy_cli.engine.melds import ace_mode, is_meld
from rummy_cli.engine.moves import DRAW, DRAW_MOVE, Move, discard_of, take_of
from rummy_cli.engine.rules import MIN_PLAYERS, Rules, hand_size
from rummy_cli.engine.scoring import game_winner
from rummy_cli.engine.stock import check_named_draw
from rummy_cli.engine.table import RoundStart, Table, dealt_table
from rummy_cli.engine.view import View
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import counted


class Description(NamedTuple):
    """A position as a user describes it, in which they are the first seat and are to move."""

    rules: Rules
    hand: Cards  # The user's hand before this turn's draw or take.
    pile: list[Cards]  # The discards before this turn's take, with the top last.
    melds: list[Cards]  # The melds on the table.
    card_counts: list[int] | None  # How many cards each opponent holds. None means full hands.
    totals: list[int] | None  # Each seat's score in the game. None means that all are 0.
    drew: Cards = 0  # The card that the user drew from the stock this turn, if any.
    took: Cards = 0  # The card that the user took from the pile this turn, if any.
    round_number: int | None = None  # Which round it is, from 1. None leaves it to be guessed.


class _DescribedView(View):
    """A view built from a `Description`.

    It is pickled as the description, since no list of moves leads to its melds.
    """

    def __init__(self, view: View, position: Description) -> None:
        super().__init__(view.table, view.seat_index, view.hand_bits, view.drawn)
        self._position = position

    def __reduce__(self) -> tuple[object, ...]:
        return described_view, (self._position,)


def described_view(position: Description) -> View:
    """Build the first seat's view of a position. Raise SetupError if no game could reach it.

    It supposes that the pile was discarded in turn, and that nobody holds a card that they took.
    """
    rules = position.rules
    if position.card_counts:
        players = 1 + len(position.card_counts)
    else:
        players = len(position.totals) if position.totals else MIN_PLAYERS
    full = hand_size(rules, players)
    opponent_sizes = position.card_counts or [full] * (players - 1)
    sizes = [int(count_cards(position.hand)), *opponent_sizes]
    totals = tuple(position.totals or [0] * players)
    # Under `deals`, scores show that at least one round is over.
    number = position.round_number or (2 if rules.deals and any(totals) else 1)
    _check_totals(rules, totals, players, number)
    _check_cards(position)
    _check_sizes(position, sizes, full)
    view = View(_built_table(position, sizes, totals, number), 0, position.hand)
    if position.took:
        view = view.after([take_of(position.took)])
    elif position.drew:
        if view.table.stock_count == 0:
            check_named_draw(position.drew, position.pile[0])
        view = view.after([Move(DRAW, position.drew)])
    return _DescribedView(view, position)


def _check_totals(rules: Rules, totals: tuple[int, ...], players: int, number: int) -> None:
    """Refuse the wrong number of scores, or a game that would be over before round `number`."""
    if len(totals) != players:
        raise SetupError(f"there are {players} players, but {counted(len(totals), 'score')}")
    if game_winner(rules, totals, number - 1) is not None:
        why = f"a score has reached {rules.target}"
        if rules.deals:
            why = f"it has {counted(rules.deals, 'round')}, and this would be round {number}"
        raise SetupError(f"the game is already over: {why}")


def _check_cards(position: Description) -> None:
    """Refuse an empty pile, a card in two places, an impossible draw or take, or a false meld."""
    if not position.pile:
        raise SetupError("the pile needs a card: every turn starts with one showing")
    places = {"the hand": position.hand, "the pile": sum(position.pile)}
    places |= {f"meld {number}": meld for number, meld in enumerate(position.melds, 1)}
    for (place, cards), (other_place, others) in combinations(places.items(), 2):
        if cards & others:
            raise SetupError(f"{card_names(cards & others)} is in both {place} and {other_place}")
    turns_over = position.rules.stock == "turn-over" and position.drew == position.pile[0]
    for place, cards in places.items():
        if position.drew & cards and not turns_over:
            raise SetupError(f"{card_name(position.drew)} cannot have been drawn: it is in {place}")
    if position.took and position.took != position.pile[-1]:
        top = card_name(position.pile[-1])
        raise SetupError(f"the top discard is {top}, so {card_name(position.took)} cannot be taken")
    for meld in position.melds:
        if not is_meld(meld, ace_mode(position.rules)):
            raise SetupError(f"{card_names(meld)} is not a meld under these rules")


def _check_sizes(position: Description, sizes: list[int], full: int) -> None:
    """Refuse hand `sizes`, melds and a pile that no deal of `full` cards each could lead to."""
    for seat, size in enumerate(sizes):
        if not 1 <= size <= full:
            whose = f"player {seat + 1} holds" if seat else "before the draw, you hold"
            raise SetupError(f"{whose} 1 to {full} cards in this game, not {size}")
    laid, melded = full * len(sizes) - sum(sizes), count_cards(sum(position.melds))
    if laid != melded:
        raise SetupError(
            f"the hands are {counted(laid, 'card')} short of the {full} each that were dealt, "
            f"but the melds have {counted(melded, 'card')}: the two must agree"
        )
    smallest_stock = 0 if position.rules.stock == "turn-over" else 1
    most = 52 - full * len(sizes) - smallest_stock
    if len(position.pile) > most:
        raise SetupError(f"the pile can have {most} cards at most, or there would be no stock")
    if position.drew & position.pile[0] and len(position.pile) < most:
        raise SetupError(f"{card_name(position.drew)} cannot have been drawn: it is in the pile")


def _built_table(
    position: Description, sizes: list[int], totals: tuple[int, ...], number: int
) -> Table:
    """Build the described table, as it stood before this turn's draw or take.

    The pile is played out move by move. The melds have no such history, so they are just set.
    """
    upcard, *discards = position.pile
    players = len(sizes)
    dealer = (-len(discards) - 1) % players  # So that seat 1 is to move after them.
    table = dealt_table(RoundStart(position.rules, totals, number, dealer, upcard))
    for card in discards:
        table.apply(DRAW_MOVE)
        table.apply(discard_of(card))
    for meld in position.melds:
        table.melds.append(meld)
        table.show_meld(meld)
    for hand, size in zip(table.hands, sizes, strict=True):
        hand.laid_earlier = hand.has_meld = size < hand.size
        hand.size = size
    if position.melds:
        table.idle_turns = 0
    return table
