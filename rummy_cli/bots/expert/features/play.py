"""The play network's input: what the mover knows once a play is made."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.beliefs import (
    CERTAIN,
    HOLDS,
    SPARES,
    WANTS,
    WINS_WITH,
    Beliefs,
    OpponentBeliefs,
)
from rummy_cli.bots.expert.features.context import (
    Context,
    Outlook,
    write_race,
    write_share,
    write_stakes,
    write_table,
)
from rummy_cli.bots.expert.features.hand import (
    Prospects,
    highest_points,
    write_hand,
    write_public_hand,
)
from rummy_cli.bots.expert.features.next_stock import next_stock, write_later_hand, write_next_stock
from rummy_cli.bots.expert.features.rows import FeatureRows
from rummy_cli.bots.expert.features.style import write_style
from rummy_cli.bots.expert.plays import Play
from rummy_cli.bots.expert.stakes import Stakes
from rummy_cli.bots.tactics import cards_near
from rummy_cli.engine.bitset import DECK, Cards, count_cards, count_points, lowest_card, same_rank
from rummy_cli.engine.melds import neighbours
from rummy_cli.engine.table import Table
from rummy_cli.engine.view import View

_DOUBT: Final = 45  # About how far off a guess at an opponent's points is, in per cent.


class Choice:
    """The plays that one decision weighs, with the beliefs and the round that they share."""

    def __init__(self, plays: list[Play], beliefs: Beliefs, context: Context) -> None:
        self.plays: Final = plays
        self.beliefs: Final = beliefs
        self.context: Final = context


def play_rows(choices: list[Choice], width: i64) -> bytearray:
    """Return the play network's input, with a row of `width` bytes for each play of each choice."""
    rows = FeatureRows(sum([len(choice.plays) for choice in choices]) * width)
    for choice in choices:
        for play in choice.plays:
            write_play(rows, play, choice.beliefs, choice.context)
    return rows.data


def write_play(rows: FeatureRows, play: Play, beliefs: Beliefs, context: Context) -> None:
    """Write one row of the play network's input: all that the mover knows after this play."""
    view = play.after
    table, own = view.table, view.table.hands[view.seat_index]
    live = view.unseen()
    hand = Prospects(view.hand_bits, table.openings, live, live & beliefs.likely_in_stock)
    rows.flag(play.is_draw, "drawing: the play is a draw, whose card is yet to be seen")
    rows.flag(own.size == 0, "gone_out: the play goes out")
    rows.flag(table.ending is not None and own.size > 0, "stopped: a block or stalemate follows")
    write_hand(rows, hand)
    write_public_hand(rows, table, own)
    _write_outs(rows, hand, beliefs, cards_near(own.known, table.openings.ace))
    _write_discard(rows, table, 0 if play.is_draw else table.top, hand, beliefs.opponents[0])
    _write_later_discards(rows, view, hand, beliefs.opponents[0])
    _write_opponent(rows, view, beliefs, 0)
    threat = _threat(beliefs)
    if table.start.players > 2:
        _write_opponent(rows, view, beliefs, threat)
        rows.amount(threat, 2, "threat_seat: how many seats on the nearest to going out sits")
    write_table(rows, table, context)
    _write_score(rows, view, hand, beliefs, beliefs.opponents[threat], context.stakes)
    if table.start.players > 2:
        _write_all_opponents(rows, view, beliefs)
        write_style(rows, context.styles[beliefs.opponents[0].seat])
        write_style(rows, context.styles[beliefs.opponents[threat].seat])
    write_style(rows, context.faced[view.seat_index])
    if table.start.players > 2:
        coming = next_stock(table, context)
        likely = coming | live & beliefs.likely_in_stock
        write_next_stock(rows, table, coming)
        write_later_hand(rows, Prospects(view.hand_bits, table.openings, likely, likely), coming)
        _write_later_layoffs(rows, hand, beliefs)


def _write_score(
    rows: FeatureRows,
    view: View,
    hand: Prospects,
    beliefs: Beliefs,
    threat: OpponentBeliefs,
    stakes: Stakes,
) -> None:
    """Write what the score of the game makes of winning or losing this round with this hand.

    `threat` is the opponent who is the likeliest to go out.
    """
    seat = view.seat_index
    outlook = Outlook(
        stakes, view.table, seat, beliefs.points_by_seat, beliefs.odds_by_seat, _DOUBT
    )
    write_race(rows, stakes, seat)
    write_stakes(rows, outlook, hand)
    held = count_points(hand.hand, hand.ace_points)
    after_shedding = held - highest_points(hand.deadwood, hand.ace_points)
    rows.balance(outlook.loss_gap(after_shedding), 15, "next_loss_gap: one discard later")
    lowest = threat.deadwood_points // CERTAIN
    rows.balance(
        lowest - held, 12, "lowest_hand: its deadwood's points less ours held, for a block"
    )
    prize = beliefs.deadwood_points // CERTAIN * outlook.own_factor
    write_share(rows, outlook.share_if_won(prize), "share_if_they_lay: out for their deadwood")
    write_share(rows, outlook.share_if_won(7), "share_if_small_win: after winning about 7 points")
    write_share(rows, outlook.share_if_won(70), "share_if_large_win: after winning about 70")
    write_share(rows, outlook.share_if_lost(7), "share_if_small_loss: after losing about 7")
    write_share(rows, outlook.share_if_lost(70), "share_if_large_loss: after losing about 70")
    write_share(rows, stakes.stake, "stake: how much of the game this round is played for")


def _write_all_opponents(rows: FeatureRows, view: View, beliefs: Beliefs) -> None:
    """Write totals over all the opponents, since only two of them are described one by one."""
    table, ace_points = view.table, view.table.openings.ace_points
    fitting = table.openings.accepts() & ~table.face_up
    holding: i64 = 0
    layoffs: i64 = 0
    winning_outs: i64 = 0
    fewest: i64 = table.start.hand_size
    discarded: Cards = 0
    for index, opponent in enumerate(beliefs.opponents):
        hand = table.hands[opponent.seat]
        holding += 0 if hand.laid_earlier else 1
        layoffs += opponent.expected(SPARES, fitting)
        winning_outs += beliefs.their_winning_outs[index]
        fewest = min(fewest, hand.size)
        discarded |= hand.discarded
    shed = count_points(discarded, ace_points) * 8 // max(1, count_cards(discarded))
    in_melds = beliefs.points - beliefs.deadwood_points
    previous = table.hands[beliefs.opponents[-1].seat]
    rows.amount(holding, 3, "holding: opponents who have laid nothing")
    rows.one_of(len(beliefs.opponents) - holding, 3, "laid: opponents who have laid: 0, 1 or more")
    rows.one_of(max(0, fewest - 1), 5, "fewest: cards in the shortest of their hands, from 1")
    rows.amount(beliefs.points, 100 * CERTAIN, "all_points: expected in their hands")
    rows.amount(in_melds, 30 * CERTAIN, "all_held_melds: the points that they could lay")
    rows.amount(winning_outs, 2 * CERTAIN, "all_winning_outs: expected in the stock")
    rows.amount(layoffs, CERTAIN, "all_layoffs: their deadwood that fits a meld")
    rows.amount(count_cards(table.known & ~view.hand_bits), 4, "all_known: their pick-ups held")
    rows.amount(shed, 64, "all_mean_discard: in points, a sign of style")
    rows.amount(previous.size, 6, "previous_size: the cards of the player whose discards we see")
    rows.flag(previous.laid_earlier, "previous_laid: that player has laid a card")


def _write_later_layoffs(rows: FeatureRows, hand: Prospects, beliefs: Beliefs) -> None:
    """Write how much of the deadwood the opponents want, since it may fit the melds they hold."""
    total: i64 = 0
    most: i64 = 0
    second: i64 = 0
    cards = hand.deadwood
    while cards:
        card = lowest_card(cards)
        cards ^= card
        wanted: i64 = 0
        for opponent in beliefs.opponents:
            wanted += opponent.chance(WANTS, card)
        total += wanted
        second = max(second, min(most, wanted))
        most = max(most, wanted)
    rows.amount(total, CERTAIN, "all_wanted: deadwood that any opponent wants")
    rows.amount(most, CERTAIN // 2, "most_wanted: the chance of that for the likeliest card")
    rows.amount(second, CERTAIN // 2, "next_wanted: and for the next")


def _threat(beliefs: Beliefs) -> i64:
    """Return the index in `beliefs.opponents` of the likeliest to go out with its next draw."""
    return beliefs.their_winning_outs.index(max(beliefs.their_winning_outs))


def _write_outs(rows: FeatureRows, hand: Prospects, beliefs: Beliefs, guarded: Cards) -> None:
    """Write how likely the hand's outs are to arrive, from the stock or from the previous player.

    `guarded` are the cards that an opponent will be wary of discarding to us.
    """
    for cards in (hand.winning, hand.nearly_winning, hand.melding, hand.extending):
        spare = beliefs.opponents[-1].expected(SPARES, cards)
        rows.amount(beliefs.in_stock(cards), 2 * CERTAIN, "outs_in_stock: of each kind of out")
        rows.amount(spare, CERTAIN // 2, "outs_spare: those that the previous player could discard")
        rows.amount(beliefs.unwanted(cards & ~guarded), 2 * CERTAIN, "outs_passed_on: or would")
    rows.amount(beliefs.in_stock(hand.rank_partners), 5 * CERTAIN, "rank_partners: in the stock")
    rows.amount(beliefs.in_stock(hand.suit_partners), 4 * CERTAIN, "suit_partners: in the stock")
    rows.amount(count_cards(hand.outs & guarded), 3, "guarded_outs: outs near cards that we took")
    dear = count_points(hand.outs & beliefs.likely_in_stock, hand.ace_points)
    rows.amount(dear, 32, "out_points: of the likely outs, as dear cards are discarded sooner")


def _write_discard(
    rows: FeatureRows, table: Table, card: Cards, hand: Prospects, taker: OpponentBeliefs
) -> None:
    """Write how risky it is to discard `card` to `taker`, the next player. It is 0 for a draw."""
    ace, wanted = table.openings.ace, taker.expected(WANTS, card)
    rows.amount(wanted, CERTAIN // 4, "discard_wanted: the chance that the next player wants it")
    rows.amount(taker.expected(WINS_WITH, card), CERTAIN // 4, "discard_wins: or goes out with it")
    rows.amount(taker.expected(WINS_WITH, card), CERTAIN // 32, "discard_risk: the same, finer")
    rows.amount(count_points(card, hand.ace_points), 8, "discard_points: its points")
    rows.flag(card & table.openings.accepts() != 0, "discard_fits: it fits a meld on the table")
    rows.amount(count_cards(hand.outs & same_rank(card)), 1, "rank_bait: our outs of its rank")
    rows.amount(count_cards(hand.outs & neighbours(card, ace)), 1, "suit_bait: our outs beside it")
    blocked = taker.expected(HOLDS, cards_near(card, ace) & ~table.face_up)
    rows.amount(blocked, CERTAIN, "discard_partners: those that the next player holds")


def _write_later_discards(
    rows: FeatureRows, view: View, hand: Prospects, taker: OpponentBeliefs
) -> None:
    """Write how risky the deadwood that is kept will be to discard to `taker`, the next player."""
    stranded = hand.deadwood & ~hand.helped
    safest: i64 = CERTAIN if hand.deadwood else 0
    cards = stranded or hand.deadwood
    while cards:
        safest = min(safest, taker.chance(WANTS, lowest_card(cards)))
        cards ^= lowest_card(cards)
    own, ace = view.table.hands[view.seat_index], view.table.openings.ace
    rows.amount(taker.expected(WANTS, hand.deadwood), CERTAIN, "kept_wanted: deadwood it wants")
    rows.amount(taker.expected(WANTS, stranded), CERTAIN // 2, "stranded_wanted: stranded cards")
    rows.amount(taker.expected(WINS_WITH, hand.deadwood), CERTAIN // 4, "kept_wins: or wins with")
    rows.amount(safest, CERTAIN // 4, "safest: the risk of the safest next discard")
    refused = cards_near(own.discarded | own.passed, ace)
    rows.amount(count_cards(hand.outs & refused), 3, "hidden_outs: outs near cards that we refused")
    known_deadwood = count_cards(own.known & hand.deadwood)
    rows.amount(known_deadwood, 1, "known_deadwood: cards that we took and have not melded")


def _write_opponent(rows: FeatureRows, view: View, beliefs: Beliefs, index: i64) -> None:
    """Write what is known and believed about the opponent at this index of `beliefs.opponents`."""
    table, opponent = view.table, beliefs.opponents[index]
    hand, ace = table.hands[opponent.seat], table.openings.ace
    off_table = DECK & ~table.face_up
    fitting = table.openings.accepts() & off_table
    beyond = neighbours(fitting & ~table.openings.set_gaps, ace) & off_table
    write_public_hand(rows, table, hand)
    rows.amount(opponent.points, 48 * CERTAIN, "their_points: expected in the opponent's hand")
    rows.amount(opponent.deadwood_points, 24 * CERTAIN, "their_deadwood_points: in its deadwood")
    rows.amount(opponent.deadwood_cards, 4 * CERTAIN, "their_deadwood: its expected cards")
    rows.amount(
        beliefs.their_winning_outs[index], CERTAIN, "their_winning_outs: expected in the stock"
    )
    rows.amount(beliefs.their_outs[index], 4 * CERTAIN, "their_outs: expected in the stock")
    rows.amount(
        opponent.expected(SPARES, fitting), CERTAIN // 2, "their_layoffs: deadwood that fits"
    )
    rows.amount(opponent.expected(SPARES, beyond), CERTAIN // 2, "their_next_layoffs: or nearly")
    rows.amount(
        beliefs.in_stock(fitting & view.unseen()), 2 * CERTAIN, "stock_layoffs: to be drawn"
    )
    discards = count_cards(hand.discarded)
    shed = count_points(hand.discarded, table.openings.ace_points)
    rows.amount(shed * 8 // max(1, discards), 64, "their_mean_discard: in points, a sign of style")
