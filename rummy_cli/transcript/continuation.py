"""Keeps the text of a game in progress up to date, without rewriting what a person has typed."""

import re
from contextlib import suppress

from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Round
from rummy_cli.notation.plain_text import plain
from rummy_cli.support.errors import TranscriptError
from rummy_cli.transcript.header import header_text
from rummy_cli.transcript.reader import ROUND_LINE, read_text
from rummy_cli.transcript.text_lines import END_OF_FILE, LINE_END
from rummy_cli.transcript.writer import moves_text, round_text, tags_text

# Splits a line into its earlier moves if it has several, its last entry, and its comment.
_LINE_PARTS = re.compile("(?:([^#＃]*)[;；\u037e])?([^#＃]*)(.*)")


class Continuation:
    """The text of a game in progress: an opening that stays as it is, then the play since.

    The opening is the header, or the whole of a file that somebody has typed or edited. A turn in
    progress has no line ending yet, so that each move only makes the text longer and a save can
    just be appended to.
    """

    def __init__(self, game: GameState, text: str | None = None) -> None:
        """Begin the text of `game`. `text`, if given, is what the game was read from."""
        self._opening = header_text(game)  # The start of the text, which only an undo shortens.
        self._is_typed = text is not None  # Whether the opening is more than the header.
        self._newline = "\n"  # The line ending that the opening uses, and so the rest too.
        self._opening_tags: dict[str, str] = {}  # The tags that the opening already has.
        self._first_round = 0  # The index of the round in which the added text begins.
        # The `round_entries` of that round which the opening already has.
        self._opening_entries: list[object] = []
        self._tags: dict[str, str] | None = None  # The game's tags, as `advance` last saw them.
        self._rounds = [""]  # The added text of each round, as `advance` last saw it.
        if text is not None:
            self._newline = "\r\n" if "\r\n" in text else "\n"
            self._opening = text.rstrip(END_OF_FILE)
            if not self._opening.endswith(("\n", "\r")):
                self._opening += self._newline
            self._opening_tags = dict(game.tags)
            self._first_round, self._opening_entries = _last_round(game)

    def advance(self, game: GameState) -> str | None:
        """Bring the text up to date with the game, and return what was added to its end.

        Return None if earlier text changed too, as after an undo, and on the first call. The file
        must then be written whole, from `text`.
        """
        has_only_grown = self._tags == game.tags
        self._tags = dict(game.tags)
        while not self._opening_leads_to(game):
            self._shorten_opening()
            self._rounds, has_only_grown = [""], False
        if self._first_round + len(self._rounds) > len(game.rounds):  # A deal was taken back.
            del self._rounds[len(game.rounds) - self._first_round :]
            has_only_grown = False
        # Only the last round that was written can have changed, and more may have followed it.
        before = self._rounds.pop()
        indexes = range(self._first_round + len(self._rounds), len(game.rounds))
        texts = [self._round_text(game, index) for index in indexes]
        self._rounds += texts
        after = "".join(texts)
        return after[len(before) :] if has_only_grown and after.startswith(before) else None

    def forget_from(self, round_index: int, game: GameState) -> None:
        """Have the next `advance` write that round again, and all that follows it.

        Unless somebody typed the header, it is written again too, since its format may be another.
        """
        while self._opening_entries and self._first_round > round_index:
            self._shorten_opening()
        if not self._is_typed:
            self._opening = header_text(game)
        self._rounds, self._tags = [""], None

    def text(self) -> str:
        """Return the whole text as of the last `advance`: the opening, new tags, and the play."""
        tags = self._tags or {}
        new_tags = {
            key: value for key, value in tags.items() if self._opening_tags.get(key) != value
        }
        tags_lines = tags_text(new_tags).replace("\n", self._newline)
        return "".join([self._opening, tags_lines, *self._rounds])

    def missing_line_end(self) -> str:
        """Return the line ending that the text lacks while a turn is in progress, or else ""."""
        last = self._rounds[-1]
        return self._newline if last and not last.endswith("\n") else ""

    def _round_text(self, game: GameState, index: int) -> str:
        """Write what the opening lacks of the round at `index`, with the file's line endings."""
        played = game.rounds[index]
        if index == self._first_round and self._opening_entries:
            text = moves_text(played, skip=len(self._opening_entries) - 1)
        else:
            text = round_text(played)
        if played.table.has_drawn and played.table.ending is None:
            text = text.removesuffix("\n")
        return text.replace("\n", self._newline)

    def _opening_leads_to(self, game: GameState) -> bool:
        """Return whether the game still has every move of the opening. An undo can end that."""
        if not self._opening_entries:
            return True
        if self._first_round >= len(game.rounds):
            return False
        entries = round_entries(game.rounds[self._first_round])
        return entries[: len(self._opening_entries)] == self._opening_entries

    def _shorten_opening(self) -> None:
        """Cut the last move, `left` line or deal from the opening. Comments and tags stay."""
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
    """List all that an undo can take back from a round, in a form that can be compared.

    The entries are its deal, each move, any declared end, and what each unknown hand was left with.
    """
    deal, points_left = played.deal(), played.points_left or {}
    left = [(seat, points, played.cards_left(seat)) for seat, points in points_left.items()]
    end = [played.declared] if played.declared else []
    return [(deal.dealer, deal.hands, deal.upcard), *played.moves(), *end, *left]


def _last_round(game: GameState) -> tuple[int, list[object]]:
    """Return the index of a game's last round, and the `round_entries` of that round."""
    return len(game.rounds) - 1, round_entries(game.rounds[-1])


def _without_last_entry(text: str) -> tuple[str, str]:
    """Cut the last move or other entry from a text. Return the shorter text, and what was cut."""
    parts = LINE_END.split(text)  # Lines and their endings, in turn.
    for at in reversed(range(0, len(parts), 2)):
        found = _LINE_PARTS.fullmatch(parts[at])
        assert found is not None
        earlier, last, comment = found.groups("")
        if (entries := plain(earlier + last)) and not entries.startswith(("x-", "```")):
            kept = f"{earlier.rstrip()} {comment}".strip()
            parts[at : at + 2] = [kept, *parts[at + 1 : at + 2]] if kept else []
            return "".join(parts), plain(last)
    raise AssertionError("the text has no round")
