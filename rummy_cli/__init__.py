"""Basic Rummy. The names in `__all__` are the public API; every submodule is private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rummy_cli.api.games import load_transcript, new_bot, new_game, parse_transcript
    from rummy_cli.api.matches import simulate, tournament
    from rummy_cli.api.melds import best_melds
    from rummy_cli.api.recorded import analyze, compare
    from rummy_cli.arena.results import MatchResult
    from rummy_cli.arena.standings import TournamentResult
    from rummy_cli.coach.advice import advise
    from rummy_cli.coach.estimates import beliefs, evaluate
    from rummy_cli.engine.card import Card
    from rummy_cli.engine.moves import Move
    from rummy_cli.engine.rules import Rules
    from rummy_cli.notation.parser import parse_cards, parse_move
    from rummy_cli.public.game import Game
    from rummy_cli.public.view import Bot, View
    from rummy_cli.support.errors import (
        AmbiguousMoveError,
        BotError,
        IllegalMoveError,
        RummyError,
        SetupError,
        TranscriptError,
        UnreadableMoveError,
    )

__version__ = "1.2.0"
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
    "analyze",
    "beliefs",
    "best_melds",
    "compare",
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

# The module that each public name is loaded from.
_NAMES_BY_MODULE = {
    "api.games": "load_transcript new_bot new_game parse_transcript",
    "api.matches": "simulate tournament",
    "api.melds": "best_melds",
    "api.recorded": "analyze compare",
    "arena.results": "MatchResult",
    "arena.standings": "TournamentResult",
    "public.game": "Game",
    "public.view": "Bot View",
    "coach.advice": "advise",
    "coach.estimates": "beliefs evaluate",
    "engine.card": "Card",
    "support.errors": """AmbiguousMoveError BotError IllegalMoveError RummyError SetupError
        TranscriptError UnreadableMoveError""",
    "engine.moves": "Move",
    "engine.rules": "Rules",
    "notation.parser": "parse_cards parse_move",
}

if not TYPE_CHECKING:
    # A name is loaded on first use, so that the command line and a bot's process start quickly.
    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"rummy_cli.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
