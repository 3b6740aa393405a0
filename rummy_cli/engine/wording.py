"""Small helpers for writing messages in English."""

from collections.abc import Iterable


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


def set_help(public_class: type, text: str) -> None:
    """Give a class the text that `help` shows. The compiler would drop a docstring."""
    public_class.__doc__ = text
