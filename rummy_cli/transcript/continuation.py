"""The text of a game in progress: an opening that stays as it is, then the moves made since."""

import re
from contextlib import suppress

from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Round
from rummy_cli.notation.plain_text import plain
from rummy_cli.transcript.header import header_text
from rummy_cli.transcript.reader import ROUND_LINE, read_text
from rummy_cli.transcript.text_lines import END_OF_FILE, LINE_END, TranscriptError
from rummy_cli.transcript.writer import moves_text, round_text, tags_text

# A line's earlier moves if it has several, its last entry, and its comment.
_LINE = re.compile("(?:([^#＃]*)[;；\u037e])?([^#＃]*)(.*)")


class Continuation:
    """The opening is the header, or all of a `text` that somebody has typed or edited.

    A turn in progress has no line ending yet, so that each move only makes the text longer.
    """

    def __init__(self, game: GameState, text: str | None = None) -> None:
        """`text`, if given, is what `game` was read from."""
        self._opening, self._newline = header_text(game), "\n"
        self._opening_tags: dict[str, str] = {}
        self._first_round = 0  # The last round of the opening, where the added text begins.
        self._opening_entries: list[object] = []  # What the opening has of that round.
        self._tags: dict[str, str] | None = None
        self._rounds = [""]  # The added text of each round, as `advance` last saw it.
        if text is not None:
            self._newline = "\r\n" if "\r\n" in text else "\n"
            self._opening = text.rstrip(END_OF_FILE)
            if not self._opening.endswith(("\n", "\r")):
                self._opening += self._newline
            self._opening_tags = dict(game.tags)
            self._first_round, self._opening_entries = _last_round(game)

    def advance(self, game: GameState) -> str | None:
        """Catch up with the game. Returns the text added, or None if earlier text changed too."""
        is_added_to = self._tags == game.tags
        if not is_added_to:
            self._tags = dict(game.tags)
        while not self._opening_leads_to(game):
            self._shorten_opening()
            self._rounds, is_added_to = [""], False
        if self._first_round + len(self._rounds) > len(game.rounds):  # A deal was taken back.
            del self._rounds[len(game.rounds) - self._first_round :]
            is_added_to = False
        before = self._rounds.pop()
        indexes = range(self._first_round + len(self._rounds), len(game.rounds))
        texts = [self._round_text(game, index) for index in indexes]
        self._rounds += texts
        after = "".join(texts)
        return after[len(before) :] if is_added_to and after.startswith(before) else None

    def text(self) -> str:
        known = self._opening_tags.items()
        tags = dict(tag for tag in (self._tags or {}).items() if tag not in known)
        tags_lines = tags_text(tags).replace("\n", self._newline)
        return "".join([self._opening, tags_lines, *self._rounds])

    def missing_line_end(self) -> str:
        last = self._rounds[-1]
        return self._newline if last and not last.endswith("\n") else ""

    def _round_text(self, game: GameState, index: int) -> str:
        played = game.rounds[index]
        if index == self._first_round and self._opening_entries:
            text = moves_text(played, skip=len(self._opening_entries) - 1)
        else:
            text = round_text(played)
        if played.table.has_drawn and played.table.ending is None:
            text = text.removesuffix("\n")
        return text.replace("\n", self._newline)

    def _opening_leads_to(self, game: GameState) -> bool:
        """Whether the game has all that the opening has, which an undo can change."""
        if not self._opening_entries:
            return True
        if self._first_round >= len(game.rounds):
            return False
        entries = round_entries(game.rounds[self._first_round])
        return entries[: len(self._opening_entries)] == self._opening_entries

    def _shorten_opening(self) -> None:
        """Take out the opening's last move, hand left or deal. Comments and tags stay."""
        while True:
            self._opening, removed = _without_last_entry(self._opening)
            if (found := ROUND_LINE.fullmatch(removed)) and int(found[1]) == 1:
                self._first_round, self._opening_entries = 0, []
                return
            with suppress(TranscriptError):  # Half a deal cannot be read.
                shorter = read_text(self._opening).game
                self._first_round, self._opening_entries = _last_round(shorter)
                return


def round_entries(played: Round) -> list[object]:
    """A round's deal, then each move, then each hand left: all that an undo can take back."""
    deal, points_left = played.deal(), played.points_left or {}
    left = [(seat, points, played.cards_left(seat)) for seat, points in points_left.items()]
    return [(deal.dealer, deal.hands, deal.upcard), *played.moves(), *left]


def _last_round(game: GameState) -> tuple[int, list[object]]:
    return len(game.rounds) - 1, round_entries(game.rounds[-1])


def _without_last_entry(text: str) -> tuple[str, str]:
    """Returns the shorter text, and what was taken out of it."""
    parts = LINE_END.split(text)  # Lines and their endings, in turn.
    for at in reversed(range(0, len(parts), 2)):
        found = _LINE.fullmatch(parts[at])
        assert found is not None
        earlier, last, comment = found.groups("")
        if (entries := plain(earlier + last)) and not entries.startswith(("x-", "```")):
            kept = f"{earlier.rstrip()} {comment}".strip()
            parts[at : at + 2] = [kept, *parts[at + 1 : at + 2]] if kept else []
            return "".join(parts), plain(last)
    raise AssertionError("the text has no round")
