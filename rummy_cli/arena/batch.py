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
    Thinking,
    count_timeouts,
    seat_of,
    withdrawn_players,
)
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

# The rule-based levels think for less time than it takes to read a clock, so they are only sampled.
_ROTATIONS_PER_TIMED_ONE = 50


class BatchExecutor(NamedTuple):
    """`start` begins a batch and returns the function that waits for its result."""

    start: Callable[[Batch], Callable[[], BatchResult]]
    batches_at_once: Callable[[], int] = lambda: 1
    batch_seconds: float = 0.05


def play_batch(batch: Batch, seats: BotSeats) -> BatchResult:
    """A batch stops short once a player is to be withdrawn, since the run then starts others."""
    started, timeouts = time.perf_counter(), [0] * len(batch.match.seats)
    table, rotations, failure = _RotatingTable(batch.match, seats), [], None
    try:
        for rotation, recording in zip_longest(batch.rotations, batch.recordings):
            rotations.append(table.play_rotation(rotation, recording))
            if batch.match.recover:
                count_timeouts(timeouts, rotations[-1])
                if withdrawn_players(timeouts):
                    break
    except BotError as error:
        failure = error
    return BatchResult(rotations, time.perf_counter() - started, failure)


class _TimedBot:
    def __init__(self, bot: Bot) -> None:
        self._choose = bot.choose
        self.round_ended = getattr(bot, "round_ended", None)
        self.seconds, self.turns = 0.0, 0

    def choose(self, view: View) -> Move:
        self.turns += not view.has_drawn
        started = time.perf_counter()
        move = self._choose(view)
        self.seconds += time.perf_counter() - started
        return move


class _RotatingTable:
    def __init__(self, match: Match, seats: BotSeats) -> None:
        self._match, self._seats = match, seats
        size = len(match.seats)
        # For each game of a rotation: which player has each seat, and their names.
        self._orders = [
            sorted(range(size), key=lambda player: seat_of(player, number, size))
            for number in range(1, size + 1)
        ]
        named = match.players
        self._players = [[named[player] for player in order] for order in self._orders]
        self._times_all = any(map(is_slow, match.seats))

    def play_rotation(self, rotation: int, recording: Recording | None) -> list[GameResult]:
        seed = derived_seed(self._match.seed, rotation)
        return [self._play(rotation, shift, seed, recording) for shift in range(len(self._orders))]

    def _play(self, rotation: int, shift: int, seed: int, recorded: Recording | None) -> GameResult:
        order, size = self._orders[shift], len(self._orders)
        number = rotation * size + shift + 1
        game = GameState(self._players[shift], (recorded or self._match).rules, seed)
        loop, bots, forfeit = None, list[Bot](), None
        try:
            for player in order:
                if player in self._match.withdrawn:
                    raise BotError(self._match.seats[player].text, WITHDRAWN)
                bot = self._seats.bot(player, seed, shift * size + player)
                is_timed = self._times_all or rotation % _ROTATIONS_PER_TIMED_ONE == 0
                bots.append(_TimedBot(bot) if is_timed else bot)
            loop = GameLoop(game, seed, [*bots], recorded.deals if recorded else [])
            loop.run()
        except BotError as error:
            error.game = number
            error.transcript = game_text(game) + _failure_comment(error) if loop else ""
            if not self._match.recover:
                raise
            seat = game.rounds[-1].table.turn if loop else len(bots)
            forfeit = Forfeit(order[seat], error.cause, error.transcript, error.traceback)
        thinking = [
            Thinking(each.seconds, each.turns) for each in bots if isinstance(each, _TimedBot)
        ]
        return self._summary(game, number, order, thinking if loop else [], forfeit)

    def _summary(
        self,
        game: GameState,
        number: int,
        order: list[int],
        thinking: list[Thinking],
        forfeit: Forfeit | None,
    ) -> GameResult:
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
        )


def _winner_by_forfeit(game: GameState, forfeiter: int, number: int) -> int:
    """The seat with the best total among the others. A tie is settled by lot."""
    others = [seat for seat in range(len(game.players)) if seat != forfeiter]
    Random(f"{game.seed}/forfeit/{number}").shuffle(others)
    best = min if game.rules.scoring == "penalty" else max
    return best(others, key=game.totals.__getitem__)


def _failure_comment(error: BotError) -> str:
    """The error quotes the bot, whose words must not end the comment's line."""
    return f"# Here {printable(str(error))}\n"
