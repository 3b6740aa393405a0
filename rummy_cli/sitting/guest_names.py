"""The names under which guests may join a hosted table."""

import re
import unicodedata
from collections.abc import Iterable

from rummy_cli.notation.plain_text import plain
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import is_pronoun, quoted

LONGEST_NAME = 20
_PUNCTUATION = " .'’-_"
# Unicode calls these letters or marks, but they show nothing. They are known here by their names.
_INVISIBLE = re.compile("FILLER|VARIATION SELECTOR|GRAPHEME JOINER|VOWEL INHERENT")


def checked_name(name: str, taken: Iterable[str]) -> str:
    """Return the name with its spaces tidied, or raise RummyError to say why it will not do."""
    name = " ".join(name.split())
    if is_pronoun(name):
        raise RummyError(f"join under your own name: the others would misread {quoted(name)}")
    if not name[:1].isalnum() or len(name) > LONGEST_NAME or not all(map(_is_allowed, name)):
        raise RummyError(f"join under your own name, of up to {LONGEST_NAME} letters or digits")
    if plain(name) in map(plain, taken):
        raise RummyError(f"somebody here is already called {name}: join under another name")
    return name


def _is_allowed(character: str) -> bool:
    """Whether it is a visible letter, digit or mark of any script, or a name's punctuation."""
    if _INVISIBLE.search(unicodedata.name(character, "")):
        return False
    is_mark = unicodedata.category(character) in ("Mn", "Mc")  # Such as the vowels of Hindi.
    return character.isalnum() or is_mark or character in _PUNCTUATION
