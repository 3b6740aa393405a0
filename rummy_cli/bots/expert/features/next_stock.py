"""What a hand can hope for once the stock runs out, and the discards come round again.

At a table of three or more the stock is short, and many rounds outlast it. A card in the pile is
then far from dead: it is sure to be in the next stock.
"""

from mypy_extensions import i64

from rummy_cli.bots.expert.features.context import Context
from rummy_cli.bots.expert.features.hand import Prospects
from rummy_cli.bots.expert.features.rows import FeatureRows
from rummy_cli.engine.bitset import Cards, count_cards
from rummy_cli.engine.table import Table


def next_stock(table: Table, context: Context) -> Cards:
    """Return the cards that are sure to be in the next stock unless somebody takes them."""
    return 0 if context.rules.block else table.face_up ^ table.melded


def write_next_stock(rows: FeatureRows, table: Table, coming: Cards) -> None:
    """Write how soon the stock runs out, and the size of the one that is `coming`."""
    turns_each: i64 = table.stock_count // table.start.players
    rows.one_of(turns_each, 5, "stock_turns: how many more times the stock goes round the table")
    rows.amount(10 - table.stock_count, 4, "stock_short: how far under ten cards the stock is")
    rows.amount(count_cards(coming), 16, "next_stock: the cards in the pile that will come again")


def write_later_hand(rows: FeatureRows, later: Prospects, coming: Cards) -> None:
    """Write a hand's prospects, where the cards that are `coming` count as live."""
    for cards in (later.winning, later.nearly_winning, later.melding, later.extending):
        rows.amount(count_cards(cards & coming), 2, "outs_in_pile: of each kind of out")
    stranded = later.deadwood & ~later.helped
    rows.amount(count_cards(stranded), 3, "stranded_later: deadwood that none of them would meld")
    rows.amount(later.two_draw_wins, 16, "two_draw_wins_later: pairs of outs that go out")
    rows.balance(later.two_draw_wins, 6, "any_two_draw_wins_later: finer where they are few")
    rows.amount(later.pair_outs, 20, "pair_outs_later: pairs that would meld a lone card")
