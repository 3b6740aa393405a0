"""Small helpers for writing messages in English."""

from collections.abc import Iterable

RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
SUIT_WORDS = ("club", "diamond", "heart", "spade")

# Names that are pronouns: as the subject, as the object, and as the owner.
_PRONOUNS = {"you": ("You", "you", "your"), "me": ("I", "me", "my"), "i": ("I", "me", "my")}


def quoted(text: str) -> str:
    """A user's words for an error message: short, and with control characters spelled out."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def suggestion(word: str, choices: Iterable[str], otherwise: str) -> str:
    """Ask whether the nearest choice was meant, or say `otherwise` when none is near."""
    from difflib import get_close_matches  # Only a typo pays for this import.

    near = get_close_matches(word[:40], list(choices), n=1, cutoff=0.65)
    return f"did you mean {near[0]}?" if near else otherwise


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join words as a sentence does: "1, 2 and 3"."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def plural(noun: str) -> str:
    return f"{noun}es" if noun.endswith("x") else f"{noun}s"


def is_pronoun(name: str) -> bool:
    return name.lower() in _PRONOUNS


def as_subject(name: str) -> str:
    return _PRONOUNS.get(name.lower(), [name])[0]


def as_object(name: str) -> str:
    return _PRONOUNS.get(name.lower(), [name] * 2)[1]


def possessive(name: str, starts_sentence: bool = False) -> str:
    if forms := _PRONOUNS.get(name.lower()):
        return forms[2].title() if starts_sentence else forms[2]
    return f"{name}'" if name.endswith(("s", "S")) else f"{name}'s"


def conjugated(name: str, verb: str) -> str:
    """The present tense of a verb such as "lay off", with that name as its subject."""
    if is_pronoun(name):
        return verb
    head, space, rest = verb.partition(" ")
    return {"go": "goes", "have": "has"}.get(head, f"{head}s") + space + rest


def does(name: str, verb: str) -> str:
    return f"{as_subject(name)} {conjugated(name, verb)}"


def set_help(public_class: type, text: str) -> None:
    """Give a class the text that `help` shows. The compiler would drop a docstring."""
    public_class.__doc__ = text


def printable(text: str) -> str:
    """On one line, with `?` for each control character."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)
