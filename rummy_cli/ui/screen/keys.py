"""How a key is declared. Its binding, its button, its legend and its help all follow from that."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rummy_cli.ui.drawing.styled_text import Line, Span, Target, flow

ANY_KEY = "<any>"  # The name of a key that stands for every key that has no other use.

_LABELS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}
# The keys that prompt-toolkit knows by other names.
_AS_PRESSED = {"enter": ["c-m", "c-j"], "space": [" "], "tab": ["c-i"]}


class Key(NamedTuple):
    """An action, with the keys and the button that do it.

    Keys that share their `help` are listed together, as are those that share a `legend`.
    """

    names: str  # The keys' names, with spaces between. Only the first is shown.
    action: Callable[[], object]
    help: str = ""  # Its line on the page of keys, if it has one.
    legend: str = ""  # Its word on the bottom line, if it has one. A click there presses the key.
    button: str = ""  # The text of its button, if it has one.

    @property
    def label(self) -> str:
        """The first key's name, as it is shown."""
        name = self.names.partition(" ")[0]
        return _LABELS.get(name, name.title())

    def answers_to(self, pressed: str) -> bool:
        """Whether a key, as prompt-toolkit names it, is one of these. Case is ignored."""
        return any(pressed.lower() in _AS_PRESSED.get(name, [name]) for name in self.names.split())


def key_target(keys: list[Key], key: Key) -> Target:
    """Return the click target for a span that is to press `key`, which is one of `keys`."""
    return ("key", keys.index(key))


def buttons(keys: list[Key], width: int) -> list[Line]:
    """Draw a button for each key that has one."""
    labelled = [key for key in keys if key.button]
    items = [[Span(f"[{key.button}]", "bold", key_target(keys, key))] for key in labelled]
    return flow(items, width, gap=2)


def legend(keys: list[Key], width: int) -> list[Line]:
    """Draw the bottom line, which names the most useful keys."""
    items = []
    for word, group in _grouped((key.legend, key) for key in keys).items():
        item: Line = []
        for key in group:
            item += [Span("/"), Span(key.label, "note bold", key_target(keys, key))]
        items.append([*item[1:], Span(f" {word}", "", key_target(keys, group[-1]))])
    return flow(items, width, gap=2)


def help_lines(keys: Iterable[Key]) -> list[str]:
    """Return the lines of the page that lists the keys."""
    groups = _grouped((key.help, key) for key in keys)
    labels = {use: "/".join(key.label for key in group) for use, group in groups.items()}
    column = max(map(len, labels.values())) + 2
    return [f"{label:<{column}}{use}" for use, label in labels.items()]


def _grouped(uses: Iterable[tuple[str, Key]]) -> dict[str, list[Key]]:
    """Gather keys by the text that is paired with them, leaving out those that have none."""
    groups: dict[str, list[Key]] = {}
    for use, key in uses:
        if use:
            groups.setdefault(use, []).append(key)
    return groups
