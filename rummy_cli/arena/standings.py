"""A tournament's matches, added up by player."""

from rummy_cli.arena.ratings import ratings
from rummy_cli.arena.results import MatchResult, PlayerResult
from rummy_cli.engine.players import Kind


class Standings:
    """Players are known by their places in `seats`."""

    def __init__(
        self, seats: list[Kind], seed: int, results: dict[tuple[int, int], MatchResult]
    ) -> None:
        self.seats, self.seed, self.results = seats, seed, results
        self.ratings = ratings({pair: each.players[0].histogram for pair, each in results.items()})
        # One player's side of each match that has begun, by that player and the other.
        self.duels: dict[tuple[int, int], PlayerResult] = {}
        for (first, second), result in results.items():
            if result.games:
                self.duels[first, second], self.duels[second, first] = result.players

    def ranking(self) -> list[int]:
        """Those who have not played come last."""
        rated = sorted(self.ratings, key=lambda player: -self.ratings[player].elo)
        return rated + [player for player in range(len(self.seats)) if player not in self.ratings]

    def duels_of(self, player: int) -> list[PlayerResult]:
        return [duel for (one, _), duel in self.duels.items() if one == player]
