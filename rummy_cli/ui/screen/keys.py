"""How a key is declared. Its binding, its place in the legend and its help all follow from that."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rummy_cli.ui.drawing.styled_text import Line, Span, flow

_LABELS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


def always() -> bool:
    return True


class Key(NamedTuple):
    """Keys that share their `help` are listed together, as are those that share a `legend`."""

    names: str  # prompt-toolkit's, with spaces between. Only the first is shown. Case is ignored.
    action: Callable[[], object]
    help: str = ""
    legend: str = ""
    is_active: Callable[[], bool] = always
    is_suggested: Callable[[], bool] = always  # Whether the legend shows it while it is active.

    @property
    def label(self) -> str:
        name = self.names.split()[0]
        return _LABELS.get(name, name.title())

    def spellings(self) -> set[str]:
        names = self.names.split()
        return {*names, *(name.upper() for name in names if len(name) == 1)}


def legend(keys: Iterable[Key], width: int) -> list[Line]:
    shown = ((key.legend, key) for key in keys if key.is_active() and key.is_suggested())
    items = [[Span(label, "note bold"), Span(f" {use}")] for use, label in _labels(shown).items()]
    return flow(items, width, gap=2)


def help_lines(keys: Iterable[Key]) -> list[str]:
    labels = _labels((key.help, key) for key in keys)
    column = max(map(len, labels.values())) + 2
    return [f"{label:<{column}}{use}" for use, label in labels.items()]


def _labels(uses: Iterable[tuple[str, Key]]) -> dict[str, str]:
    groups: dict[str, list[str]] = {}
    for use, key in uses:
        if use:
            groups.setdefault(use, []).append(key.label)
    return {use: "/".join(labels) for use, labels in groups.items()}
