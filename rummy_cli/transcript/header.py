"""Reading and writing the lines of a transcript above its first round."""

import json
import re

from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.rng import MAX_SEED
from rummy_cli.engine.rules import HOUSE_RULES, MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy_cli.notation.house_rules import changed_rules, parse_rules, rules_text
from rummy_cli.notation.plain_text import plain
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import quoted

NEWEST_FORMAT = 3  # The highest N of `format: rummy N` that this program reads.
HEADER_KEYS = ("format", "player", "rules", "seed", "date")
MAX_NAME = 100  # The most characters in a player's name.

# Spaces, and the invisible marks that chat apps put around pasted text.
_BLANKS = " \t\xa0\u3000\u200b\u200e\u200f\u202a\u202c\u2060\u2066\u2068\u2069\ufeff"
_QUOTED = r'"(?:[^"\\]|\\.)*"|“[^”]*”'
_KIND = rf"(?:[(（]\s*(?P<kind>{_QUOTED}|[^()#）]*)\s*[)）])?"
# A bracket is part of the name when another follows it.
_BARE_NAME = r"[^()#（]*(?:[(（][^()#（）]*[)）][^()#（]*(?=[(（]))*?"
# All that follows `player N:`: a name, perhaps a kind in brackets, and perhaps a comment.
_PLAYER = re.compile(rf"(?P<name>{_QUOTED}|{_BARE_NAME})\s*{_KIND}\s*(?:#.*)?")
_NEEDS_QUOTES = re.compile(r'[#()\[\]{}<>"“（）]|^\s|\s$')


def _format_needed(game: GameState) -> int:
    """Return the oldest format that can hold the game, so that older programs can read it."""
    rules = game.rules
    if any(played.declared for played in game.rounds):
        return 3
    # Format 1 has `stock`, but not this value of it.
    if game.has_unknown_hands() or rules.stock == "turn-over":
        return 2
    return max((HOUSE_RULES[field].format for field in changed_rules(rules)), default=1)


def header_text(game: GameState) -> str:
    """Write a game's header: the format, the players, the rules, and any seed and date."""
    lines = [f"format: rummy {_format_needed(game)}"]
    lines += [f"player {seat}: {_player_text(who)}" for seat, who in enumerate(game.players, 1)]
    lines.append(f"rules: {rules_text(game.rules)}")
    if game.seed is not None:
        lines.append(f"seed: {game.seed}")
    if game.date is not None:
        lines.append(f"date: {game.date}")
    return "\n".join(lines) + "\n"


class Header:
    """Collects the lines of a header as they are read, in any order, and makes a game of them."""

    def __init__(self) -> None:
        self._players: dict[int, Player] = {}  # By seat, from 1.
        self._rules = Rules()
        self._seed: int | None = None
        self._date: str | None = None
        self._seen: set[str] = set()  # The keys that have been read, apart from the players'.

    @property
    def begun(self) -> bool:
        """Whether any line of the header has been read yet."""
        return bool(self._seen or self._players)

    def add_player(self, seat: int, text: str) -> None:
        """Take in a line `player N:`, given its seat from 1 and the text after the colon."""
        if not 1 <= seat <= MAX_PLAYERS:
            raise SetupError(f"there is no seat {seat}: players are numbered 1 to {MAX_PLAYERS}")
        if seat in self._players:
            raise SetupError(f"player {seat} is given twice")
        self._players[seat] = _read_player(text)

    def add(self, key: str, value: str) -> None:
        """Take in a `format:`, `rules:`, `date:` or `seed:` line."""
        if key in self._seen:
            raise SetupError(f"{key}: is given twice")
        self._seen.add(key)
        if key == "format":
            _check_format(value)
        elif key == "rules":
            self._rules = parse_rules(value)
        elif key == "date":
            self._date = value
        else:
            self._seed = _read_seed(value)

    def game(self) -> GameState:
        """Return a new game with these players and rules. Refuse if a player is missing."""
        seats = range(1, max([MIN_PLAYERS, *self._players]) + 1)
        for seat in seats:
            if seat not in self._players:
                raise SetupError(f"player {seat} is missing: add a line like `player {seat}: Ann`")
        players = [self._players[seat] for seat in seats]
        return GameState(players, self._rules, self._seed, self._date)


def _check_format(value: str) -> None:
    """Refuse the value of a `format:` line unless it is a format that this program reads."""
    found = re.fullmatch(r"rummy ?([0-9]{1,9})", value)
    if found and int(found[1]) > NEWEST_FORMAT:
        raise SetupError(f"format {found[1]} is newer than this program reads: upgrade rummy")
    if not found or int(found[1]) < 1:
        raise SetupError(
            f"unknown format {quoted(value)}: expected `rummy 1` to `rummy {NEWEST_FORMAT}`"
        )


def _read_seed(value: str) -> int:
    """Read the value of a `seed:` line, and refuse one that is out of range."""
    if not re.fullmatch("[0-9]{1,19}", value) or int(value) > MAX_SEED:
        raise SetupError(f"a seed is a whole number from 0 to {MAX_SEED}, not {quoted(value)}")
    return int(value)


def check_name(name: str) -> str:
    """Return a player's name as it is. Raise SetupError if it is blank or too long."""
    if not name.strip():
        raise SetupError("a player needs a name")
    if len(name) > MAX_NAME:
        raise SetupError(f"a name may have {MAX_NAME} characters at most, not {len(name):,}")
    return name


def _read_player(text: str) -> Player:
    """Read a player such as `Ann (human)`: a name, then a kind in brackets.

    Either may be in quotes. With no kind, the player is a person.
    """
    # Runs of spaces are folded first: they would make a failing match take quadratic time.
    found = _PLAYER.fullmatch(re.sub(r"\s{101,}", " ", text.strip().strip(_BLANKS)))
    if not found:
        raise SetupError('write a player as Ann (human); quote a name with brackets: "Ann (2)"')
    kind = _without_quotes(found["kind"] or "") or HUMAN.text
    # Levels are case-blind like the rest of the file. A class or a path is not.
    kind = kind if ":" in kind else plain(kind)
    return Player(check_name(_without_quotes(found["name"])), Kind(kind))


def _player_text(player: Player) -> str:
    """Write a player as a header has it, such as `Ann (human)`."""
    return f"{_quoted_if_needed(player.name)} ({_quoted_if_needed(player.kind.text)})"


def _without_quotes(text: str) -> str:
    """Return a name or a kind without its quotes. One in straight quotes is read as JSON."""
    text = text.strip()
    if text.startswith("“") and text.endswith("”"):
        return text[1:-1]
    if not text.startswith('"'):
        return text
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        raise SetupError("a name that starts with a quote must be one whole JSON string") from None


def _quoted_if_needed(text: str) -> str:
    """Return a name or a kind as it is, or as a JSON string if it would not read back bare."""
    if text.isprintable() and not _NEEDS_QUOTES.search(text):
        return text
    escaped = (json.dumps(letter, ensure_ascii=not letter.isprintable())[1:-1] for letter in text)
    return f'"{"".join(escaped)}"'
