"""The person's rating: which games count, and what their results add up to.

The rating is never stored. It is worked out from the record's results each time.
"""

from typing import NamedTuple

from rummy_cli.bots.roster import LEVELS, rating_of
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rules import Rules
from rummy_cli.storage.record import Entry, Terms
from rummy_cli.storage.strength import NEWCOMER, PlayerRating
from rummy_cli.transcript import tags

_OLD_RECORD_DEVIATION = 120.0  # The least deviation, in Elo, after results from before schema 3.

_USUAL_TARGET = Rules().target
_USUAL_DEALS = 10  # So many deals tell two players apart about as well as a game to 100.
_FEWEST_DEALS = 3
_SMALLEST_HAND = 7


class RatedGame(NamedTuple):
    """A result that counts for the rating, with the rating before it and after it."""

    entry: Entry
    before: PlayerRating
    after: PlayerRating


def why_unrated(game: GameState) -> str | None:
    """Return the first reason why the game does not count for the rating, or None if it does.

    A game with help after its first round counts until the person has won it.
    """
    rules = game.rules
    if tags.daily_date(game):
        return "the daily deals are the same for everybody"
    if tags.mode_of(game) == tags.CASUAL:
        return "it is a casual game"
    if tags.mode_of(game) == tags.UNDECIDED:
        return "your settings could not be read"
    if len(game.players) != 2 or len(game.human_seats()) != 1:
        return "only a game between you and one bot counts"
    if _opponent_rating(game) is None:
        return "your opponent has no rating"
    if tags.how_dealt(game) != tags.FRESH:
        return "its deals were not fresh, as with --seed or --from"
    if tags.is_assisted(game) and (not tags.had_late_help(game) or has_person_won(game)):
        return "you had a hint, the tutor or a takeback"
    if not rules.rummy_bonus:
        return "the bots' ratings do not hold without the rummy bonus"
    if game.hand_size < _SMALLEST_HAND:
        return f"the bots' ratings do not hold for hands of under {_SMALLEST_HAND} cards"
    is_too_short = rules.deals < _FEWEST_DEALS if rules.deals else rules.target < _USUAL_TARGET
    if is_too_short:
        return f"a game must be to {_USUAL_TARGET} or more, or of {_FEWEST_DEALS} deals or more"
    return None


def has_person_won(game: GameState) -> bool:
    """Whether the game's first human seat has won it, without having resigned."""
    seat = game.human_seats()[0]
    return game.winner == seat and tags.resigned_seat(game) != seat


def terms_of(game: GameState) -> Terms:
    """Return what the rating needs of a game: its opponent's rating, and its length."""
    rules = game.rules
    length = rules.deals / _USUAL_DEALS if rules.deals else rules.target / _USUAL_TARGET
    return Terms(None if why_unrated(game) else _opponent_rating(game), length)


def rated_games(entries: list[Entry]) -> list[RatedGame]:
    """List the results that are rated, oldest first, each with what it did to the rating.

    A result from before schema 3 has no `Terms`, and may have been at any table and under any
    rules. It is taken for a standard game against its level, and leaves the rating's range wide.
    """
    games: list[RatedGame] = []
    posterior = NEWCOMER
    for entry in entries:
        level = LEVELS.get(entry.result.level)
        if entry.terms is None and level and level.rating and not entry.result.assisted:
            before, posterior = posterior, posterior.after_game(level.rating, 1, entry.result.won)
            games.append(RatedGame(entry, before.rating, posterior.rating))
    if games:
        posterior = posterior.widened(_OLD_RECORD_DEVIATION)
        games[-1] = games[-1]._replace(after=posterior.rating)
    for entry in entries:
        if entry.terms and (opponent := entry.terms.opponent):
            before = posterior
            posterior = before.after_game(opponent, entry.terms.length, entry.result.won)
            games.append(RatedGame(entry, before.rating, posterior.rating))
    return games


def latest_rating(games: list[RatedGame]) -> PlayerRating:
    """Return the rating after the last of these games, or a newcomer's if there are none."""
    return games[-1].after if games else NEWCOMER.rating


def _opponent_rating(game: GameState) -> int | None:
    """Return the rating of the bot in a game between one person and one bot, if it has a rating."""
    return rating_of(game.players[1 - game.human_seats()[0]].kind)
