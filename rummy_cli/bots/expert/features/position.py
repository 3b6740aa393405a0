"""The input of the critic, which sees every hand."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.features.context import (
    Context,
    Outlook,
    write_race,
    write_stakes,
    write_table,
)
from rummy_cli.bots.expert.features.hand import Prospects, write_hand, write_public_hand
from rummy_cli.bots.expert.features.next_stock import next_stock, write_later_hand, write_next_stock
from rummy_cli.bots.expert.features.rows import FeatureRows
from rummy_cli.bots.expert.features.style import write_style
from rummy_cli.bots.tactics import cards_near
from rummy_cli.engine.bitset import DECK, Cards, count_cards, count_points
from rummy_cli.engine.meld_solver import find_deadwood, free_lay
from rummy_cli.engine.melds import Openings, completions
from rummy_cli.engine.scoring import Outcome, score
from rummy_cli.engine.table import Table


class Position:
    """What the critic judges: the start of a turn or the end of a round, with every hand face up.

    The stock's order is no part of it. `styles` are how the seats really play, where that is more
    than the `context` was told.
    """

    def __init__(
        self,
        table: Table,
        hands: list[Cards],
        context: Context,
        styles: tuple[bytes, ...] | None = None,
    ) -> None:
        self.table: Final = table
        self.hands: Final = hands
        self.context: Final = context
        self.styles: Final = context.styles if styles is None else styles

    def outcome(self) -> Outcome | None:
        """Return the round's score if it has ended, and otherwise None."""
        table = self.table
        if table.ending is None:
            return None
        points: list[int] = [count_points(hand, table.openings.ace_points) for hand in self.hands]
        return score(table.start.rules, points, table.ending, table.turn)


def seat_order(players: i64, turn: i64) -> list[int]:
    """Return the seats in the critic's order: the mover, the seat before it, then the rest."""
    order: list[int] = [turn, (turn + players - 1) % players]
    for step in range(1, players - 1):
        order.append((turn + step) % players)
    return order


def position_rows(positions: list[Position], width: i64) -> bytearray:
    """Return the critic's input, with a row of `width` bytes for each position.

    A row ends with the seats, so absent ones are left as zeros. So is a round that has ended.
    """
    rows = FeatureRows(len(positions) * width)
    for index, position in enumerate(positions):
        rows.at = index * width
        if position.table.ending is None:
            write_position(rows, position)
    return rows.data


def write_position(rows: FeatureRows, position: Position) -> None:
    """Write one row of the critic's input: the table, the top discard, and then each seat."""
    table = position.table
    stock = DECK ^ table.face_up
    for hand in position.hands:
        stock ^= hand
    points: list[int] = [count_points(hand, table.openings.ace_points) for hand in position.hands]
    players = table.start.players
    equal_odds = [1.0 / float(players - 1)] * players
    write_table(rows, table, position.context)
    _write_top_discard(rows, position, stock)
    stakes, coming = position.context.stakes, next_stock(table, position.context)
    all_laid = table.openings
    if players > 2:
        write_next_stock(rows, table, coming)
        all_laid = _openings_once_laid(position)
    for seat in seat_order(players, table.turn):
        hand_prospects = _write_seat(rows, position, seat, stock)
        write_race(rows, stakes, seat)
        write_stakes(rows, Outlook(stakes, table, seat, points, equal_odds, 0), hand_prospects)
        if players > 2:
            later = Prospects(position.hands[seat], all_laid, stock | coming, stock | coming)
            write_later_hand(rows, later, coming)
            rows.one_of(count_cards(later.deadwood), 6, "deadwood_later: once every meld is laid")
            rows.amount(count_cards(later.winning & stock), 2, "wins_later: outs in the stock then")


def _openings_once_laid(position: Position) -> Openings:
    """Return where cards could be laid off, if every hand laid all that it can."""
    openings = position.table.openings
    for hand in position.hands:
        sets, runs = free_lay(hand, position.table.openings)
        openings = openings.after(sets, runs)
    return openings


def _write_top_discard(rows: FeatureRows, position: Position, stock: Cards) -> None:
    """Write what taking the top discard would do for the mover."""
    table, top = position.table, position.table.top
    hand: Cards = position.hands[table.turn]
    before, after = find_deadwood(hand, table.openings), find_deadwood(hand | top, table.openings)
    gain = count_cards(before) + 1 - count_cards(after)
    ace = table.openings.ace
    new_outs = completions(before | top, ace) & ~completions(before, ace)
    # With a gain the mover will take it, so the hand that it makes is described too.
    taken = Prospects(hand | top, table.openings, stock if gain > 0 else 0, stock)
    next_wins = taken.winning | taken.nearly_winning
    rows.one_of(max(0, gain), 4, "top_gain: how many more cards it lets the mover lay")
    rows.one_of(
        max(0, count_cards(after) - 1) if gain > 0 else 6, 7, "top_leaves: deadwood, if any gain"
    )
    rows.amount(count_cards(next_wins), 3, "top_then_wins: outs that would then go out")
    rows.amount(count_cards(taken.melding), 3, "top_then_melds: outs that would then meld")
    rows.amount(count_cards(taken.extending), 3, "top_then_extends: outs that would then extend")
    rows.amount(
        count_cards(new_outs & stock) if gain <= 0 else 0, 2, "top_pairs: outs that it adds"
    )
    rows.amount(count_points(top, table.openings.ace_points), 8, "top_points: its points")


def _write_seat(rows: FeatureRows, position: Position, seat: i64, stock: Cards) -> Prospects:
    """Write one seat's hand and where its outs really lie, and return the hand's prospects."""
    table, openings = position.table, position.table.openings
    ace, public = openings.ace, table.hands[seat]
    previous = (seat + table.start.players - 1) % table.start.players
    their_hand: Cards = position.hands[previous]
    sets, runs = free_lay(their_hand, openings)
    spare = their_hand ^ sets ^ runs
    their_outs = completions(their_hand, ace) & stock
    guarded = cards_near(public.known, ace)
    tied = cards_near(completions(spare, ace) & stock, ace)
    coming = spare & ~guarded & ~tied  # What the previous player is likely to discard soon.
    hand = Prospects(position.hands[seat], openings, stock | spare, stock | coming)
    rows.flag(True, "seated: somebody sits here")
    write_style(rows, position.styles[seat])
    write_hand(rows, hand)
    write_public_hand(rows, table, public)
    for cards in (hand.winning, hand.nearly_winning, hand.melding, hand.extending):
        rows.amount(count_cards(cards & stock), 2, "outs_in_stock: of each kind of out")
        rows.amount(count_cards(cards & spare), 1, "outs_spare: the previous player's deadwood")
        rows.amount(count_cards(cards & coming), 1, "outs_coming: that it has no reason to keep")
    passed_on = stock & ~guarded & ~their_outs
    rows.amount(count_cards(hand.winning & passed_on), 2, "wins_passed_on: that it would not keep")
    rows.amount(count_cards(hand.outs & passed_on), 4, "outs_passed_on: the same, of all outs")
    rows.amount(
        count_points(hand.outs & spare, hand.ace_points), 8, "spare_points: of outs it holds"
    )
    rows.amount(count_cards(hand.rank_partners & stock), 5, "rank_partners: in the stock")
    rows.amount(count_cards(hand.suit_partners & stock), 4, "suit_partners: in the stock")
    if_laid = count_cards(find_deadwood(hand.hand, openings.after(sets, runs)))
    rows.amount(count_cards(hand.deadwood) - if_laid, 1, "waiting_layoffs: on its unlaid melds")
    return hand
