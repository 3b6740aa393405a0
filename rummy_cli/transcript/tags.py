"""A game's tags: the `x-` lines of its transcript, which keep what the cards do not tell.

They say how the game counts for the person, and let a resumed game go on as it would have.
"""

from datetime import date

from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Deal
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.deal_lines import DEAL_KEYS, DealLines
from rummy_cli.transcript.reader import split_key
from rummy_cli.transcript.writer import deal_lines

FRESH, CHOSEN = "fresh", "chosen"  # Whether the deals came from a seed that nobody chose.
RATED, CASUAL = "rated", "casual"  # Whether the person sat down to play for their rating.
UNDECIDED = "undecided"  # In place of either, while the settings cannot be read.
_LATE = "late"  # The value of a tag for what came after a rated game's first round.


def tag_how_dealt(game: GameState, how: str) -> None:
    """Tag the game's deals as FRESH (nobody chose the seed or the deals) or as CHOSEN."""
    game.tags["dealt"] = how


def how_dealt(game: GameState) -> str:
    """Return FRESH if nobody chose the game's seed or deals, and otherwise CHOSEN.

    A file that does not say is CHOSEN, since anybody may have seen its cards.
    """
    return game.tags.get("dealt", CHOSEN)


def tag_mode(game: GameState, mode: str) -> None:
    """Tag the game as RATED, CASUAL or UNDECIDED."""
    game.tags["mode"] = mode


def mode_of(game: GameState) -> str | None:
    """Return whether the game is tagged RATED, CASUAL or UNDECIDED, or None if it has no such tag.

    A game has none if it could not be rated, or if an earlier release began it.
    """
    return game.tags.get("mode")


def tag_assisted(game: GameState, is_late: bool) -> None:
    """Tag the game as one in which the person had a hint, the tutor or a take-back.

    `is_late` says that the first such help came after a rated game's first round.
    """
    game.tags["assisted"] = _LATE if is_late else "yes"


def is_assisted(game: GameState) -> bool:
    """Whether the person has had a hint, the tutor or a take-back in this game."""
    return "assisted" in game.tags


def had_late_help(game: GameState) -> bool:
    """Whether the game was rated, with its first round scored, when the person first had help."""
    return game.tags.get("assisted") == _LATE


def tag_resigned(game: GameState, seat: int) -> None:
    """Tag the game as resigned by this seat, counted from 0."""
    game.tags["resigned"] = str(seat + 1)


def resigned_seat(game: GameState) -> int | None:
    """Return the seat that resigned the game, if one did."""
    seats = {str(seat + 1): seat for seat in range(len(game.players))}
    return seats.get(game.tags.get("resigned", ""))


def is_finished(game: GameState) -> bool:
    """Whether the game is over, because somebody has won it or has resigned."""
    return game.winner is not None or resigned_seat(game) is not None


def tag_scripted(game: GameState, was_committed: bool) -> None:
    """Tag a person's game that a script has finished, and whether they were committed to it."""
    game.tags["scripted"] = _LATE if was_committed else "yes"


def is_scripted(game: GameState) -> bool:
    """Whether a script finished the game that a person began."""
    return "scripted" in game.tags


def was_scripted_late(game: GameState) -> bool:
    """Whether a script finished the game after the person was committed to it as a rated one."""
    return game.tags.get("scripted") == _LATE


def tag_daily(game: GameState, day: date) -> None:
    """Tag the game as the one that `rummy daily` deals on that day."""
    game.tags["daily"] = day.isoformat()


def daily_date(game: GameState) -> date | None:
    """Return the day whose daily deals the game has, or None for any other game."""
    try:
        return date.fromisoformat(game.tags.get("daily", ""))
    except ValueError:
        return None


def is_daily(game: GameState) -> bool:
    """Whether the game is a day's five deals, which its `x-daily` line marks."""
    return "daily" in game.tags


def tag_own_rivals(game: GameState, seats: list[int]) -> None:
    """Tag the seats, from 0, whose `rival` bot was set to the person's own rating.

    Such a rival follows that rating into the next game, unlike one that was given a number.
    """
    if seats:
        game.tags["own-rival"] = " ".join(str(seat + 1) for seat in seats)


def is_own_rival(game: GameState, seat: int) -> bool:
    """Whether the seat's `rival` bot was set to the person's own rating, and not to a number."""
    return str(seat + 1) in game.tags.get("own-rival", "").split()


def tag_later_deals(game: GameState, deals: list[Deal]) -> None:
    """Store in tags the deals of rounds still to come, so that a resumed game gets them.

    `deals` has every recorded deal, from round 1 on.
    """
    for number, deal in enumerate(deals[len(game.rounds) :], len(game.rounds) + 1):
        game.tags[f"deal-{number}"] = "; ".join(deal_lines(deal))


def tagged_deals(game: GameState) -> list[Deal]:
    """Return the game's deals so far, and then those that `tag_later_deals` kept."""
    deals = [played.deal() for played in game.rounds]
    while tag := game.tags.get(key := f"deal-{len(deals) + 1}"):
        try:
            deals.append(_read_deal(tag, game))
        except RummyError as error:
            raise RummyError(f"the line x-{key} is no deal ({error}): mend or delete it") from None
    return deals


def tag_played_on(game: GameState) -> None:
    """Tag the present position as where a person began to play on from a replayed game."""
    game.tags["played-on"] = f"{len(game.rounds)} {len(game.rounds[-1].table.moves)}"


def played_on_from(game: GameState) -> tuple[int, int] | None:
    """Return where a person began to play on from a replayed game, or None for other games.

    The place is the round's number, from 1, and how many of its moves had been made.
    """
    match game.tags.get("played-on", "").split():
        case [rounds, moves] if (rounds + moves).isdecimal() and len(rounds + moves) < 12:
            return int(rounds), int(moves)
    return None


def drop_resuming_tags(game: GameState) -> None:
    """Remove the tags that only an unfinished game needs: later deals, and how hands are sorted."""
    game.tags = {
        key: tag for key, tag in game.tags.items() if not key.startswith(("deal-", "order-"))
    }


def _read_deal(tag: str, game: GameState) -> Deal:
    """Return the deal in a tag that `tag_later_deals` wrote."""
    lines = DealLines(game, usual_dealer=0)
    for line in tag.split(";"):
        place, _, value = line.partition(":")
        key, seat = split_key(place.strip())
        if key not in DEAL_KEYS:
            raise RummyError(f"`{key}` is no part of a deal")
        lines.add(key, seat, value.strip())
    return lines.deal()
