"""The person's rating: which games count, and what their results add up to.

The method is Weng and Lin's Bayesian Bradley-Terry update, on the Elo scale of the levels. The
rating is never stored, but worked out from the results.
"""

import math
from typing import NamedTuple

from rummy_cli.bots.roster import LEVELS, USUAL_RATING, rating_of
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rules import Rules
from rummy_cli.storage.record import Entry, Terms
from rummy_cli.transcript.tags import FRESH, how_dealt

_FIRST_DEVIATION = 300.0
_DRIFT = 10.0  # How far a person's strength may move from one game to the next.
_BOT_DEVIATION = 50.0  # A bot's rating holds only roughly against any one style of play.
_OLD_RECORD_DEVIATION = 120.0  # The doubt that results with no terms leave, however many they are.
_LUCK = 400 / math.log(10) / math.sqrt(2)  # Each player's, in a game to 100. It sets Elo's scale.
_Z_95 = 1.96

_USUAL_TARGET = Rules().target
_USUAL_DEALS = 10  # So many deals tell two players apart about as well as a game to 100.
_FEWEST_DEALS = 3
_SMALLEST_HAND = 7


class Rating(NamedTuple):
    value: float
    deviation: float

    @property
    def interval(self) -> tuple[int, int]:
        """Of 95%."""
        margin = _Z_95 * self.deviation
        return round(self.value - margin), round(self.value + margin)

    @property
    def nearest_level(self) -> str:
        ratings = {name: level.rating for name, level in LEVELS.items() if level.rating}
        return min(ratings, key=lambda name: abs(ratings[name] - self.value))


NEWCOMER = Rating(USUAL_RATING, _FIRST_DEVIATION)


class RatedGame(NamedTuple):
    entry: Entry
    before: Rating
    after: Rating


def why_unrated(game: GameState) -> str | None:
    """The first reason why the game does not count, or None if it does."""
    rules = game.rules
    if len(game.players) != 2 or len(game.human_seats()) != 1:
        return "only a game between you and one bot counts"
    if _opponent_rating(game) is None:
        return "your opponent has no rating"
    if how_dealt(game) != FRESH:
        return "its deals were not fresh, as with --seed or --from"
    if "assisted" in game.tags:
        return "you had a hint, the tutor or a takeback"
    if not rules.rummy_bonus:
        return "the bots' ratings do not hold without the rummy bonus"
    if game.hand_size < _SMALLEST_HAND:
        return f"the bots' ratings do not hold for hands of under {_SMALLEST_HAND} cards"
    if rules.deals < _FEWEST_DEALS if rules.deals else rules.target < _USUAL_TARGET:
        return f"a game must be to {_USUAL_TARGET} or more, or of {_FEWEST_DEALS} deals or more"
    return None


def terms_of(game: GameState) -> Terms:
    rules = game.rules
    length = rules.deals / _USUAL_DEALS if rules.deals else rules.target / _USUAL_TARGET
    return Terms(None if why_unrated(game) else _opponent_rating(game), length)


def rated_games(entries: list[Entry]) -> list[RatedGame]:
    """The course of the rating, oldest first.

    A result with no terms may have been at any table and under any rules. Such results are taken
    for standard games against their level, and leave a wide range for later games to narrow.
    """
    games: list[RatedGame] = []
    for entry in entries:
        level = LEVELS.get(entry.result.level)
        if entry.terms is None and level and level.rating and not entry.result.assisted:
            games.append(_rated(games, entry, level.rating, length=1))
    if games:
        value, deviation = games[-1].after
        start = Rating(value, min(math.hypot(deviation, _OLD_RECORD_DEVIATION), _FIRST_DEVIATION))
        games[-1] = games[-1]._replace(after=start)
    for entry in entries:
        if entry.terms and entry.terms.opponent:
            games.append(_rated(games, entry, entry.terms.opponent, entry.terms.length))
    return games


def latest_rating(games: list[RatedGame]) -> Rating:
    return games[-1].after if games else NEWCOMER


def updated(rating: Rating, opponent: int, length: float, won: bool) -> Rating:
    """Luck counts for less in a longer game."""
    from openskill.models import BradleyTerryFull  # Most sittings need it only at a game's end.

    # A gamma below 1 would keep the range wide, to allow for an opponent who is rated too.
    model = BradleyTerryFull(beta=_LUCK / math.sqrt(length), tau=_DRIFT, gamma=lambda *_: 1.0)
    sides = [[model.rating(*rating)], [model.rating(opponent, _BOT_DEVIATION)]]
    (person,), _ = model.rate(sides, ranks=[1, 2] if won else [2, 1])
    return Rating(person.mu, min(person.sigma, _FIRST_DEVIATION))


def _rated(earlier: list[RatedGame], entry: Entry, opponent: int, length: float) -> RatedGame:
    before = latest_rating(earlier)
    return RatedGame(entry, before, updated(before, opponent, length, entry.result.won))


def _opponent_rating(game: GameState) -> int | None:
    return rating_of(game.players[1 - game.human_seats()[0]].kind)
