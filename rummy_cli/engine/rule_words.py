"""House rules as text: presets and `key=value` words, the later word winning."""

import re
from typing import Any

from rummy_cli.engine.errors import SetupError, listed, quoted, suggestion
from rummy_cli.engine.notation import plain
from rummy_cli.engine.rules import Rules

PRESETS = {
    "standard": "",
    "club": "melds-per-turn=one layoff=after-meld final-discard=required",
    "round-the-corner": "ace=wrap ace-points=11",
    "block": "stock=block",
}

# Each key's field of Rules, and its spelled values with the default first; none for a number.
_KEYS: dict[str, tuple[str, dict[str, object]]] = {
    "ace": ("ace", {"low": "low", "high": "high", "wrap": "wrap"}),
    "ace-points": ("ace_points", {}),
    "melds-per-turn": ("one_meld_per_turn", {"any": False, "one": True}),
    "layoff": ("layoff_needs_meld", {"anytime": False, "after-meld": True}),
    "final-discard": ("final_discard_required", {"optional": False, "required": True}),
    "rummy-bonus": ("rummy_bonus", {"double": True, "none": False}),
    "stock": ("block", {"reshuffle": False, "block": True}),
    "target": ("target", {}),
}


def parse_rules(text: str) -> Rules:
    """Read rules such as `club,target=500`."""
    fields: dict[str, Any] = {}
    for word in re.sub(r" ?= ?", "=", plain(text)).replace(",", " ").split():
        for setting in PRESETS.get(word, word).split():
            field, value = _read_setting(setting)
            fields[field] = value
    return Rules(**fields)


def rules_text(rules: Rules) -> str:
    """The written form: the presets that apply, the other changes, and always the target."""
    changes = [
        _setting(rules, key)
        for key in _KEYS
        if key != "target" and _setting(rules, key) != _setting(Rules(), key)
    ]
    presets = []
    for preset, settings in PRESETS.items():
        if settings and set(settings.split()) <= set(changes):
            presets.append(preset)
            changes = [change for change in changes if change not in settings.split()]
    return " ".join([*(presets or ["standard"]), *changes, _setting(rules, "target")])


def _setting(rules: Rules, key: str) -> str:
    field, values = _KEYS[key]
    value = getattr(rules, field)
    return f"{key}={next((word for word in values if values[word] == value), value)}"


def _read_setting(setting: str) -> tuple[str, object]:
    key, _, word = setting.partition("=")
    if key not in _KEYS:
        known = f"the presets are {listed(PRESETS)}; the rules are {listed(_KEYS)}"
        raise SetupError(f"no rule {quoted(key)}: {suggestion(key, [*PRESETS, *_KEYS], known)}")
    field, values = _KEYS[key]
    if word in values:
        return field, values[word]
    if not values and re.fullmatch(r"-?[0-9]{1,9}", word):
        return field, int(word)
    wanted = listed(values, "or") if values else "a whole number"
    raise SetupError(f"{key}= takes {wanted}" + (f", not {quoted(word)}" if word else ""))
