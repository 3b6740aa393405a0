"""The text of a game in progress: an opening that stays as it is, then the moves made since."""

import re

from rummy_cli.engine.game import GameState
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.text_lines import END_OF_FILE, LINE_END
from rummy_cli.transcript.writer import game_text, header_text, moves_text, notes_text, round_text

_AFTER_FIRST_MOVE = re.compile("[;；\u037e][^#＃]*")
_BEFORE_COMMENT = re.compile("[^#＃]*")


class Continuation:
    """The opening is the header, or all of a `text` that somebody has typed or added to.

    A turn in progress has no line ending yet, so that each move only makes the text longer.
    """

    def __init__(self, game: GameState, text: str | None = None) -> None:
        """`text`, if given, is what `game` was read from."""
        self._opening, self._newline = header_text(game), "\n"
        self._opening_notes: dict[str, str] = {}
        self._first_round = self._opening_hands_left = 0
        self._opening_moves: int | None = None  # Of that round, if the opening has its deal.
        if text is not None and text.removesuffix("\n") != game_text(game).removesuffix("\n"):
            self._newline = "\r\n" if "\r\n" in text else "\n"
            self._opening = text.rstrip(END_OF_FILE)
            if not self._opening.endswith(("\n", "\r")):
                self._opening += self._newline
            self._opening_notes = dict(game.notes)
            self._first_round = len(game.rounds) - 1
            self._opening_moves = len(game.rounds[-1].table.moves)
            self._opening_hands_left = len(game.rounds[-1].points_left or {})
        self._notes: dict[str, str] | None = None
        self._rounds = [""]  # The text of each round from the first, as `advance` last saw it.

    def advance(self, game: GameState) -> str | None:
        """Catch up with the game. Returns the text added, or None if earlier text changed too."""
        is_added_to = self._notes == game.notes
        if not is_added_to:
            self._notes = dict(game.notes)
        move_count = len(game.rounds[self._first_round].table.moves)
        if self._opening_moves is not None and move_count < self._opening_moves:
            self._opening = _without_moves_from(self._opening, move_count)
            self._opening_moves, is_added_to = move_count, False
        if self._first_round + len(self._rounds) > len(game.rounds):  # A deal was taken back.
            del self._rounds[len(game.rounds) - self._first_round :]
            is_added_to = False
        before = self._rounds.pop()
        indexes = range(self._first_round + len(self._rounds), len(game.rounds))
        texts = [self._round_text(game, index) for index in indexes]
        self._rounds += texts
        after = "".join(texts)
        return after[len(before) :] if is_added_to and after.startswith(before) else None

    def is_typed(self, round_index: int, entries: int) -> bool:
        """Whether somebody's own text holds a round's deal and that many moves and hands left."""
        if self._opening_moves is None:
            return False
        typed = (self._first_round, self._opening_moves + self._opening_hands_left)
        return (round_index, entries) <= typed

    def text(self) -> str:
        known = self._opening_notes.items()
        notes = dict(note for note in (self._notes or {}).items() if note not in known)
        notes_lines = notes_text(notes).replace("\n", self._newline)
        return "".join([self._opening, notes_lines, *self._rounds])

    def missing_line_end(self) -> str:
        last = self._rounds[-1]
        return self._newline if last and not last.endswith("\n") else ""

    def _round_text(self, game: GameState, index: int) -> str:
        played = game.rounds[index]
        if index == self._first_round and self._opening_moves is not None:
            text = moves_text(played, self._opening_moves, self._opening_hands_left)
        else:
            text = round_text(played)
        if played.table.has_drawn and played.table.ending is None:
            text = text.removesuffix("\n")
        return text.replace("\n", self._newline)


def _without_moves_from(text: str, move_count: int) -> str:
    """Take the melds and lay-offs of an undo out of the last turn. Comments stay."""
    line_numbers = read_text(text).move_lines[-1]
    parts = LINE_END.split(text)  # Lines and their endings, in turn.
    for number in set(line_numbers[move_count:]):
        has_the_draw = number in line_numbers[:move_count]
        undone = _AFTER_FIRST_MOVE if has_the_draw else _BEFORE_COMMENT
        parts[2 * number - 2] = undone.sub(" ", parts[2 * number - 2], count=1).strip()
    return "".join(parts)
