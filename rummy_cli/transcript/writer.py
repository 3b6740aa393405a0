"""A game in the written form of format 1."""

from rummy_cli.engine import cards
from rummy_cli.engine.cards import Cards
from rummy_cli.engine.game import Game
from rummy_cli.engine.moves import DISCARD, DRAW
from rummy_cli.engine.round import NOBODY, Outcome, Round
from rummy_cli.engine.rule_words import rules_text
from rummy_cli.transcript.players import write_player

FORMAT = 1


def game_text(game: Game) -> str:
    rounds = (round_text(played, number) for number, played in enumerate(game.rounds, 1))
    return header_text(game) + "".join(rounds)


def header_text(game: Game) -> str:
    lines = [f"format: rummy {FORMAT}"]
    lines += [f"player {seat}: {write_player(who)}" for seat, who in enumerate(game.players, 1)]
    lines.append(f"rules: {rules_text(game.rules)}")
    if game.seed is not None:
        lines.append(f"seed: {game.seed}")
    if game.date is not None:
        lines.append(f"date: {game.date}")
    return _text(lines) + notes_text(game.notes)


def notes_text(notes: dict[str, str]) -> str:
    return _text([f"x-{key}: {value}" for key, value in notes.items()])


def round_text(played: Round, number: int) -> str:
    deal = played.deal()
    lines = ["", f"round {number}", f"dealer: {deal.dealer + 1}"]
    for seat, hand in enumerate(deal.hands, 1):
        lines.append(f"hand {seat}: {_names(cards.each(hand))}")
    lines.append(f"upcard: {cards.name(deal.upcard)}")
    return _text(lines + _stock_line(deal.stock)) + moves_text(played)


def moves_text(played: Round, skip: int = 0) -> str:
    """The turns, reshuffles and result of a round, leaving out its first `skip` moves."""
    lines: list[str] = []
    reshuffles = iter(played.stocks[1:])
    stock_left = full_stock = played.table.start.stock_size
    mid_turn = False
    for index, (event, move) in enumerate(zip(played.table.events(), played.moves(), strict=True)):
        stock_left -= move.kind == DRAW
        stock: list[Cards] = []
        if move.kind == DISCARD and stock_left == 0:
            # Each turn draws one card and discards one, so stock and pile keep their joint size.
            stock, stock_left = next(reshuffles, []), full_stock
        if index >= skip:
            lines.append(f"{lines.pop()}; {move}" if mid_turn else f"{event.seat + 1}: {move}")
            lines += _stock_line(stock)
            mid_turn = move.kind != DISCARD
    if played.outcome is not None and lines:
        lines.append(f"result: {result_text(played.outcome)}")
    return _text(lines)


def result_text(outcome: Outcome) -> str:
    if outcome.winner == NOBODY:
        return f"nobody wins ({outcome.ending})"
    return f"{outcome.winner + 1} wins {outcome.points} ({outcome.ending})"


def _stock_line(stock: list[Cards]) -> list[str]:
    return [f"stock: {_names(stock)}"] if stock else []


def _names(singles: list[Cards]) -> str:
    return " ".join(map(cards.name, singles))


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
