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
    """The state of one game: its players and rules, its rounds so far, and the totals.

    It checks and records the moves and deals that it is given. `GameLoop` or a transcript supplies
    them.
    """

    def __init__(
        self,
        players: list[Player],
        rules: Rules,
        seed: int | None = None,
        date: str | None = None,
        tags: dict[str, str] | None = None,
        rounds: list[Round] | None = None,
    ) -> None:
        self.hand_size: Final = hand_size(rules, len(players))  # The cards dealt to each seat.
        self.players: Final = players
        self.rules: Final = rules
        self.seed = seed  # The seed that the deals came from, if it is known.
        self.date = date  # When it was played, as the transcript's `date:` line has it.
        self.tags = tags or {}  # A transcript's `x-` lines, without the prefix.
        self.rounds = rounds or []  # Oldest first. Only the last can be unfinished.
        self.totals: tuple[int, ...] = (0,) * len(players)  # Each seat's score in the game.
        self.winner: int | None = None  # The seat that has won the game, once it is over.
        if rounds:
            self._update_totals(rounds[-1])

    def copy(self) -> "GameState":
        """Return a game that can be played on without changing this one."""
        # A finished round never changes, so the two games can share it.
        rounds = [each.copy() if each.outcome is None else each for each in self.rounds]
        return GameState(self.players, self.rules, self.seed, self.date, dict(self.tags), rounds)

    def __reduce__(self) -> tuple[object, ...]:
        return GameState, (self.players, self.rules, self.seed, self.date, self.tags, self.rounds)

    def names(self) -> list[str]:
        """List the players' names, by seat."""
        return [player.name for player in self.players]

    def human_seats(self) -> list[int]:
        """List the seats that people play."""
        return [seat for seat, player in enumerate(self.players) if player.kind == HUMAN]

    def needs_deal(self) -> bool:
        """Return whether the game goes on but has no round in play."""
        return self.winner is None and (not self.rounds or self.rounds[-1].outcome is not None)

    def next_round_number(self) -> int:
        """Return the number of the round to be dealt next, counting from 1."""
        return self.rounds[-1].table.start.number + 1 if self.rounds else 1

    def next_dealer(self) -> int:
        """Return the seat that deals the next round. The last seat deals the first."""
        if not self.rounds:
            return len(self.players) - 1
        last = self.rounds[-1]
        assert last.outcome is not None
        return next_dealer(self.rules, last.table.start.dealer, last.outcome)

    def start_round(self, deal: Deal) -> None:
        """Begin the next round with these cards. Refuse if one is in play or the game is over."""
        if not self.needs_deal():
            raise SetupError("the game is over" if self.winner is not None else "a round is on")
        self.rounds.append(dealt_round(self.rules, self.totals, self.next_round_number(), deal))

    def add_round(self, played: Round) -> None:
        """Append a round that is already under way, and take the game's totals from it."""
        self.rounds.append(played)
        self._update_totals(played)

    def play(self, move: Move) -> None:
        """Make the mover's move, and update the totals and the winner if it ends the round."""
        if self.winner is not None:
            raise IllegalMoveError("the game is over")
        current = self.rounds[-1]
        current.play(move)
        if current.outcome is not None:
            self._update_totals(current)

    def reveal(self, seat: int, cards: Cards, points: int) -> None:
        """Record what an unseen hand held at the round's end, and update the totals.

        Give all its `cards`, or 0 for those and only their `points`.
        """
        self.rounds[-1].reveal(seat, cards, points)
        self._update_totals(self.rounds[-1])

    def amend(self, amended: Round) -> None:
        """Replace a finished round by one with other hands left, and add up the later ones again.

        Refuse if the game would then have ended before them.
        """
        index = amended.table.start.number - 1
        rounds = [*self.rounds[:index], amended]
        for later in self.rounds[index + 1 :]:
            totals = rounds[-1].totals()
            if game_winner(self.rules, totals, len(rounds)) is not None:
                raise IllegalMoveError(f"the game would have ended with round {len(rounds)}")
            *_, replayed = later.positions(totals)
            rounds.append(replayed)
        self.rounds[:] = rounds
        self._update_totals(rounds[-1])

    def known_seats(self) -> list[int]:
        """List the seats whose hand is known in at least one round."""
        return [
            seat
            for seat in range(len(self.players))
            if any(seat not in played.unknown_seats() for played in self.rounds)
        ]

    def has_unknown_hands(self) -> bool:
        """Return whether any round has a hand that nobody saw, as in one player's notes."""
        return any(played.has_unknown_hand for played in self.rounds)

    def cut(self, round_index: int, move_count: int) -> None:
        """Rewind the game to just after the first `move_count` moves of one round.

        The later moves and rounds are dropped.
        """
        earlier = self.rounds[round_index].rewound(move_count)
        del self.rounds[round_index:]
        self.add_round(earlier)

    def _update_totals(self, last: Round) -> None:
        """Set the totals and the game's winner from the last round."""
        self.totals = last.totals()
        self.winner = None
        if last.outcome is not None:
            self.winner = game_winner(self.rules, self.totals, last.table.start.number)
