"""Playing a batch of rotations in this process. A game depends on the seed and its number alone."""

import time
from collections.abc import Callable
from itertools import repeat

from rummy_cli.arena.match import Batch, BatchResult, GameResult, Match, Recording, seat_of
from rummy_cli.bots.bot_factory import seeded_bot
from rummy_cli.bots.game_setup import name_players
from rummy_cli.engine.errors import BotError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.rng import derived_seed
from rummy_cli.engine.scoring import Ending
from rummy_cli.engine.view import Bot
from rummy_cli.transcript.writer import game_text

# Given a game's number, a player's index, and a seed and stream for its generator.
BotMaker = Callable[[int, int, int, int], Bot]


def play_batch(batch: Batch, maker: BotMaker | None = None) -> BatchResult:
    started = time.perf_counter()
    table = _RotatingTable(batch.match, maker)
    recordings = batch.recordings or repeat(None)
    rotations = list(map(table.play_rotation, batch.rotations, recordings))
    return BatchResult(rotations, time.perf_counter() - started)


class _RotatingTable:
    def __init__(self, match: Match, maker: BotMaker | None) -> None:
        self._match = match
        self._maker = maker or self._make_bot
        size = len(match.seats)
        # For each game of a rotation: which player has each seat, and their names.
        self._orders = [
            sorted(range(size), key=lambda player: seat_of(player, number, size))
            for number in range(1, size + 1)
        ]
        named = name_players(match.seats)
        self._players = [[named[player] for player in order] for order in self._orders]

    def play_rotation(self, rotation: int, recording: Recording | None) -> list[GameResult]:
        seed = derived_seed(self._match.seed, rotation)
        size = len(self._orders)
        return [self._play(rotation * size + shift, seed, recording) for shift in range(size)]

    def _make_bot(self, number: int, player: int, seed: int, stream: int) -> Bot:
        return seeded_bot(self._match.seats[player], seed, stream)

    def _play(self, index: int, seed: int, recording: Recording | None) -> GameResult:
        size, number = len(self._orders), index + 1
        shift = index % size
        order = self._orders[shift]
        game = GameState(self._players[shift], (recording or self._match).rules, seed)
        try:
            bots: list[Bot | None] = [
                self._maker(number, player, seed, shift * size + player) for player in order
            ]
            GameLoop(game, seed, bots, recording.deals if recording else []).run()
        except BotError as error:
            error.game = number
            error.transcript = game_text(game) if game.rounds else ""
            raise
        return _summary(
            game, number, order, game_text(game) if self._match.keep_transcripts else ""
        )


def _summary(game: GameState, number: int, order: list[int], transcript: str) -> GameResult:
    assert game.winner is not None and game.seed is not None
    totals = [game.totals[order.index(player)] for player in range(len(order))]
    rounds_won, rummies = [0] * len(order), [0] * len(order)
    turns = blocks = stalemates = 0
    for played in game.rounds:
        outcome = played.outcome
        assert outcome is not None
        turns += played.table.turns
        blocks += outcome.ending is Ending.BLOCK
        stalemates += outcome.ending is Ending.STALEMATE
        if outcome.winner is not None:
            player = order[outcome.winner]
            rounds_won[player] += 1
            rummies[player] += outcome.ending is Ending.RUMMY
    counts = (len(game.rounds), turns, blocks, stalemates)
    winner = order[game.winner]
    return GameResult(number, game.seed, winner, totals, rounds_won, rummies, *counts, transcript)
