"""Evens out typed or pasted text, so that the parsers meet only one spelling of it."""

import unicodedata


def plain(text: str) -> str:
    """Return the text in lower case with single spaces, without what editors and chat apps add.

    Wide and styled characters become ordinary ones, invisible marks go, and any dash becomes `-`.
    """
    if not text.isascii():
        text = "".join(map(_plain_character, unicodedata.normalize("NFKC", text)))
    return " ".join(text.lower().split())


def _plain_character(character: str) -> str:
    """Return "" for an invisible character, `-` for any dash, and any other as it is."""
    category = unicodedata.category(character)
    if category == "Cf" or character in "\ufe0e\ufe0f":  # Invisible marks and emoji selectors.
        return ""
    return "-" if category == "Pd" or character == "\N{MINUS SIGN}" else character
