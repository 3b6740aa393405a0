"""A saved game as text or JSON."""

from collections.abc import Iterator

from rummy_cli.engine.bitset import card_name, single_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import ALL_SEATS, Round
from rummy_cli.engine.scoring import seat_number
from rummy_cli.notation.house_rules import rules_text
from rummy_cli.sitting.announcements import game_result, restock_news
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.transcript.tags import resigned_seat
from rummy_cli.ui.drawing.narration import score_sheet, tell_turns
from rummy_cli.ui.drawing.plain_table import table_lines
from rummy_cli.ui.drawing.styled_text import (
    Line,
    card_words,
    flow,
    paragraphs,
    words,
)


def replay_json(file: str, game: GameState) -> dict[str, object]:
    """Return what `replay --json` prints for one game."""
    return {
        "file": file,
        "players": [{"name": name, "kind": kind.text} for name, kind in game.players],
        "rules": rules_text(game.rules),
        "rounds": [each.outcome.result()._asdict() for each in game.rounds if each.outcome],
        "totals": list(game.totals),
        "winner": seat_number(game.winner),
        "resigned": seat_number(resigned_seat(game)),
    }


def replay_story(
    file: str, game: GameState, width: int, plain: bool, own_seat: int | None = None
) -> Iterator[Line]:
    """Tell a whole game with every hand shown: each deal, its turns and its score sheet.

    With an `own_seat`, the last round is told only as that seat has seen it.
    """
    players = ", ".join(f"{player.name} ({player.kind})" for player in game.players)
    yield from paragraphs([file, players, f"Rules: {rules_text(game.rules)}"], width)
    for played in game.rounds:
        yield []
        yield from _round_story(
            game, played, width, own_seat if played is game.rounds[-1] else None
        )
        if played.outcome is not None:
            yield from score_sheet(game.names(), played, width, plain)
    yield []
    yield from paragraphs([game_result(game)], width, "bold")


def position_story(
    name: str, game: GameState, width: int, plain: bool, own_seat: int | None = None
) -> Iterator[Line]:
    """Tell a game's last round so far, and draw the table as the mover sees it, or `own_seat`."""
    played = game.rounds[-1]
    yield from paragraphs([name], width)
    yield from _round_story(game, played, width, own_seat)
    view = played.views[played.table.turn if own_seat is None else own_seat]
    scene = Scene(view, game.names(), sorted_hand(view.hand_bits, view.rules))
    yield from table_lines(scene, width, plain)


def _round_story(
    game: GameState, played: Round, width: int, own_seat: int | None
) -> Iterator[Line]:
    """Tell a round's deal and turns, with every hand shown, or only that of `own_seat`."""
    deal, names = played.deal(), game.names()
    upcard = card_name(deal.upcard) if deal.upcard else "unknown"
    title = f"Round {played.table.start.number}. Dealer: {names[deal.dealer]}. Upcard: {upcard}."
    yield from paragraphs([title], width, "bold")
    seats = [seat for seat in ALL_SEATS if own_seat in (None, seat)]
    for seat, hand in enumerate(deal.hands):
        cards = card_words(single_cards(hand)) or words("unknown")
        cards = cards if seat in seats else words("hidden, since this round is in play")
        yield from flow(words(f"{names[seat]}:") + cards, width, indent=2)
    events, told = played.events(seats), 0
    for restock in played.table.restocks:
        yield from tell_turns(names, events[told : restock.move_number], width)
        yield from paragraphs([restock_news(restock)], width, "note")
        told = restock.move_number
    yield from tell_turns(names, events[told:], width)
