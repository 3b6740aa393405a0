"""A game as programs see it. Seats count from 1, as in transcripts and on the screen."""

import copy
import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from random import Random

from rummy_cli.bots.levels import Easy, Hard, Normal
from rummy_cli.engine import view as engine
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import Move, as_chosen
from rummy_cli.engine.players import HUMAN, Player
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.round import Round
from rummy_cli.engine.sampling import Sampler
from rummy_cli.engine.scoring import RoundResult, seat_number
from rummy_cli.notation.parser import parse_move
from rummy_cli.public.view import Bot, View, snapshot
from rummy_cli.seating.bot_factory import callable_kind, in_this_process, seat_kind, seeded_bot
from rummy_cli.seating.custom import CustomBot
from rummy_cli.seating.game_setup import name_players
from rummy_cli.support.errors import IllegalMoveError, SetupError
from rummy_cli.transcript.reader import NO_FILE, Transcript, read_text
from rummy_cli.transcript.writer import game_text

# A SEAT word, or a class or other callable that makes a bot from a `random.Random`.
Seat = str | Callable[[Random], Bot]


class Game:
    """A game to read or to step. Get one from `new_game`, `load_transcript` or `View.sample`."""

    def __init__(self, loop: GameLoop, source: tuple[str, str] | None = None) -> None:
        self._loop, self._state = loop, loop.game
        self._source = source  # The name and the text of the file that it was read from.

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return tuple(self._state.names())

    @property
    def totals(self) -> tuple[int, ...]:
        """The players' scores so far, in seat order."""
        return self._state.totals

    @property
    def winner(self) -> int | None:
        """The seat that won the game, or None while it goes on."""
        return seat_number(self._state.winner)

    @property
    def rounds(self) -> tuple[RoundResult, ...]:
        """The result of each finished round."""
        return tuple(each.outcome.result() for each in self._state.rounds if each.outcome)

    def view(self, seat: int | None = None) -> View:
        """Return a snapshot of what a seat knows, by default the one whose turn it is.

        Between rounds, this deals the next.
        """
        if seat is not None and seat not in range(1, len(self._state.players) + 1):
            raise SetupError(f"there is no seat {seat!r}: seats are 1 to {len(self.names)}")
        current = self._current_round()
        view = current.mover_view() if seat is None else current.views[seat - 1]
        if current.has_unknown_hand and view.seat_index in current.unknown_seats():
            raise SetupError(f"seat {view.seat}'s hand is unknown in this game, so it has no view")
        return snapshot(view)

    def play(self, move: Move | str | Iterable[Move]) -> None:
        """Make one move or several, given as Moves or as text such as `meld 7s 7h 7c; discard Kd`.

        If one is refused, none is made.
        """
        if isinstance(move, str):
            parts = [part for part in move.split(";") if part.strip()]
            move = [parse_move(part) for part in parts or [""]]  # The parser refuses empty text.
        moves = list(move) if isinstance(move, Iterable) else [move]
        if not all(isinstance(each, Move) for each in moves):
            wanted = "a Move, Moves, or text such as an advice's `play`"
            raise TypeError(f"play takes {wanted}, not {reprlib.repr(move)}")
        if len(moves) > 1:  # They are tried on a copy first.
            trial = Game(GameLoop(self._state.copy(), self._loop.seed, [], self._loop.deals))
            trial._play_one_by_one(moves)
        self._play_one_by_one(moves)

    def step(self) -> Move:
        """Let the bot whose turn it is make one move, and return it. A round is dealt if due."""
        table = self._round_in_play().table
        if not self._loop.step():
            raise IllegalMoveError(f"seat {table.turn + 1} has no bot")
        return as_chosen(table.moves[-1])

    def play_out(self, seats: Sequence[Seat | Bot]) -> RoundResult:
        """Play the current round to its end, and return its result.

        `seats` has a SEAT word or a bot for each seat. The game's own bots keep their seats for any
        later round.
        """
        if isinstance(seats, str) or len(seats) != len(self._state.players):
            raise SetupError(f"play_out takes a list of {len(self.names)} seats, not {seats!r}")
        seed = self._loop.seed
        bots: list[engine.Bot | None] = [_bot_for(seat, seed, at) for at, seat in enumerate(seats)]
        current = self._round_in_play()
        if current.has_unknown_hand:
            raise SetupError("this round has unknown hands: play out a sample of a view instead")
        GameLoop(self._state, seed, bots, []).finish_round()
        assert current.outcome is not None
        return current.outcome.result()

    def copy(self) -> "Game":
        """Return an independent game, with copies of the bots. Left alone, it goes the same way."""
        loop = self._loop
        bots = copy.deepcopy(loop.bots) if any(loop.bots) else loop.bots
        return Game(GameLoop(self._state.copy(), loop.seed, bots, loop.deals), self._source)

    def decisions(self) -> Iterator[tuple[View, Move]]:
        """Yield a pair (view, move) for each move so far: what its player knew, and chose.

        The moves of unknown hands are left out.
        """
        for played in self._state.rounds:
            for move, position in zip(played.table.moves, played.positions(), strict=False):
                if position.table.turn not in played.unknown_seats():
                    yield snapshot(position.mover_view()), as_chosen(move)

    def transcript(self) -> str:
        """Return the game so far as the text of a `.rummy` file."""
        return game_text(self._state)

    def __copy__(self) -> "Game":
        return self.copy()

    def __repr__(self) -> str:
        scores = ", ".join(map("{} {}".format, self.names, self.totals))
        number = self._state.next_round_number() - 1
        stage = f"round {number}" if self.winner is None else f"won by seat {self.winner}"
        return f"<Game, {stage}: {scores}>"

    def _play_one_by_one(self, moves: list[Move]) -> None:
        """Make the moves one by one, dealing where needed. A refusal leaves the first ones made."""
        for move in moves:
            self._current_round()
            self._loop.play(move)

    def _current_round(self) -> Round:
        """Return the latest round, after dealing a new one if that is due."""
        if self._state.needs_deal():
            self._loop.deal()
        return self._state.rounds[-1]

    def _round_in_play(self) -> Round:
        """Return the round in which the next move is made. Raise if the game is over."""
        if self._state.winner is not None:
            raise IllegalMoveError("the game is over")
        return self._current_round()


def source_of(game: Game) -> tuple[str, Transcript]:
    """Return a game with its moves' lines: in its own file, or if it has moved on, in its text."""
    if not isinstance(game, Game):
        raise TypeError(f"expected a game, as from load_transcript, not a {type(game).__name__}")
    text = game.transcript()
    if game._source is not None:
        file, transcript = game._source[0], read_text(game._source[1])
        if game_text(transcript.game) == text:
            return file, transcript
    return NO_FILE, read_text(text)


def sampled_game(view: View, rng: Random, likely: bool) -> Game:
    """Make the game that `View.sample` returns: no bots, and hidden cards dealt from `rng`."""
    seed, players = rng.getrandbits(63), view.table.start.players
    state = GameState(_nameless_players(players), view.rules)
    state.add_round((_likely_sampler(view) if likely else Sampler(view)).round(Rng(seed)))
    return Game(GameLoop(state, seed, [None] * players, []))


def _likely_sampler(view: View) -> Sampler:
    """Return a sampler that deals the hidden hands as Expert believes them to be."""
    from rummy_cli.bots.expert.likely_hands import likely_sampler  # These load numpy.
    from rummy_cli.bots.expert.matchup import among_equals

    return likely_sampler(view, among_equals(view.table.start.players).beliefs(view))


@cache
def _nameless_players(number: int) -> list[Player]:
    """Return Player 1, Player 2 and so on, for a sampled game."""
    return name_players([HUMAN] * number)


def _bot_for(seat: Seat | Bot, seed: int, stream: int) -> engine.Bot:
    """Return a bot for one of `play_out`'s seats, which may be a word, a class or a bot."""
    if isinstance(seat, (Easy, Normal, Hard)):  # The levels' moves need no check.
        return seat
    if isinstance(seat, (str, type)) or not hasattr(seat, "choose"):
        return seeded_bot(in_this_process(seat_kind(seat)), seed, stream)
    return CustomBot(callable_kind(type(seat)).text, seat)
