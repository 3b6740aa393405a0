"""Writes a game as a transcript."""

from rummy_cli.engine.bitset import CardOrder, Cards, card_name, from_order, single_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DISCARD
from rummy_cli.engine.round import ALL_SEATS, Deal, Round
from rummy_cli.engine.scoring import Outcome
from rummy_cli.transcript.header import header_text


def game_text(game: GameState) -> str:
    """Write a whole game: its header, its tags and every round."""
    return header_text(game) + tags_text(game.tags) + "".join(map(round_text, game.rounds))


def tags_text(tags: dict[str, str]) -> str:
    """Write each tag as a line `x-key: value`."""
    return _joined_lines([f"x-{key}: {value}" for key, value in tags.items()])


def round_text(played: Round) -> str:
    """Write one round after a blank line: its number, its deal, its moves and any result."""
    opening = ["", f"round {played.table.start.number}"]
    return _joined_lines(opening + deal_lines(played.deal())) + moves_text(played)


def deal_lines(deal: Deal) -> list[str]:
    """List the lines of a deal: the dealer, each hand, the upcard and the stock."""
    lines = [f"dealer: {deal.dealer + 1}"]
    if not deal.upcard:  # Nobody noted the cards.
        return lines
    for seat, hand in enumerate(deal.hands, 1):
        lines.append(f"hand {seat}: {_cards_text(single_cards(hand)) or '?'}")
    return [*lines, f"upcard: {card_name(deal.upcard)}", *_stock_line(deal.stock)]


def moves_text(played: Round, skip: int = 0) -> str:
    """Write what follows a round's deal: its turns, any `end:` and `left N:` lines, and the result.

    `skip` is how many to leave out at the start, counting the moves and then those lines.
    """
    hands_skipped = max(0, skip - len(played.table.moves))
    lines = _turn_lines(played, skip) + _left_lines(played)[hands_skipped:]
    if played.outcome is not None and lines:
        lines.append(f"result: {result_text(played.outcome)}")
    return _joined_lines(lines)


def _turn_lines(played: Round, skip: int) -> list[str]:
    """List a line for each turn and each reshuffled stock, leaving out the first `skip` moves."""
    lines: list[str] = []
    new_stocks = zip(played.table.restocks, played.stock.orders[1:], strict=True)
    shuffled_after = {each.move_number: order for each, order in new_stocks if each.shuffled}
    mid_turn = False
    events = played.events(open_seats=ALL_SEATS)
    for number, (seat, move) in enumerate(events[skip:], skip + 1):
        if mid_turn:
            lines[-1] += f"; {move}"
        else:
            lines.append(f"{seat + 1}: {move}")
        if number in shuffled_after and not played.has_unknown_hand:
            lines += _stock_line(shuffled_after[number])
        mid_turn = move.kind != DISCARD
    return lines


def _left_lines(played: Round) -> list[str]:
    """List a line `left N:` for each unknown hand that was revealed, with its cards or points.

    A round that was declared over has its `end:` line before them.
    """
    winner, is_rummy = played.declared or (0, False)
    end = [f"end: {winner + 1}{' rummy' * is_rummy}"] if played.declared else []
    return end + [
        f"left {seat + 1}: {_cards_text(single_cards(played.cards_left(seat))) or points}"
        for seat, points in (played.points_left or {}).items()
    ]


def result_text(outcome: Outcome) -> str:
    """Write how a round ended, as in `1 wins 64 (out)`."""
    if outcome.winner is None:
        return f"nobody wins ({outcome.ending})"
    return f"{outcome.winner + 1} wins {outcome.points} ({outcome.ending})"


def _stock_line(stock: CardOrder) -> list[str]:
    """Return a list of the one line `stock:` for this order, or no line if it is empty."""
    return [f"stock: {_cards_text(from_order(stock))}"] if stock else []


def _cards_text(singles: list[Cards]) -> str:
    """Write single cards in the order given, with spaces between."""
    return " ".join(map(card_name, singles))


def _joined_lines(lines: list[str]) -> str:
    """Join lines into a text, ending each one."""
    return "".join(f"{line}\n" for line in lines)
