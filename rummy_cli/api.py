"""Games and matches for programs. Seats count from 1, as in transcripts and on the screen."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rummy_cli.arena.match import Match
from rummy_cli.arena.referee import run_match
from rummy_cli.arena.tally import MatchResult
from rummy_cli.bots.seats import Seat, default_players, make_bots, parse_seat
from rummy_cli.engine import game as engine
from rummy_cli.engine.chance import MAX_SEED
from rummy_cli.engine.errors import IllegalMoveError, SetupError
from rummy_cli.engine.host import Host
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.notation import parse_move
from rummy_cli.engine.round import NOBODY
from rummy_cli.engine.rule_words import parse_rules
from rummy_cli.engine.rules import check_player_count
from rummy_cli.engine.view import View
from rummy_cli.machine import fresh_seed
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.writer import game_text


class RoundResult(NamedTuple):
    winner: int | None
    points: int
    ending: str


class Game:
    """A game to read or to step. Get one from `new_game` or `load_transcript`."""

    def __init__(self, host: Host) -> None:
        self._host, self._game = host, host.game

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self._game.players)

    @property
    def totals(self) -> tuple[int, ...]:
        return self._game.totals

    @property
    def winner(self) -> int | None:
        return None if self._game.winner is None else self._game.winner + 1

    @property
    def rounds(self) -> tuple[RoundResult, ...]:
        """The finished rounds."""
        return tuple(
            RoundResult(
                None if each.winner == NOBODY else each.winner + 1, each.points, each.ending
            )
            for each in (played.outcome for played in self._game.rounds)
            if each is not None
        )

    def view(self) -> View:
        """What the seat to move knows. Between rounds, this deals the next one."""
        self._deal_if_due()
        current = self._game.rounds[-1]
        return current.view(current.table.turn)

    def play(self, move: Move | str) -> None:
        """Make a move for the seat to move. A refused move raises and changes nothing."""
        move = parse_move(move) if isinstance(move, str) else move
        self._deal_if_due()
        self._host.play(move)

    def step(self) -> Move:
        """Let the bot in the seat to move make one move, and return it."""
        view = self.view()
        if not self._host.step():
            over = self.winner is not None
            raise IllegalMoveError("the game is over" if over else f"seat {view.seat} has no bot")
        return _as_chosen(self._game.rounds[-1].table.events()[-1].move)

    def decisions(self) -> Iterator[tuple[View, Move]]:
        """Each move so far, with the mover's view just before it."""
        for played in self._game.rounds:
            position = played.rewound(0)
            for event, move in zip(played.table.events(), played.moves(), strict=True):
                yield position.view(event.seat), _as_chosen(move)
                position.play(move)

    def transcript(self) -> str:
        return game_text(self._game)

    def _deal_if_due(self) -> None:
        if self._game.needs_deal():
            self._host.deal()


def new_game(
    seats: Sequence[str | type], *, rules: str = "standard", seed: int | None = None
) -> Game:
    """Each seat is a SEAT word or a bot's class. A "human" seat moves by `Game.play`."""
    chosen, seed = _seats(seats), _seed(seed)
    game = engine.Game(default_players(chosen), parse_rules(rules), seed)
    host = Host(game, seed, make_bots(chosen, seed), [])
    host.deal()
    return Game(host)


def load_transcript(path: str | os.PathLike[str]) -> Game:
    """No seat has a bot, whatever the file says: play on with `Game.play`."""
    game = read_file(path).game
    return Game(Host(game, _seed(game.seed), [None] * len(game.players), []))


def simulate(
    seats: Sequence[str | type],
    *,
    games: int = 1000,
    rules: str = "standard",
    seed: int | None = None,
    jobs: int = 1,
) -> MatchResult:
    """The match that `rummy simulate` would play. Classes run in this process, whatever `jobs`."""
    if jobs < 1:
        raise SetupError(f"jobs must be 1 or more, not {jobs}")
    result = run_match(Match(tuple(_seats(seats)), games, _seed(seed), parse_rules(rules)), jobs)
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def _as_chosen(move: Move) -> Move:
    """As `legal_moves` has it: a draw or a take names no card."""
    return Move(move.kind) if move.kind in (DRAW, TAKE) else move


def _seats(seats: Sequence[str | type]) -> list[Seat]:
    check_player_count(len(seats))
    return [
        parse_seat(seat)
        if isinstance(seat, str)
        else Seat(f"{seat.__module__}:{seat.__name__}", factory=seat)
        for seat in seats
    ]


def _seed(seed: int | None) -> int:
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise SetupError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed}")
    return fresh_seed() if seed is None else seed
