"""House rules as text: presets and `key=value` words, the later word winning."""

import re
from functools import lru_cache
from typing import Any

from rummy_cli.engine.rules import HOUSE_RULES, Rules
from rummy_cli.notation.plain_text import plain
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import listed, quoted, suggestion

# Each named set of house rules, and the settings that it stands for.
PRESETS = {
    "standard": "",
    "club": "melds-per-turn=one layoff=after-meld final-discard=required",
    "round-the-corner": "ace=wrap ace-points=11",
    "block": "stock=block",
}

_FIELD_BY_KEY = {rule.key: field for field, rule in HOUSE_RULES.items()}
_SAID_RULE = re.compile(rf"(?<![^ ,])({'|'.join(_FIELD_BY_KEY)})s?(?:=|:? (?=[a-z0-9-]+(?![^ ,])))")
_STANDARD = Rules()


def to_rules(rules: Rules | str) -> Rules:
    """Return the `Rules` for an argument of the API, which may be a `Rules` or its words."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return parse_rules(rules)
    raise SetupError(f"rules are a Rules or words such as 'club', not {rules!r}")


@lru_cache(maxsize=64)
def parse_rules(text: str) -> Rules:
    """Read rules such as `club,target=500`."""
    fields: dict[str, Any] = {}
    for word in with_equals_signs(text).replace(",", " ").split():
        for setting in PRESETS.get(word, word).split():
            field, value = _read_setting(setting)
            fields[field] = value
    return Rules(**fields)


def with_equals_signs(text: str) -> str:
    """Write the rules in a text as `key=value`, however they were said, as in `aces high`."""
    return _SAID_RULE.sub(r"\1=", re.sub(r" ?= ?", "=", plain(text)))


def rules_text(rules: Rules) -> str:
    """Write rules as a transcript has them: the presets, the other changes, and the target.

    Under `deals=N` the target has no use, so it is left out unless it was changed.
    """
    words = house_rule_words(rules, leaving_out=("target",)) or ["standard"]
    if words[0] not in PRESETS:
        words.insert(0, "standard")
    if rules.deals is None or rules.target != _STANDARD.target:
        words.append(_write_setting(rules, "target"))
    return " ".join(words)


def house_rule_words(rules: Rules, leaving_out: tuple[str, ...] = ()) -> list[str]:
    """List the words for how rules differ from the standard: presets first, then settings.

    `leaving_out` names fields of `Rules` that are not to be mentioned.
    """
    fields = [field for field in changed_rules(rules) if field not in leaving_out]
    changes = [_write_setting(rules, field) for field in fields]
    presets = []
    for preset, settings in PRESETS.items():
        if settings and set(settings.split()) <= set(changes):
            presets.append(preset)
            changes = [change for change in changes if change not in settings.split()]
    return presets + changes


def changed_rules(rules: Rules) -> list[str]:
    """List the names of the fields of `rules` that are not at their defaults."""
    return [field for field in HOUSE_RULES if getattr(rules, field) != getattr(_STANDARD, field)]


def _write_setting(rules: Rules, field: str) -> str:
    """Write one field of the rules as `key=value`."""
    rule, value = HOUSE_RULES[field], getattr(rules, field)
    word_by_value = {meaning: word for word, meaning in rule.words.items()}
    return f"{rule.key}={word_by_value.get(value, value)}"


def _read_setting(setting: str) -> tuple[str, object]:
    """Read one `key=value` word. Return the name of its field in `Rules`, and the value."""
    key, _, word = setting.partition("=")
    if key not in _FIELD_BY_KEY:
        known = f"the presets are {listed(PRESETS)}; the rules are {listed(_FIELD_BY_KEY)}"
        hint = suggestion(key, [*PRESETS, *_FIELD_BY_KEY], known)
        raise SetupError(f"no rule {quoted(key)}: {hint}")
    field = _FIELD_BY_KEY[key]
    words = HOUSE_RULES[field].words
    if word in words:
        return field, words[word]
    if not words and re.fullmatch(r"-?[0-9]{1,9}", word):
        return field, int(word)
    wanted = listed(words, "or") if words else "a whole number"
    raise SetupError(f"{key}= takes {wanted}" + (f", not {quoted(word)}" if word else ""))
