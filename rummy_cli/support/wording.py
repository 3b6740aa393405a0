"""Small helpers for writing messages in English."""

from collections.abc import Iterable
from typing import NamedTuple

RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
SUIT_WORDS = ("club", "diamond", "heart", "spade")


class _Pronoun(NamedTuple):
    """The forms that a pronoun takes in a sentence."""

    as_subject: str
    as_object: str
    possessive: str


# The names that people give themselves which are pronouns, in lower case.
_PRONOUNS = {
    "you": _Pronoun("You", "you", "your"),
    "me": _Pronoun("I", "me", "my"),
    "i": _Pronoun("I", "me", "my"),
}


def quoted(text: str) -> str:
    """Quote a user's words for an error message: cut short, and with control characters escaped."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def suggestion(word: str, choices: Iterable[str], otherwise: str) -> str:
    """Return "did you mean X?" for the choice nearest to `word`, or `otherwise` if none is near."""
    from difflib import get_close_matches  # Only a typo pays for this import.

    near = get_close_matches(word[:40], list(choices), n=1, cutoff=0.65)
    return f"did you mean {near[0]}?" if near else otherwise


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join words as a sentence does: "1, 2 and 3"."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    """Write a number with its noun: "1 card" or "1,200 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def plural(noun: str) -> str:
    """Return the plural of a regular noun: "sevens" or "sixes"."""
    return f"{noun}es" if noun.endswith("x") else f"{noun}s"


def is_pronoun(name: str) -> bool:
    """Return whether a player's name is "You", "Me" or "I", and so changes a sentence's grammar."""
    return name.lower() in _PRONOUNS


def as_subject(name: str) -> str:
    """Return a player's name as the subject of a sentence: "Me" becomes "I"."""
    return _PRONOUNS[name.lower()].as_subject if is_pronoun(name) else name


def as_object(name: str) -> str:
    """Return a player's name as the object of a sentence: "You" becomes "you", and "I" "me"."""
    return _PRONOUNS[name.lower()].as_object if is_pronoun(name) else name


def possessive(name: str, starts_sentence: bool = False) -> str:
    """Return a player's name as an owner: "Ann's", "James'" or "your"."""
    if pronoun := _PRONOUNS.get(name.lower()):
        return pronoun.possessive.title() if starts_sentence else pronoun.possessive
    return f"{name}'" if name.endswith(("s", "S")) else f"{name}'s"


def conjugated(name: str, verb: str) -> str:
    """Return a verb in the form that goes with a name: "lays off" for Ann, "lay off" for You."""
    if is_pronoun(name):
        return verb
    head, space, rest = verb.partition(" ")
    return {"go": "goes", "have": "has"}.get(head, f"{head}s") + space + rest


def does(name: str, verb: str) -> str:
    """Write that a player does something: "Ann goes out", or "You go out"."""
    return f"{as_subject(name)} {conjugated(name, verb)}"


def set_help(public_class: type, text: str) -> None:
    """Give a compiled class the text that `help` shows, since the compiler drops docstrings."""
    public_class.__doc__ = text


def printable(text: str) -> str:
    """Return the text on one line, with `?` in place of each control character."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)
