"""A game: rounds played until a total reaches the target."""

from typing import Final, NamedTuple

from rummy_cli.engine.errors import IllegalMoveError, SetupError
from rummy_cli.engine.moves import Move
from rummy_cli.engine.round import Deal, Round
from rummy_cli.engine.rules import Rules, check_player_count

HUMAN: Final = "human"


class Player(NamedTuple):
    name: str
    kind: str  # "human", a level, or the name of a custom bot. Only ever text.


class Game:
    def __init__(self, players: list[Player], rules: Rules, seed: int | None = None) -> None:
        check_player_count(len(players))
        self.players: Final = players
        self.rules: Final = rules
        self.seed = seed
        self.date: str | None = None
        self.notes: Final[dict[str, str]] = {}  # A transcript's `x-` lines, without the prefix.
        self.rounds: Final[list[Round]] = []
        self.totals: tuple[int, ...] = (0,) * len(players)
        self.winner: int | None = None

    def human_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.kind == HUMAN]

    def needs_deal(self) -> bool:
        return self.winner is None and (not self.rounds or self.rounds[-1].outcome is not None)

    def next_dealer(self) -> int:
        if not self.rounds:
            return len(self.players) - 1
        last = self.rounds[-1].table
        return last.next_seat(last.start.dealer)

    def start_round(self, deal: Deal) -> None:
        if not self.needs_deal():
            raise SetupError("the game is over" if self.winner is not None else "a round is on")
        self.rounds.append(Round(self.rules, self.totals, deal))

    def play(self, move: Move) -> None:
        if self.winner is not None:
            raise IllegalMoveError("the game is over")
        current = self.rounds[-1]
        current.play(move)
        self._settle(current)

    def cut(self, round_index: int, move_count: int) -> None:
        """Take back everything after the first `move_count` moves of one round."""
        earlier = self.rounds[round_index].rewound(move_count)
        self.rounds[round_index:] = [earlier]
        self.totals = earlier.table.start.totals
        self.winner = None
        self._settle(earlier)

    def _settle(self, played: Round) -> None:
        if played.outcome is not None:
            self.totals = played.totals()
            if max(self.totals) >= self.rules.target:
                self.winner = played.outcome.winner
