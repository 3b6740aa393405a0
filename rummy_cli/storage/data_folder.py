"""Where the user's data lives: the login's folder, and in it a folder for each named player."""

import contextlib
import os
import re
import time
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import quoted

PLAYER_VARIABLE = "RUMMY_PLAYER"

_LONGEST_NAME = 40  # A file name may have 255 bytes, and a character may take four.
_FOLDER_PREFIX = "player-"  # It keeps a name such as Con from being a device on Windows.
_UNSAFE_IN_FOLDER = re.compile(r'[<>:"/\\|?*.%]')  # These are written as in a URL: %2E for a dot.
_AUTOMATIC_PLACE = re.compile(rb"(?:^|[/\\])games[/\\][0-9-]{15}-[0-9a-f]{4}\.rummy$")
_JOINERS = "\u200c\u200d"  # They are invisible, and are part of Persian and Indian spelling.


def data_folder() -> Path:
    """Return `RUMMY_HOME`, or else the system's usual place for a program's data."""
    if home := os.environ.get("RUMMY_HOME"):
        return Path(home).absolute()
    from platformdirs import user_data_path

    return user_data_path("rummy", appauthor=False)


def games_folder() -> Path:
    """Return the folder of the player's automatic saves."""
    return player_folder() / "games"


def new_save_path() -> Path:
    """Return a path in the games folder for a game that begins now."""
    return games_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(2).hex()}.rummy"


def folder_places() -> set[bytes]:
    """Return the `place_of` each save in the games folder. With thousands, paths would be slow."""
    with contextlib.suppress(OSError):  # The folder may be missing.
        names = os.listdir(os.fsencode(games_folder()))  # noqa: PTH208
        return {
            b"games/" + name
            for name in names
            if name[-6:].lower() == b".rummy" and name[:1] != b"."
        }
    return set()


def place_of(path: Path) -> bytes:
    """Return a path as the record stores it, in bytes, since not every file name is valid text.

    One inside the player's folder is relative to that, so that the folder can be copied or moved.
    """
    whole = Path(os.path.abspath(path))  # noqa: PTH100 - It also takes out any `..`.
    with contextlib.suppress(ValueError):
        return os.fsencode(whole.relative_to(player_folder()).as_posix())
    return os.fsencode(whole)


def path_at(place: bytes) -> Path:
    """Return the path that a `place_of` stands for now.

    Versions up to 1.1 stored whole paths. One of those that leads to an automatic save stands
    for the player's own file of that name, if there is one.
    """
    folder, path = player_folder(), Path(os.fsdecode(place))
    own = folder / "games" / path.name
    is_moved = path.is_absolute() and is_automatic_save(place) and os.path.lexists(own)
    return own if is_moved else folder / path


def is_automatic_save(place: bytes) -> bool:
    """Whether a stored path has the form that `new_save_path` gives, in whatever data folder."""
    return _AUTOMATIC_PLACE.search(place) is not None


def choose_player(name: str) -> None:
    """Use this player's folder from now on, in this process and in those that it starts."""
    os.environ[PLAYER_VARIABLE] = _checked(name)


def player_name() -> str | None:
    """Return the chosen player's name as it was typed, or None if nobody was named."""
    name = os.environ.get(PLAYER_VARIABLE)
    return _checked(name) if name else None


def player_folder() -> Path:
    """Return the chosen player's folder, made yet or not. With no name it is the data folder."""
    name = player_name()
    if name is None:
        return data_folder()
    for known, folder in _folders_by_name().items():
        if _is_same_name(known, name):
            return folder
    escaped = _UNSAFE_IN_FOLDER.sub(lambda found: f"%{ord(found[0]):02X}", name)
    return data_folder() / f"{_FOLDER_PREFIX}{escaped}"


def is_new_player() -> bool:
    """Whether a player is named who has stored nothing yet."""
    return player_name() is not None and player_folder() not in _folders_by_name().values()


def other_players() -> list[str]:
    """Return the names of all who have a folder here, but for the chosen player."""
    own = player_folder()
    return [name for name, folder in _folders_by_name().items() if folder != own]


def _folders_by_name() -> dict[str, Path]:
    with contextlib.suppress(OSError):  # Whatever reads or writes there next will name the cause.
        folders = sorted(data_folder().glob(f"{_FOLDER_PREFIX}*/"))
        return {unquote(each.name.removeprefix(_FOLDER_PREFIX)): each for each in folders}
    return {}


def _is_same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case, or in how their accents are encoded."""
    first, second = (unicodedata.normalize("NFKD", name).casefold() for name in (one, other))
    return first == second


def _can_be_shown(character: str) -> bool:
    is_blank = "FILLER" in unicodedata.name(character, "")  # Unicode counts these as letters.
    return (character.isprintable() and not is_blank) or character in _JOINERS


def _checked(name: str) -> str:
    """Return the name with its spaces tidied. A SetupError says why it cannot be a player's."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not all(map(_can_be_shown, name)):
        raise SetupError(f"the name {quoted(name)} has a character that cannot be shown")
    if not any(map(str.isalnum, name)):
        raise SetupError(f"a player's name needs a letter or a digit, and {quoted(name)} has none")
    if len(name) > _LONGEST_NAME:
        raise SetupError(
            f"a player's name may have {_LONGEST_NAME} characters at most, not {len(name):,}"
        )
    return name
