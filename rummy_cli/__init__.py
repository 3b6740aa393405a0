"""Basic Rummy. The names in `__all__` are the public API; every submodule is private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rummy_cli.api import (
        best_melds,
        load_transcript,
        new_bot,
        new_game,
        parse_transcript,
        simulate,
        tournament,
    )
    from rummy_cli.arena.results import MatchResult
    from rummy_cli.arena.standings import TournamentResult
    from rummy_cli.bots.public_game import Game
    from rummy_cli.bots.public_view import Bot, View
    from rummy_cli.coach.advice import advise
    from rummy_cli.coach.estimates import beliefs, evaluate
    from rummy_cli.engine.card import Card
    from rummy_cli.engine.errors import (
        AmbiguousMoveError,
        BotError,
        IllegalMoveError,
        RummyError,
        SetupError,
        UnreadableMoveError,
    )
    from rummy_cli.engine.moves import Move
    from rummy_cli.engine.rules import Rules
    from rummy_cli.notation.parser import parse_cards, parse_move
    from rummy_cli.transcript.text_lines import TranscriptError

__version__ = "1.0.0"
__all__ = [
    "AmbiguousMoveError",
    "Bot",
    "BotError",
    "Card",
    "Game",
    "IllegalMoveError",
    "MatchResult",
    "Move",
    "Rules",
    "RummyError",
    "SetupError",
    "TournamentResult",
    "TranscriptError",
    "UnreadableMoveError",
    "View",
    "advise",
    "beliefs",
    "best_melds",
    "evaluate",
    "load_transcript",
    "new_bot",
    "new_game",
    "parse_cards",
    "parse_move",
    "parse_transcript",
    "simulate",
    "tournament",
]

_HOMES = (
    *(f"engine.{name}" for name in ("errors", "card", "moves", "rules")),
    "notation.parser",
    "bots.public_view",
    "transcript.text_lines",
    "arena.results",
    "api",
    "arena.standings",
    "coach.advice",
    "coach.estimates",
)

if not TYPE_CHECKING:
    # Loaded on first use, so that the command line starts without the engine.
    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"rummy_cli.{home}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
