"""Playing a batch of rotations in this process. A game depends on the seed and its number alone."""

import time
from collections.abc import Callable
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from rummy_cli.arena.match import (
    WITHDRAWN,
    Batch,
    BatchResult,
    Forfeit,
    GameResult,
    Match,
    Recording,
    Rotation,
    ThinkingTime,
    count_timeouts,
    seat_of,
    withdrawn_players,
)
from rummy_cli.bots.borrowing import Borrower
from rummy_cli.bots.roster import is_slow
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import Move
from rummy_cli.engine.rng import derived_seed
from rummy_cli.engine.scoring import Ending
from rummy_cli.engine.view import Bot, View
from rummy_cli.seating.seats import BotSeats
from rummy_cli.support.errors import BotError
from rummy_cli.support.wording import printable
from rummy_cli.transcript.writer import game_text

# Easy, Normal and Hard think for less time than it takes to read a clock, so their thinking is
# timed in only one rotation of this many.
_ROTATIONS_PER_TIMED_ONE = 50


class BatchExecutor(NamedTuple):
    """A place where batches are played: this process, a pool of workers or a cluster."""

    # Begins a batch, and returns the function that waits for its result.
    start: Callable[[Batch], Callable[[], BatchResult]]
    batches_at_once: Callable[[], int] = lambda: 1  # Returns how many batches keep it busy.
    batch_seconds: float = 0.05  # How long one batch should take there.


def play_batch(batch: Batch, seats: BotSeats) -> BatchResult:
    """Play a batch's rotations in order, with bots from `seats`, and return their results.

    It stops short at a bot's failure, which is returned and not raised. Under `--recover` it stops
    instead once a bot has timed out too often, since the run then goes on without asking that bot.
    """
    started = time.perf_counter()
    runner = _GameRunner(batch.match, seats)
    timeouts_in_a_row = [0] * len(batch.match.seats)
    rotations: list[Rotation] = []
    failure = None
    try:
        for rotation, recording in zip_longest(batch.rotations, batch.recordings):
            rotations.append(runner.play_rotation(rotation, recording))
            if batch.match.recover:
                count_timeouts(timeouts_in_a_row, rotations[-1])
                if withdrawn_players(timeouts_in_a_row):
                    break
    except BotError as error:
        failure = error
    return BatchResult(rotations, time.perf_counter() - started, failure)


class _TimedBot:
    """Wraps a bot, and adds up the seconds that it thinks and the turns that it takes."""

    def __init__(self, bot: Bot) -> None:
        self._choose = bot.choose
        self.round_ended = getattr(bot, "round_ended", None)
        self.seconds = 0.0
        self.turns = 0

    def choose(self, view: View) -> Move:
        if not view.has_drawn:
            self.turns += 1
        started = time.perf_counter()
        move = self._choose(view)
        self.seconds += time.perf_counter() - started
        return move


class _Lender:
    """Makes the fresh bots that a `Borrower` asks in one game, each with chances of its own."""

    def __init__(self, seats: BotSeats, index: int, seed: int) -> None:
        self._seats, self._index, self._seed = seats, index, seed
        self._made = 0

    def fresh_bot(self) -> Bot:
        self._made += 1
        return self._seats.bot(self._index, self._seed, self._made)


class _GameRunner:
    """Plays the games of one match. From game to game, every player moves on one seat."""

    def __init__(self, match: Match, seats: BotSeats) -> None:
        self._match, self._seats = match, seats
        size, players = len(match.seats), match.players
        # For each game of a rotation: the index of the player in each seat, and those players.
        self._orders = [
            sorted(range(size), key=lambda player: seat_of(player, number, size))
            for number in range(1, size + 1)
        ]
        self._players = [[players[index] for index in order] for order in self._orders]
        self._times_every_game = any(map(is_slow, match.bots))
        self._last_game: GameState | None = None

    def play_rotation(self, rotation: int, recording: Recording | None) -> Rotation:
        """Play the same deals once with each player in each seat. `rotation` counts from 0."""
        seed = derived_seed(self._match.seed, rotation)
        shifts = range(len(self._orders))
        return [self._play_game(rotation, shift, seed, recording) for shift in shifts]

    def _play_game(
        self, rotation: int, shift: int, seed: int, recording: Recording | None
    ) -> GameResult:
        """Play the game of a rotation in which everybody has moved on `shift` seats.

        A bot's failure is raised with the game attached, or under `--recover` is a forfeit.
        """
        order, size = self._orders[shift], len(self._orders)
        number = rotation * size + shift + 1
        game = GameState(self._players[shift], (recording or self._match).rules, seed)
        is_timed = self._times_every_game or rotation % _ROTATIONS_PER_TIMED_ONE == 0
        bots: list[Bot] = []
        forfeit = None
        try:
            for player in order:
                if player in self._match.withdrawn:
                    raise BotError(self._match.seats[player].text, WITHDRAWN)
                bot = self._seats.bot(player, seed, shift * size + player)
                if player == 0 and self._match.loan is not None:
                    lender = _Lender(self._seats, size, derived_seed(seed, shift))
                    bot = Borrower(bot, lender.fresh_bot, self._match.loan.decision)
                bots.append(_TimedBot(bot) if is_timed else bot)
            GameLoop(game, seed, [*bots], recording.deals if recording else []).run()
        except BotError as error:
            error.game = number
            error.transcript = game_text(game) + _failure_comment(error) if game.rounds else ""
            if not self._match.recover:
                raise
            # Before the deal, the bot that failed is the one that was being seated.
            seat = game.rounds[-1].table.turn if game.rounds else len(bots)
            forfeit = Forfeit(order[seat], error.cause, error.transcript, error.traceback)
        thinking = [
            ThinkingTime(bot.seconds, bot.turns) for bot in bots if isinstance(bot, _TimedBot)
        ]
        return self._result_of(game, number, order, thinking if game.rounds else [], forfeit)

    def _result_of(
        self,
        game: GameState,
        number: int,
        order: list[int],
        thinking: list[ThinkingTime],
        forfeit: Forfeit | None,
    ) -> GameResult:
        """Return a finished or forfeited game's result, with its lists by player and not by seat.

        `order` has the player in each seat, and `thinking` is by seat.
        """
        assert game.seed is not None
        seats = [order.index(player) for player in range(len(order))]
        rounds_won, rummies = [0] * len(order), [0] * len(order)
        rounds = turns = blocks = stalemates = 0
        for played in game.rounds:
            if (outcome := played.outcome) is not None:
                rounds += 1
                turns += played.table.turns
                blocks += outcome.ending is Ending.BLOCK
                stalemates += outcome.ending is Ending.STALEMATE
                if outcome.winner is not None:
                    rounds_won[order[outcome.winner]] += 1
                    rummies[order[outcome.winner]] += outcome.ending is Ending.RUMMY
        winner = game.winner
        if forfeit is not None:
            winner = _winner_by_forfeit(game, seats[forfeit.player], number)
        assert winner is not None
        is_repeat = forfeit is None and _has_same_moves(game, self._last_game)
        self._last_game = game
        transcript = ""
        if self._match.keep_transcripts:
            transcript = forfeit.transcript if forfeit else game_text(game)
        return GameResult(
            number=number,
            seed=game.seed,
            winner=order[winner],
            totals=[game.totals[seat] for seat in seats],
            rounds_won=rounds_won,
            rummies=rummies,
            rounds=rounds,
            turns=turns,
            blocks=blocks,
            stalemates=stalemates,
            transcript=transcript,
            thinking=[thinking[seat] for seat in seats] if thinking else [],
            forfeit=forfeit,
            is_repeat=is_repeat,
        )


def _has_same_moves(game: GameState, other: GameState | None) -> bool:
    """Whether two games went alike, move for move."""
    if other is None or game.totals != other.totals:
        return False
    return [each.table.moves for each in game.rounds] == [each.table.moves for each in other.rounds]


def _winner_by_forfeit(game: GameState, forfeiting_seat: int, number: int) -> int:
    """Return the seat that wins a forfeited game: the one with the best total among the rest.

    A tie is settled by lot, from the seed and the game's `number`.
    """
    others = [seat for seat in range(len(game.players)) if seat != forfeiting_seat]
    Random(f"{game.seed}/forfeit/{number}").shuffle(others)
    best = min if game.rules.scoring == "penalty" else max
    return best(others, key=lambda seat: game.totals[seat])


def _failure_comment(error: BotError) -> str:
    """Return the comment that ends a failed game's transcript. It is always one line."""
    return f"# Here {printable(str(error))}\n"
