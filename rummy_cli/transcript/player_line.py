"""The value of a `player N:` line: a name, then a kind in brackets. Either may be quoted."""

import json
import re

from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.notation.parser import plain

MAX_NAME = 100

# Spaces, and the invisible marks that chat apps put around pasted text.
_BLANKS = " \t\xa0\u3000\u200b\u200e\u200f\u202a\u202c\u2060\u2066\u2068\u2069\ufeff"
_QUOTED = r'"(?:[^"\\]|\\.)*"|“[^”]*”'
_KIND = rf"(?:[(（]\s*(?P<kind>{_QUOTED}|[^()#）]*)\s*[)）])?"
# A bracket is part of the name when another follows it.
_BARE_NAME = r"[^()#（]*(?:[(（][^()#（）]*[)）][^()#（]*(?=[(（]))*?"
_PLAYER = re.compile(rf"(?P<name>{_QUOTED}|{_BARE_NAME})\s*{_KIND}\s*(?:#.*)?")
_NEEDS_QUOTES = re.compile(r'[#()\[\]{}<>"“（）]|^\s|\s$')


def check_name(name: str) -> str:
    if not name.strip():
        raise SetupError("a player needs a name")
    if len(name) > MAX_NAME:
        raise SetupError(f"a name may have {MAX_NAME} characters at most, not {len(name):,}")
    return name


def read_player(text: str) -> Player:
    # Runs of spaces are folded first: they would make a failing match take quadratic time.
    found = _PLAYER.fullmatch(re.sub(r"\s{101,}", " ", text.strip().strip(_BLANKS)))
    if not found:
        raise SetupError('write a player as Ann (human); quote a name with brackets: "Ann (2)"')
    kind = _unquoted(found["kind"] or "") or HUMAN.text
    # Levels are case-blind like the rest of the file. A class or a path is not.
    kind = kind if ":" in kind else plain(kind)
    return Player(check_name(_unquoted(found["name"])), Kind(kind))


def write_player(player: Player) -> str:
    return f"{_quoted(player.name)} ({_quoted(player.kind.text)})"


def _unquoted(text: str) -> str:
    text = text.strip()
    if text.startswith("“") and text.endswith("”"):
        return text[1:-1]
    if not text.startswith('"'):
        return text
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        raise SetupError("a name that starts with a quote must be one whole JSON string") from None


def _quoted(text: str) -> str:
    if text.isprintable() and not _NEEDS_QUOTES.search(text):
        return text
    escaped = (json.dumps(letter, ensure_ascii=not letter.isprintable())[1:-1] for letter in text)
    return f'"{"".join(escaped)}"'
