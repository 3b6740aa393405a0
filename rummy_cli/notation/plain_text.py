"""Typed or pasted text in one plain form, for whatever reads it next."""

import unicodedata


def plain(text: str) -> str:
    """Undo what editors and chat apps do to text, and fold its case and spacing."""
    if not text.isascii():
        text = "".join(map(_plain_character, unicodedata.normalize("NFKC", text)))
    return " ".join(text.lower().split())


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character in "\ufe0e\ufe0f":  # Invisible marks and emoji selectors.
        return ""
    return "-" if category == "Pd" or character == "\N{MINUS SIGN}" else character
