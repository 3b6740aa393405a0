"""Warnings from code that has no screen of its own."""

from rummy_cli.support.wording import printable


def log_warning(text: str) -> None:
    """Send one printable line to the logger `rummy_cli`, which by default is standard error."""
    import logging  # Few runs warn.

    logging.getLogger("rummy_cli").warning(printable(text))
