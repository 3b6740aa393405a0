"""What is remembered from one sitting to the next: each setting, with its words and its default."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rummy_cli.bots.roster import OFFERED_LEVELS, is_built_in
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import MAX_PLAYERS
from rummy_cli.notation.house_rules import parse_rules, rules_text
from rummy_cli.notation.plain_text import plain
from rummy_cli.storage.record import Record
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import listed, quoted, suggestion

USUAL_PACE, SLOWEST_PACE = 0.6, 5  # In seconds for each of a bot's moves.
_VIEWS = ("prompt", "keys", "plain")
_STRICTNESS = ("mild", "usual", "strict")
_ON, _OFF = ("on", "yes"), ("off", "no")


class Setting(NamedTuple):
    """One thing that is remembered."""

    default: str
    summary: str
    read: Callable[[str], str]  # It turns typed words into the value, or raises SetupError.


def _one_of(*words: str) -> Callable[[str], str]:
    """Make the reader of a setting that is one of these words. `yes` and `no` are on and off."""

    def read(text: str) -> str:
        word = "on" if text in _ON else "off" if text in _OFF else text
        if word not in words:
            raise SetupError(f"it takes {listed(words, 'or')}, not {quoted(text)}")
        return word

    return read


def _read_pace(text: str) -> str:
    with suppress(ValueError):
        if math.isfinite(seconds := float(text)) and 0 <= seconds <= SLOWEST_PACE:
            return f"{abs(round(seconds, 2)):g}"
    raise SetupError(f"it takes 0 to {SLOWEST_PACE} seconds, not {quoted(text)}")


def _read_tutor(text: str) -> str:
    word = _one_of("on", "off", *_STRICTNESS)(text)
    return "usual" if word == "on" else word


def _read_opponents(text: str) -> str:
    words = text.replace(",", " ").split()
    if not 0 < len(words) < MAX_PLAYERS or not all(is_built_in(Kind(word)) for word in words):
        raise SetupError(f"it takes 1 to {MAX_PLAYERS - 1} of {listed([*OFFERED_LEVELS, 'human'])}")
    return " ".join(words)


SETTINGS = {
    "view": Setting("prompt", "prompt, keys or plain", _one_of(*_VIEWS)),
    "pace": Setting(str(USUAL_PACE), "seconds for each move of a bot", _read_pace),
    "four-colour": Setting("off", "a colour for each suit", _one_of("on", "off")),
    "tutor": Setting("off", "be stopped before a mistake: on, mild or strict", _read_tutor),
    "casual": Setting("off", "play with no rating", _one_of("on", "off")),
    "opponents": Setting("normal", "whom a new game is against", _read_opponents),
    "rules": Setting(
        "standard target=100", "of a new game", lambda text: rules_text(parse_rules(text))
    ),
}


def setting(record: Record, name: str) -> str:
    """Return a setting's value, or its default if none that makes sense is stored."""
    stored = record.settings()
    if name == "view":  # The record has a flag for each view but the prompt.
        return next((view for view in ("plain", "keys") if stored.get(view) in _ON), "prompt")
    with suppress(SetupError, KeyError):
        return SETTINGS[name].read(stored[name.replace("-", "_")])
    return SETTINGS[name].default


def is_on(record: Record, name: str) -> bool:
    return setting(record, name) != "off"


def remember(record: Record, name: str, text: str) -> None:
    """Store a setting from the words for its value. Raise SetupError if they are not one."""
    value = SETTINGS[name].read(text)
    if name == "view":
        for view in ("plain", "keys"):
            record.remember(view, "yes" if view == value else "no")
    else:
        record.remember(name.replace("-", "_"), {"on": "yes", "off": "no"}.get(value, value))


def read_change(text: str) -> tuple[str, str]:
    """Read words such as `pace 0` or `tutor=on`, and return the setting's name and new value."""
    word, _, value = plain(text).replace("four colo", "four-colo").partition(" ")
    if "=" in word:
        word, _, value = plain(text).partition("=")
    name = word.removeprefix("--").replace("color", "colour")
    if name in _VIEWS and not value:
        return "view", name
    if name not in SETTINGS:
        hint = suggestion(name, SETTINGS, f"there are {listed(SETTINGS)}")
        raise SetupError(f"there is no setting {quoted(word)}: {hint}")
    if not value:
        raise SetupError(f"{name} what? For example: settings {name} {SETTINGS[name].default}")
    try:
        return name, SETTINGS[name].read(value.removeprefix("= "))
    except SetupError as error:
        raise SetupError(f"cannot set {name}: {error}") from None


def settings_lines(record: Record) -> list[str]:
    """Describe every setting with its value, a line each."""
    return [f"{name}: {setting(record, name)} ({each.summary})" for name, each in SETTINGS.items()]
