"""The belief network's input: what one opponent was seen to do around one card."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.features.rows import FeatureRows
from rummy_cli.bots.expert.features.style import write_style
from rummy_cli.engine.bitset import (
    DECK,
    Cards,
    card_rank,
    count_cards,
    count_points,
    has_several,
    lowest_card,
    paired_ranks,
    same_rank,
    tripled_ranks,
)
from rummy_cli.engine.melds import LOW, completions, neighbours, run_completions
from rummy_cli.engine.moves import DISCARD, TAKE
from rummy_cli.engine.table import PublicHand, Table
from rummy_cli.engine.view import View

_RECENT_TURNS: Final = 3  # How many of a seat's latest discards count as recent.


class _MoveHistory:
    """What the order of one seat's moves shows: its latest discards, and its takes."""

    def __init__(self, table: Table, seat: i64) -> None:
        self.recent: Cards = 0  # Its last few discards.
        self.after_takes: Cards = 0  # Its discards on the turns when it took from the pile.
        self.takes: i64 = 0  # How often it took from the pile.
        self.since_take: i64 = 0  # Its turns since the last of those.
        age: i64 = 0
        discard: Cards = 0
        mover = table.turn
        for move in reversed(table.moves):
            if move.kind == DISCARD:
                mover = (mover + table.start.players - 1) % table.start.players
                if mover == seat:
                    discard = move.bits
                    age += 1
                    if age <= _RECENT_TURNS:
                        self.recent |= discard
                    if not self.takes:
                        self.since_take += 1
            elif move.kind == TAKE and mover == seat:
                self.takes += 1
                self.after_takes |= discard


def cards_in_play(view: View) -> Cards:
    """Return the cards that there are beliefs about: all but the melds and the buried discards."""
    return DECK & ~view.table.face_up | view.table.top


def opponent_seats(view: View) -> list[int]:
    """Return the other seats in playing order, from the one after the view's."""
    players = view.table.start.players
    return [(view.seat_index + step) % players for step in range(1, players)]


def card_rows(views: list[View], styles: list[tuple[bytes, ...]], width: i64) -> bytearray:
    """Return the belief network's input: a row for each view, opponent and card in play.

    `styles` has, for each view, the style of every seat at its table.
    """
    size: i64 = 0
    for view in views:
        size += count_cards(cards_in_play(view)) * (view.table.start.players - 1)
    rows = FeatureRows(size * width)
    for index, view in enumerate(views):
        for seat in opponent_seats(view):
            write_opponent_cards(rows, view, seat, styles[index][seat], cards_in_play(view))
    return rows.data


def write_opponent_cards(
    rows: FeatureRows, view: View, seat: i64, style: bytes, cards: Cards
) -> None:
    """Write a row of the belief network's input about this opponent, for each of the cards."""
    table = view.table
    hand, unseen = table.hands[seat], view.unseen()
    restocked: Cards = sum(table.restocks[-1].cards) if table.restocks else 0
    history = _MoveHistory(table, seat)
    while cards:
        card = lowest_card(cards)
        cards ^= card
        _write_card(rows, table, hand, card, unseen)
        _write_neighbourhood(rows, table.openings.ace, hand, card, unseen)
        _write_opponent(rows, table, hand, unseen)
        rows.flag(card & restocked != 0, "restocked: it went into the new stock")
        rows.flag(restocked != 0, "after_restock: the stock has been remade")
        _write_history(rows, table, history, card)
        write_style(rows, style)


def _write_history(rows: FeatureRows, table: Table, history: _MoveHistory, card: Cards) -> None:
    """Write how the opponent's latest discards and takes bear on the card."""
    recent, after_takes = history.recent, history.after_takes
    rank, beside = same_rank(card) ^ card, neighbours(card, table.openings.ace)
    two_away = neighbours(beside, table.openings.ace) & ~card
    rows.amount(count_cards(recent & rank), 1, "recent_rank: of this rank, its last three discards")
    rows.amount(count_cards(recent & beside), 1, "recent_beside: next to it in its suit")
    rows.amount(count_cards(recent & two_away), 1, "recent_two_away: two ranks from it")
    rows.amount(count_cards(after_takes & rank), 1, "swapped_rank: its discards after a pick-up")
    rows.amount(count_cards(after_takes & beside), 1, "swapped_beside: next to it in its suit")
    rows.amount(count_points(recent, table.openings.ace_points), 24, "recent_points: of the three")
    rows.amount(history.takes, 2, "takes: its pick-ups, whether or not it still holds them")
    rows.amount(history.since_take, 6, "since_take: its turns since the last pick-up")
    rows.amount(table.start.players - 2, 2, "players: beyond two")
    rows.amount(count_cards(table.melded), 12, "melded: the cards in melds on the table")


def _write_card(
    rows: FeatureRows, table: Table, hand: PublicHand, card: Cards, unseen: Cards
) -> None:
    """Write what the card is, whether its place is known, and whether it fits any meld."""
    ace, rank = table.openings.ace, card_rank(card)
    accepted = table.openings.accepts()
    rows.amount(count_points(card, table.openings.ace_points), 8, "points: the card's")
    rows.one_of(min(rank, 12 - rank) if ace == LOW else 2, 3, "end: ranks from the end of its suit")
    rows.flag(card & unseen != 0, "unseen: its place is not known")
    rows.flag(card & hand.known != 0, "held: the opponent is known to hold it")
    rows.flag(card & accepted != 0, "fits: it fits a meld on the table")
    rows.flag(card & neighbours(accepted & ~table.face_up, ace) != 0, "nearly_fits: after one more")
    rows.flag(card & completions(hand.known, ace) != 0, "completes: it melds two known cards")


def _write_neighbourhood(
    rows: FeatureRows, ace: i64, hand: PublicHand, card: Cards, unseen: Cards
) -> None:
    """Write what the opponent took, passed and discarded among the cards that meld with this."""
    rank, beside = same_rank(card) ^ card, neighbours(card, ace)
    two_away = neighbours(beside, ace) & ~card
    rows.amount(
        count_cards(hand.known & rank), 1, "known_rank: of this rank, cards that it took and holds"
    )
    rows.amount(count_cards(hand.known & beside), 1, "known_beside: next to it in its suit")
    rows.amount(count_cards(hand.known & two_away), 1, "known_two_away: two ranks from it")
    rows.amount(count_cards(hand.discarded & rank), 1, "discarded_rank: of this rank, its discards")
    rows.amount(count_cards(hand.discarded & beside), 1, "discarded_beside: next to it in its suit")
    rows.amount(count_cards(hand.discarded & two_away), 1, "discarded_two_away: two ranks from it")
    rows.amount(
        count_cards(hand.passed & rank), 1, "passed_rank: of this rank, discards that it passed"
    )
    rows.amount(count_cards(hand.passed & beside), 1, "passed_beside: next to it in its suit")
    rows.amount(count_cards(hand.passed & two_away), 1, "passed_two_away: two ranks from it")
    rows.amount(count_cards(unseen & rank), 1, "unseen_rank: of this rank, unseen cards")
    rows.amount(count_cards(unseen & beside), 1, "unseen_beside: next to it in its suit")
    rows.amount(count_cards(unseen & two_away), 1, "unseen_two_away: two ranks from it")
    rows.amount(
        count_cards(hand.last_discard & rank), 1, "last_rank: of this rank, its last discard"
    )
    rows.amount(count_cards(hand.last_discard & beside), 1, "last_beside: next to it in its suit")
    rows.amount(count_cards(hand.last_discard & two_away), 1, "last_two_away: two ranks from it")
    possible, unwanted = unseen | hand.known, hand.discarded | hand.passed
    run_mates = possible & (beside | two_away & neighbours(beside & possible, ace))
    run_mates = run_mates if card & run_completions(run_mates, ace) else 0
    untainted = run_mates & ~neighbours(unwanted, ace)
    taken_for_sets = hand.known & ~run_completions(possible, ace)
    taken_for_runs = hand.known & ~tripled_ranks(possible)
    rows.flag(has_several(possible & rank), "set_open: it could hold two more of this rank")
    rows.amount(count_cards(run_mates), 2, "run_mates: cards it could hold that make a run with it")
    rows.amount(count_cards(run_mates & hand.known), 1, "known_mates: those that it does hold")
    rows.amount(count_cards(untainted), 2, "untainted_mates: those beside nothing that it refused")
    rows.flag(taken_for_sets & rank != 0, "wants_set: it took this rank, which could join no run")
    rows.flag(taken_for_runs & run_mates != 0, "wants_run: it took a mate that could join no set")
    rows.amount(
        count_cards(same_rank(hand.known) & beside), 1, "known_rank_beside: ranks beside it"
    )
    rows.amount(
        count_cards(same_rank(unwanted) & beside), 1, "refused_rank_beside: the same, refused"
    )
    rows.amount(
        count_cards(neighbours(hand.known, ace) & rank), 1, "known_beside_rank: near its rank"
    )
    rows.amount(
        count_cards(neighbours(unwanted, ace) & rank), 1, "refused_beside_rank: the same, refused"
    )


def _write_opponent(rows: FeatureRows, table: Table, hand: PublicHand, unseen: Cards) -> None:
    """Write what is public about the opponent's hand and its discards, whatever the card."""
    hidden, ace_points = hand.size - count_cards(hand.known), table.openings.ace_points
    discards, shed = count_cards(hand.discarded), count_points(hand.discarded, ace_points)
    rows.amount(hidden, 8, "hidden: the opponent's cards that are not known")
    rows.amount(hidden * 64 // (count_cards(unseen) + 1), 20, "share: those, of all unseen cards")
    rows.amount(count_cards(hand.known), 2, "known: its cards that are known")
    rows.amount(4 - hand.size, 2, "short: how far under four cards it is")
    rows.flag(hand.laid_earlier, "has_laid: it has laid a card")
    rows.flag(table.can_earn_bonus(hand), "can_rummy: it can still earn the bonus")
    rows.flag(table.must_meld(hand), "must_meld: it may not lay off yet")
    rows.flag(table.melded != 0, "melds: there is a meld on the table")
    rows.amount(discards, 8, "discards: how many it has made")
    rows.amount(shed * 8 // max(1, discards), 64, "mean_discard: their mean points")
    rows.amount(count_points(hand.last_discard, ace_points), 8, "last_discard: its points")
    broken = hand.discarded & (paired_ranks(hand.discarded) | neighbours(hand.discarded, LOW))
    rows.amount(count_cards(broken), 4, "broken_pairs: discards that would have paired up")
