"""The `x-` lines that let a resumed game go on as it would have."""

from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Deal
from rummy_cli.transcript.deal_lines import DEAL_KEYS, DealLines
from rummy_cli.transcript.reader import split_key
from rummy_cli.transcript.writer import deal_lines


def note_later_deals(game: GameState, deals: list[Deal]) -> None:
    """Keep the recorded deals that the game has not come to yet. `deals` counts from round 1."""
    for number, deal in enumerate(deals[len(game.rounds) :], len(game.rounds) + 1):
        game.notes[f"deal-{number}"] = "; ".join(deal_lines(deal))


def noted_deals(game: GameState) -> list[Deal]:
    """The deals so far, then those that `note_later_deals` kept."""
    deals = [played.deal() for played in game.rounds]
    while note := game.notes.get(key := f"deal-{len(deals) + 1}"):
        try:
            deals.append(_read_deal(note, game))
        except RummyError as error:
            raise RummyError(f"the line x-{key} is no deal ({error}): mend or delete it") from None
    return deals


def note_played_on(game: GameState) -> None:
    """Mark where a game was taken over from another, in rounds and in moves of the last."""
    game.notes["played-on"] = f"{len(game.rounds)} {len(game.rounds[-1].table.moves)}"


def played_on_from(game: GameState) -> tuple[int, int] | None:
    match game.notes.get("played-on", "").split():
        case [rounds, moves] if (rounds + moves).isdecimal() and len(rounds + moves) < 12:
            return int(rounds), int(moves)
    return None


def forget_resuming_notes(game: GameState) -> None:
    game.notes = {
        key: note for key, note in game.notes.items() if not key.startswith(("deal-", "order-"))
    }


def _read_deal(note: str, game: GameState) -> Deal:
    lines = DealLines(game, usual_dealer=0)
    for line in note.split(";"):
        place, _, value = line.partition(":")
        key, seat = split_key(place.strip())
        if key not in DEAL_KEYS:
            raise RummyError(f"`{key}` is no part of a deal")
        lines.add(key, seat, value.strip())
    return lines.deal()
