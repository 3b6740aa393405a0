"""A game in the written form."""

from rummy_cli.engine.bitset import CardOrder, Cards, card_name, from_order, single_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DISCARD
from rummy_cli.engine.round import ALL_SEATS, Deal, Round
from rummy_cli.engine.scoring import Outcome
from rummy_cli.transcript.header import header_text


def game_text(game: GameState) -> str:
    return header_text(game) + tags_text(game.tags) + "".join(map(round_text, game.rounds))


def tags_text(tags: dict[str, str]) -> str:
    return _text([f"x-{key}: {value}" for key, value in tags.items()])


def round_text(played: Round) -> str:
    opening = ["", f"round {played.table.start.number}"]
    return _text(opening + deal_lines(played.deal())) + moves_text(played)


def deal_lines(deal: Deal) -> list[str]:
    lines = [f"dealer: {deal.dealer + 1}"]
    for seat, hand in enumerate(deal.hands, 1):
        lines.append(f"hand {seat}: {_names(single_cards(hand)) or '?'}")
    return [*lines, f"upcard: {card_name(deal.upcard)}", *_stock_line(deal.stock)]


def moves_text(played: Round, skip: int = 0) -> str:
    """A round after its deal: its moves and then the hands left, without the first `skip`."""
    lines: list[str] = []
    new_stocks = zip(played.table.restocks, played.stock.orders[1:], strict=True)
    shuffled_after = {each.move_number: order for each, order in new_stocks if each.shuffled}
    mid_turn = False
    events = played.events(open_seats=ALL_SEATS)
    for number, (seat, move) in enumerate(events[skip:], skip + 1):
        lines.append(f"{lines.pop()}; {move}" if mid_turn else f"{seat + 1}: {move}")
        if number in shuffled_after and not played.is_noted:
            lines += _stock_line(shuffled_after[number])
        mid_turn = move.kind != DISCARD
    for seat, points in list((played.points_left or {}).items())[max(0, skip - len(events)) :]:
        lines.append(f"left {seat + 1}: {_names(single_cards(played.cards_left(seat))) or points}")
    if played.outcome is not None and lines:
        lines.append(f"result: {result_text(played.outcome)}")
    return _text(lines)


def result_text(outcome: Outcome) -> str:
    if outcome.winner is None:
        return f"nobody wins ({outcome.ending})"
    return f"{outcome.winner + 1} wins {outcome.points} ({outcome.ending})"


def _stock_line(stock: CardOrder) -> list[str]:
    return [f"stock: {_names(from_order(stock))}"] if stock else []


def _names(singles: list[Cards]) -> str:
    return " ".join(map(card_name, singles))


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
