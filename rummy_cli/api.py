"""The functions of the public API."""

import operator
import os
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from rummy_cli.arena.match import Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.run import play_match
from rummy_cli.arena.scheduling import Workers
from rummy_cli.bots.bot_factory import in_this_process, make_bot, seat_kind
from rummy_cli.bots.game_setup import seat_bots, start_game
from rummy_cli.bots.public_game import Game, Seat
from rummy_cli.bots.public_view import Bot
from rummy_cli.engine.bitset import count_points, sorted_by_rank
from rummy_cli.engine.card import Card, laid_out, to_bits, to_cards
from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.meld_solver import melds_of
from rummy_cli.engine.players import HUMAN
from rummy_cli.engine.rng import MAX_SEED
from rummy_cli.engine.rules import Rules
from rummy_cli.host_info import fresh_seed
from rummy_cli.notation.house_rules import to_rules
from rummy_cli.transcript.reader import read_file, read_text


class Arrangement(NamedTuple):
    melds: tuple[tuple[Card, ...], ...]
    deadwood: tuple[Card, ...]
    points: int


def best_melds(cards: Iterable[Card], rules: Rules | str = "standard") -> Arrangement:
    """The melds that leave the fewest points of deadwood."""
    rules = to_rules(rules)
    hand = to_bits(cards)
    melds = melds_of(hand, rules)
    deadwood = hand - sum(melds)
    return Arrangement(
        tuple(map(laid_out, melds)),
        to_cards(sorted_by_rank(deadwood)),
        count_points(deadwood, rules.ace_points),
    )


def new_game(
    seats: Sequence[Seat], *, rules: Rules | str = "standard", seed: int | None = None
) -> Game:
    """Each seat is a SEAT word or a bot's class. A "human" seat moves by `Game.play`."""
    kinds = [in_this_process(seat_kind(seat)) for seat in seats]
    return Game(start_game(kinds, to_rules(rules), _checked_seed(seed)))


def new_bot(word: str, rng: Random) -> Bot:
    """The bot that a SEAT word names, such as "hard", to call `choose` on."""
    return make_bot(in_this_process(seat_kind(word)), rng)


def load_transcript(path: str | os.PathLike[str]) -> Game:
    """No seat has a bot, whatever the file says: play on with `Game.play`."""
    return _without_bots(read_file(path).game)


def parse_transcript(text: str) -> Game:
    """As `load_transcript`, from the text of a transcript."""
    return _without_bots(read_text(text).game)


def simulate(
    seats: Sequence[Seat],
    *,
    games: int = 1000,
    rules: Rules | str = "standard",
    seed: int | None = None,
    jobs: int = 1,
) -> MatchResult:
    """The match that `rummy simulate` would play. Classes run in this process, whatever `jobs`."""
    if jobs < 1:
        raise SetupError(f"jobs must be 1 or more, not {jobs}")
    match = Match(tuple(map(seat_kind, seats)), games, _checked_seed(seed), to_rules(rules))
    result = MatchResult(match)
    play_match(match, result, Workers(jobs))
    return result


def _without_bots(state: GameState) -> Game:
    return Game(seat_bots(state, [HUMAN] * len(state.players)))


def _checked_seed(seed: int | None) -> int:
    if seed is None:
        return fresh_seed()
    if not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
        raise SetupError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    return operator.index(seed)  # A plain int, also from True or a numpy integer.
