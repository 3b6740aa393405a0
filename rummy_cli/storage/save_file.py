"""A transcript on disk that follows a game in progress, and never overwrites an edit."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Round
from rummy_cli.storage.locked_file import LockedFile
from rummy_cli.transcript.continuation import Continuation
from rummy_cli.transcript.reader import file_text, read_file, read_text


class SaveFile:
    """A move is one small write at the end, so saving does not slow as the game grows."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self._warn = warn
        self._file = LockedFile(path)
        self._text: Continuation | None = None
        self._encoding = "utf_8"
        self._written = bytearray()
        self._written_length = (0, 0)  # In rounds, and in moves of the last one.
        self._is_behind = True

    def load(self) -> GameState:
        """The game in the file. It is read under the lock, so no other game's move is missed."""
        name = str(self.path)
        if not self.path.is_file():
            return read_file(self.path).game  # It names the cause, or reads a pipe.
        try:
            data = self._file.read()
        except OSError:  # It is read-only, as the first `sync` will say.
            data = self.path.read_bytes()
        text, encoding = file_text(data, name)
        game = read_text(text, name).game
        self._go_on_from(data, game, text, encoding)
        return game

    def sync(self, game: GameState) -> None:
        """Bring the file up to date, or else leave it as it was.

        Raises OSError if it cannot be written, and RummyError if it is no longer this game's.
        """
        was_behind, self._is_behind = self._is_behind, True
        self._text = self._text or Continuation(game)
        added = self._text.advance(game)
        if added is None or was_behind or not self._file.is_untouched():
            self._take_in_changes(game)
            self._write_whole(game)
        elif added:
            self._append(added)
        self._written_length = _length(game)
        if game.rounds[-1].outcome is not None:
            self._file.flush_to_disk()
        self._is_behind = False

    def is_typed(self, round_index: int, entries: int) -> bool:
        return self._text is not None and self._text.is_typed(round_index, entries)

    def close(self) -> None:
        if self._text is not None and not self._is_behind and self._file.is_untouched():
            with contextlib.suppress(OSError):  # The file opens without these.
                self._append(self._text.missing_line_end())
                self._file.flush_to_disk()
        self._file.close()

    def _take_in_changes(self, game: GameState) -> None:
        is_gone = not self.path.exists()
        data = self._file.read()
        if data == self._written:
            return
        if is_gone:
            self._written.clear()
            self._warn(f"{self.path} was moved or deleted, so the game is being saved there again")
            return
        text, encoding = file_text(data, str(self.path))
        edited = read_text(text, str(self.path)).game
        if _length(edited) != self._written_length or not _leads_to(edited, game):
            raise RummyError(f"{self.path} holds other moves now")
        self._go_on_from(data, edited, text, encoding)
        self._warn(f"{self.path} was edited. The edit is kept, and the game is still saved there")

    def _go_on_from(self, data: bytes, game: GameState, text: str, encoding: str) -> None:
        self._text, self._encoding = Continuation(game, text), encoding
        self._written, self._written_length = bytearray(data), _length(game)

    def _write_whole(self, game: GameState) -> None:
        assert self._text is not None
        self._text.advance(game)
        data = self._text.text().encode(self._encoding, "replace")
        if not data.startswith(self._written):
            self._file.replace(data)
        elif data != self._written:
            self._file.append(data[len(self._written) :])
        self._written = bytearray(data)

    def _append(self, text: str) -> None:
        byte_order_mark = "".encode(self._encoding)
        data = text.encode(self._encoding).removeprefix(byte_order_mark)
        self._file.append(data)
        self._written += data


def _length(game: GameState) -> tuple[int, int]:
    return len(game.rounds), len(game.rounds[-1].table.moves)


def _leads_to(earlier: GameState, game: GameState) -> bool:
    """Whether the rest of the game's moves can follow. Names and notes are free to differ."""
    is_alike = earlier.rules == game.rules and len(earlier.rounds) <= len(game.rounds)
    return is_alike and all(map(_round_leads_to, earlier.rounds, game.rounds))


def _round_leads_to(earlier: Round, played: Round) -> bool:
    old, new, moves = earlier.deal(), played.deal(), earlier.moves()
    return (
        (old.dealer, old.hands, old.upcard) == (new.dealer, new.hands, new.upcard)
        and moves == played.moves()[: len(moves)]
        and all(map(bytearray.startswith, played.stock.orders, earlier.stock.orders))
    )
