"""A game: its players, and the rounds played until somebody has won."""

from typing import Final

from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.moves import Move
from rummy_cli.engine.players import HUMAN, Player
from rummy_cli.engine.round import Deal, Round, dealt_round
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.engine.scoring import game_winner, next_dealer
from rummy_cli.support.errors import IllegalMoveError, SetupError


class GameState:
    """A game judges and records moves. `GameLoop` supplies the moves, deals and shuffles."""

    def __init__(
        self,
        players: list[Player],
        rules: Rules,
        seed: int | None = None,
        date: str | None = None,
        tags: dict[str, str] | None = None,
        rounds: list[Round] | None = None,
    ) -> None:
        self.hand_size: Final = hand_size(rules, len(players))
        self.players: Final = players
        self.rules: Final = rules
        self.seed = seed
        self.date = date
        self.tags = tags or {}  # A transcript's `x-` lines, without the prefix.
        self.rounds = rounds or []
        self.totals: tuple[int, ...] = (0,) * len(players)
        self.winner: int | None = None
        if rounds:
            self._settle(rounds[-1])

    def copy(self) -> "GameState":
        # A finished round never changes, so the two games can share it.
        rounds = [each.copy() if each.outcome is None else each for each in self.rounds]
        return GameState(self.players, self.rules, self.seed, self.date, dict(self.tags), rounds)

    def __reduce__(self) -> tuple[object, ...]:
        return GameState, (self.players, self.rules, self.seed, self.date, self.tags, self.rounds)

    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def human_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.kind == HUMAN]

    def needs_deal(self) -> bool:
        return self.winner is None and (not self.rounds or self.rounds[-1].outcome is not None)

    def next_round_number(self) -> int:
        return self.rounds[-1].table.start.number + 1 if self.rounds else 1

    def next_dealer(self) -> int:
        if not self.rounds:
            return len(self.players) - 1
        last = self.rounds[-1]
        assert last.outcome is not None
        return next_dealer(self.rules, last.table.start.dealer, last.outcome)

    def start_round(self, deal: Deal) -> None:
        if not self.needs_deal():
            raise SetupError("the game is over" if self.winner is not None else "a round is on")
        self.rounds.append(dealt_round(self.rules, self.totals, self.next_round_number(), deal))

    def add_round(self, played: Round) -> None:
        """Go on from a round that was dealt elsewhere."""
        self.rounds.append(played)
        self._settle(played)

    def play(self, move: Move) -> None:
        if self.winner is not None:
            raise IllegalMoveError("the game is over")
        current = self.rounds[-1]
        current.play(move)
        if current.outcome is not None:
            self._settle(current)

    def reveal(self, seat: int, cards: Cards, points: int) -> None:
        """See `Round.reveal`."""
        self.rounds[-1].reveal(seat, cards, points)
        self._settle(self.rounds[-1])

    def known_seats(self) -> list[int]:
        """The seats whose hand was seen in some round."""
        seats = range(len(self.players))
        return [s for s in seats if any(s not in each.unknown_seats() for each in self.rounds)]

    def has_unknown_hands(self) -> bool:
        return any(played.is_noted for played in self.rounds)

    def cut(self, round_index: int, move_count: int) -> None:
        """Take back everything after the first `move_count` moves of one round."""
        earlier = self.rounds[round_index].rewound(move_count)
        del self.rounds[round_index:]
        self.add_round(earlier)

    def _settle(self, last: Round) -> None:
        self.totals = last.totals()
        self.winner = None
        if last.outcome is not None:
            self.winner = game_winner(self.rules, self.totals, last.table.start.number)
