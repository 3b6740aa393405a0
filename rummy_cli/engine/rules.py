"""The house rules of one game. `rule_words` reads and writes them as text."""

from dataclasses import astuple, dataclass
from typing import Final

from rummy_cli.engine.errors import SetupError

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6
MAX_TARGET: Final = 10_000
MAX_ACE_POINTS: Final = 15
IDLE_TURNS_A_PLAYER: Final = 30


@dataclass(frozen=True)
class Rules:
    target: int = 100
    ace: str = "low"
    ace_points: int = 1
    one_meld_per_turn: bool = False
    layoff_needs_meld: bool = False
    final_discard_required: bool = False
    rummy_bonus: bool = True
    block: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.target <= MAX_TARGET:
            raise SetupError(f"target must be 1 to {MAX_TARGET}, not {self.target}")
        if not 1 <= self.ace_points <= MAX_ACE_POINTS:
            raise SetupError(f"ace-points must be 1 to {MAX_ACE_POINTS}, not {self.ace_points}")
        if self.ace not in ("low", "high", "wrap"):
            raise SetupError(f"ace must be low, high or wrap, not {self.ace!r}")

    def __reduce__(self) -> tuple[object, ...]:
        # A compiled frozen class cannot be restored attribute by attribute.
        return Rules, astuple(self)


def check_player_count(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise SetupError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")


def hand_size(players: int) -> int:
    return 10 if players == 2 else 7 if players <= 4 else 6
