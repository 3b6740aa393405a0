"""Turns, score sheets and the end of the game, in words."""

from itertools import groupby

from rummy_cli.engine import cards
from rummy_cli.engine.errors import counted
from rummy_cli.engine.game import Game
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.round import NOBODY, Round
from rummy_cli.ui.text import (
    Line,
    Span,
    card_words,
    cells,
    flow,
    padded,
    paragraphs,
    shortened,
    words,
    words_with_cards,
)

ALL_SEATS = range(6)
_VERBS = {"layoff": "lay off"}


def tell_turns(
    game: Game, played: Round, start: int, width: int, open_seats: range | tuple[int, ...] = ()
) -> list[Line]:
    """A line or two a turn, from move `start` on. Only `open_seats` show what they drew."""
    seats = [event.seat for event in played.table.events()]
    told = list(zip(seats, played.moves(), strict=True))[start:]
    lines = []
    for seat, turn in groupby(told, key=lambda pair: pair[0]):
        name = game.players[seat].name
        phrases = [_phrase(name, move, seat in open_seats) for _, move in turn]
        sentence = words(name, "bold") + words_with_cards(", ".join(phrases) + ".")
        lines += flow(sentence, width, indent=2)
    return lines


def start_of_recent_turns(played: Round) -> int:
    """The first move since the mover's previous turn."""
    events, table = played.table.events(), played.table
    index = len(events)
    while index and events[index - 1].seat == table.turn:
        index -= 1
    while index and events[index - 1].seat != table.turn:
        index -= 1
    return index


def score_sheet(game: Game, played: Round, number: int, width: int) -> list[Line]:
    outcome = played.outcome
    assert outcome is not None
    name_width = max(cells(shortened(player.name, 12)) for player in game.players)
    lines = paragraphs([f"Round {number}: {_headline(game, played)}"], width, "bold")
    lines += paragraphs([f"  {'':{name_width}} Held   Won Total  Cards left"], width, "faint")
    for seat, (held, total) in enumerate(zip(played.hand_points(), played.totals(), strict=True)):
        name = padded([Span(shortened(game.players[seat].name, 12))], name_width)
        won = f"+{outcome.points}" if seat == outcome.winner else ""
        row = [Span("  "), *name, Span(f" {held:>4} {won:>5} {total:>5} ")]
        lines += flow([row, *card_words(cards.each(played.hands[seat]))], width, indent=4)
    return lines


def standings(game: Game) -> str:
    pairs = zip(game.players, game.totals, strict=True)
    return ", ".join(f"{player.name}: {total}" for player, total in pairs)


def game_result(game: Game) -> str:
    if game.winner is None:
        return f"The game is unfinished. {standings(game)}."
    rounds = counted(len(game.rounds), "round")
    return (
        f"{_does(game.players[game.winner].name, 'win')} the game in {rounds}. {standings(game)}."
    )


def _headline(game: Game, played: Round) -> str:
    outcome = played.outcome
    assert outcome is not None
    stopped = {"block": "the stock ran out (block)", "stalemate": "nobody can finish (stalemate)"}
    if outcome.winner == NOBODY:
        return f"{stopped[outcome.ending]}. The lowest hands tie, so nobody scores."
    name = game.players[outcome.winner].name
    if outcome.ending in stopped:
        return f"{stopped[outcome.ending]}. {_does(name, 'win')} {outcome.points} as lowest hand."
    if outcome.ending == "rummy":
        doubled = f"{outcome.points // 2} doubled by the bonus is {outcome.points}"
        return f"{_does(name, 'go')} rummy! {doubled}."
    return f"{_does(name, 'go')} out for {outcome.points}."


def _phrase(name: str, move: Move, shows_draw: bool) -> str:
    verb = _conjugated(name, _VERBS.get(move.verb, move.verb))
    if move.kind == DRAW and not shows_draw:
        return verb
    return verb + str(move).removeprefix(move.verb)


def _does(name: str, verb: str) -> str:
    return f"{name} {_conjugated(name, verb)}"


def _conjugated(name: str, verb: str) -> str:
    if name == "You":
        return verb
    head, space, rest = verb.partition(" ")
    return f"{head}{'es' if head == 'go' else 's'}{space}{rest}"
