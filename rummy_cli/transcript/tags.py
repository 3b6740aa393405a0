"""The `x-` lines that let a resumed game go on as it would have."""

from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Deal
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.deal_lines import DEAL_KEYS, DealLines
from rummy_cli.transcript.reader import split_key
from rummy_cli.transcript.writer import deal_lines

FRESH, CHOSEN = "fresh", "chosen"


def tag_how_dealt(game: GameState, how: str) -> None:
    """Deals are FRESH if they came from a seed that nobody chose."""
    game.tags["dealt"] = how


def how_dealt(game: GameState) -> str:
    """Anybody may have seen the deals of a file that does not say."""
    return game.tags.get("dealt", CHOSEN)


def tag_own_rivals(game: GameState, seats: list[int]) -> None:
    """Mark the rivals that took the person's rating, and so follow it into the next game."""
    if seats:
        game.tags["own-rival"] = " ".join(str(seat + 1) for seat in seats)


def is_own_rival(game: GameState, seat: int) -> bool:
    return str(seat + 1) in game.tags.get("own-rival", "").split()


def tag_later_deals(game: GameState, deals: list[Deal]) -> None:
    """Keep the recorded deals that the game has not come to yet. `deals` counts from round 1."""
    for number, deal in enumerate(deals[len(game.rounds) :], len(game.rounds) + 1):
        game.tags[f"deal-{number}"] = "; ".join(deal_lines(deal))


def tagged_deals(game: GameState) -> list[Deal]:
    """The deals so far, then those that `tag_later_deals` kept."""
    deals = [played.deal() for played in game.rounds]
    while tag := game.tags.get(key := f"deal-{len(deals) + 1}"):
        try:
            deals.append(_read_deal(tag, game))
        except RummyError as error:
            raise RummyError(f"the line x-{key} is no deal ({error}): mend or delete it") from None
    return deals


def tag_played_on(game: GameState) -> None:
    """Mark where a game was taken over from another, in rounds and in moves of the last."""
    game.tags["played-on"] = f"{len(game.rounds)} {len(game.rounds[-1].table.moves)}"


def played_on_from(game: GameState) -> tuple[int, int] | None:
    match game.tags.get("played-on", "").split():
        case [rounds, moves] if (rounds + moves).isdecimal() and len(rounds + moves) < 12:
            return int(rounds), int(moves)
    return None


def drop_resuming_tags(game: GameState) -> None:
    game.tags = {
        key: tag for key, tag in game.tags.items() if not key.startswith(("deal-", "order-"))
    }


def _read_deal(tag: str, game: GameState) -> Deal:
    lines = DealLines(game, usual_dealer=0)
    for line in tag.split(";"):
        place, _, value = line.partition(":")
        key, seat = split_key(place.strip())
        if key not in DEAL_KEYS:
            raise RummyError(f"`{key}` is no part of a deal")
        lines.add(key, seat, value.strip())
    return lines.deal()
