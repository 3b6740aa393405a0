"""The public functions that make a game or a bot."""

import operator
import os
from collections.abc import Sequence
from random import Random

from rummy_cli.engine.players import HUMAN
from rummy_cli.engine.rng import MAX_SEED
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import to_rules
from rummy_cli.public.game import Game, Seat
from rummy_cli.public.view import Bot
from rummy_cli.seating.bot_factory import in_this_process, make_bot, seat_kind
from rummy_cli.seating.game_setup import seat_bots, start_game
from rummy_cli.support.errors import SetupError
from rummy_cli.support.machine import fresh_seed
from rummy_cli.transcript.reader import NO_FILE, read_file_text, read_text


def new_game(
    seats: Sequence[Seat], *, rules: Rules | str = "standard", seed: int | None = None
) -> Game:
    """Deal a new game.

    Each seat is a SEAT word or a bot's class. A "human" seat moves by `Game.play`.
    """
    kinds = [in_this_process(seat_kind(seat)) for seat in seats]
    return Game(start_game(kinds, to_rules(rules), checked_seed(seed)))


def new_bot(word: str, rng: Random) -> Bot:
    """Make the bot that a SEAT word names, such as "hard", to call `choose` on."""
    return make_bot(in_this_process(seat_kind(word)), rng)


def load_transcript(path: str | os.PathLike[str]) -> Game:
    """Read a game from a transcript file. No seat has a bot: play on with `Game.play`."""
    return _read_game(read_file_text(path), os.fspath(path))


def parse_transcript(text: str) -> Game:
    """Read a game from the text of a transcript. No seat has a bot."""
    return _read_game(text, NO_FILE)


def _read_game(text: str, file: str) -> Game:
    """Read a public `Game`, in which the caller makes every move."""
    state = read_text(text, file).game
    return Game(seat_bots(state, [HUMAN] * len(state.players)), (file, text))


def checked_seed(seed: int | None) -> int:
    """Return the seed as a plain int, or a fresh one for None. Refuse one that is out of range."""
    if seed is None:
        return fresh_seed()
    if not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
        raise SetupError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    return operator.index(seed)  # A plain int, also from True or a numpy integer.
