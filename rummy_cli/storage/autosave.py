"""Keeping one game's save files up to date, and saying at once when one is not."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from rummy_cli.engine.game import GameState
from rummy_cli.engine.rules import Rules
from rummy_cli.storage.catch_up import stage_of, take_in
from rummy_cli.storage.data_folder import games_folder
from rummy_cli.storage.record import PlayRecord, Stage
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import LockedFile, free_path
from rummy_cli.transcript.continuation import Continuation, round_entries
from rummy_cli.transcript.reader import file_text, read_file, read_text
from rummy_cli.transcript.text_lines import MAX_BYTES
from rummy_cli.transcript.writer import game_text, round_text


class SaveFile:
    """A transcript on disk that follows a game in progress, and never overwrites an edit.

    A move is one small write at the end, so saving does not slow as the game grows.
    """

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self._warn = warn
        self._file = LockedFile(path)
        self._text: Continuation | None = None  # The text that the file should have.
        self._encoding = "utf-8"
        self._written = bytearray()  # What the file held when it was last read or written.
        self._typed = (-1, 0)  # The last round that was typed by hand, and its count of entries.
        self._is_behind = True  # Whether the file has had no `sync` yet, or the last one failed.

    def load(self) -> GameState:
        """Lock the file and return the game in it, so that no other run's move is missed."""
        name = str(self.path)
        if not self.path.is_file():
            return read_file(self.path).game  # This names the cause, or reads a pipe.
        try:
            data = self._lock_and_read()
        except OSError:  # The file is read-only, as the first `sync` will say.
            data = self.path.read_bytes()
        text, encoding = file_text(data, name)
        game = read_text(text, name).game
        self._text, self._encoding, self._written = Continuation(game), encoding, bytearray(data)
        if text.removesuffix("\n") != game_text(game).removesuffix("\n"):
            self._text = Continuation(game, text)
            self._typed = (len(game.rounds) - 1, len(round_entries(game.rounds[-1])) - 1)
        return game

    def sync(self, game: GameState) -> None:
        """Bring the file up to date, or else leave it as it was.

        Raises OSError if it cannot be written, and RummyError if it is no longer this game's.
        """
        was_behind, self._is_behind = self._is_behind, True
        self._text = self._text or Continuation(game)
        added = self._text.advance(game)
        if added is None or was_behind or not self._file.is_untouched():
            self._take_in_edit()
            self._write_whole(game)
        elif added:
            self._append(added)
        if game.rounds[-1].outcome is not None:
            self._file.flush_to_disk()
        self._is_behind = False

    def rewrite_from(self, round_index: int, game: GameState) -> None:
        """Have the next `sync` write that round again, with all that follows it."""
        if self._text is not None:
            self._text.forget_from(round_index, game)

    def is_typed(self, round_index: int, entries: int) -> bool:
        """Whether a round's deal and that many moves and hands left were typed by hand."""
        return (round_index, entries) <= self._typed

    def close(self) -> None:
        """End the last line if it is open, and unlock the file."""
        if self._text is not None and not self._is_behind and self._file.is_untouched():
            with contextlib.suppress(OSError):  # The file can be read without either.
                self._append(self._text.missing_line_end())
                self._file.flush_to_disk()
        self._file.close()

    def _lock_and_read(self) -> bytes:
        return self._file.open().read(MAX_BYTES + 1)

    def _take_in_edit(self) -> None:
        """Keep what somebody has changed, provided that the game in the file is the same."""
        is_gone = not self.path.exists()
        data = self._lock_and_read()
        if data == self._written:
            return
        if is_gone:
            self._written.clear()
            self._warn(f"{self.path} was moved or deleted, so the game is being saved there again")
            return
        text, encoding = file_text(data, str(self.path))
        edited = read_text(text, str(self.path)).game
        saved = read_text(self._written.decode(self._encoding, "replace")).game
        if _rules_and_rounds(edited) != _rules_and_rounds(saved):
            raise RummyError(f"{self.path} holds another game now")
        self._text, self._encoding = Continuation(edited, text), encoding
        self._written = bytearray(data)
        self._warn(f"{self.path} was edited. The edit is kept, and the game is still saved there")

    def _write_whole(self, game: GameState) -> None:
        """Make the file hold the whole game, by adding to its end where that is enough."""
        assert self._text is not None
        self._text.advance(game)
        data = self._text.text().encode(self._encoding, "replace")
        if not data.startswith(self._written):
            self._file.replace(data)
        elif data != self._written:
            self._file.append(data[len(self._written) :])
        self._written = bytearray(data)

    def _append(self, text: str) -> None:
        """Add text at the file's end, in the encoding that the file has."""
        byte_order_mark = "".encode(self._encoding)
        data = text.encode(self._encoding).removeprefix(byte_order_mark)
        self._file.append(data)
        self._written += data


def _rules_and_rounds(game: GameState) -> tuple[Rules, list[str]]:
    """Return what makes two transcripts the same game: its rules, and the text of each round."""
    return game.rules, list(map(round_text, game.rounds))


class Autosave:
    """Keeps every save file of the game in play up to date.

    No fault stops the game. Each goes into `warnings`, and the next move tries again.
    The `record` learns from the saves as they are written, and from any that it misses later.
    """

    def __init__(self, record: PlayRecord) -> None:
        self.record = record
        self.warnings: list[str] = []
        self._files: list[SaveFile] = []
        self._failing: set[SaveFile] = set()  # The files whose last write failed.
        self._noted: tuple[Stage, list[Path]] | None = None  # What the record last took in.

    @property
    def paths(self) -> list[Path]:
        """The files that hold every move so far."""
        return [file.path for file in self._files if file not in self._failing]

    @property
    def has_lost_moves(self) -> bool:
        """Whether the game should be saved, and yet no file holds all of it."""
        return bool(self._files) and not self.paths

    def resume(self, path: Path) -> GameState:
        """Return the game in a file, and save to that file from now on."""
        self._files.append(SaveFile(path, self.warnings.append))
        return self._files[-1].load()

    @contextlib.contextmanager
    def switching_to(self, path: Path) -> Iterator[GameState]:
        """Yield the game in a file, and follow that game alone if the block raises no error."""
        file = SaveFile(path, self.warnings.append)
        with contextlib.ExitStack() as on_error:
            on_error.callback(file.close)
            yield file.load()
            on_error.pop_all()
        self.close()
        self._files.append(file)

    def add(self, path: Path) -> None:
        """Save to one more file from the next `sync` on. A missing folder is made."""
        if path != Path(os.devnull) and not self._saves_to(path):
            self._files.append(self._new_file(path))

    def save_now(self, game: GameState, path: Path) -> None:
        """Save to one more file, starting now. Raise OSError if it cannot be written."""
        if not self._saves_to(path):
            file = self._new_file(path)
            try:
                file.sync(game)
            except OSError:
                file.close()
                raise
            self._files.append(file)
        self.sync(game)

    def sync(self, game: GameState) -> None:
        """Write the game's new moves to every file, and tell the record of any change of state.

        Writing the record waits for the disk, which would hold up the first table. So a new game
        that `catch_up` would find anyway is left for `tell_record`.
        """
        for file in self._files.copy():
            self._sync_file(file, game)
        is_new = self._noted is None and stage_of(game) is Stage.OPEN
        if not (is_new and all(path.parent == games_folder() for path in self.paths)):
            self.tell_record(game)

    def tell_record(self, game: GameState) -> None:
        """Have the record take in the game as it was last saved, if its state has changed."""
        state = stage_of(game), self.paths
        if state != self._noted and take_in(self.record, game, self.paths):
            self._noted = state

    def rewrite_from(self, round_index: int, game: GameState) -> None:
        """Save a game in which that round has changed otherwise than by a move at its end."""
        for file in self._files:
            file.rewrite_from(round_index, game)
        self.sync(game)

    def is_typed(self, round_index: int, entries: int) -> bool:
        """Whether a round's deal and that many moves and hands left were typed into a save."""
        return any(file.is_typed(round_index, entries) for file in self._files)

    def close(self) -> None:
        """Let go of the files. The same `Autosave` can then follow another game."""
        for file in self._files:
            file.close()
        self._files, self._failing, self._noted = [], set(), None

    def _saves_to(self, path: Path) -> bool:
        return any(file.path.resolve() == path.resolve() for file in self._files)

    def _new_file(self, path: Path) -> SaveFile:
        """Return a save file at that path, which must not be a folder or hold anything yet."""
        # `os.path` never raises, as `Path` may. A barred folder gives a warning at the next sync.
        if os.path.isdir(path):  # noqa: PTH112
            raise RummyError(f"{path} is a folder: name a file to save to")
        if os.path.isfile(path) and path.stat().st_size:  # noqa: PTH113
            raise RummyError(f"{path} already exists: choose another name, or --resume it")
        return SaveFile(path, self.warnings.append)

    def _sync_file(self, file: SaveFile, game: GameState) -> None:
        """Bring one file up to date, and turn a failure into a warning."""
        try:
            file.sync(game)
            self._failing.discard(file)
        except RummyError:
            self._move_beside(file, game)
        except OSError as error:
            if file not in self._failing:
                self._failing.add(file)
                self.warnings.append(
                    f"cannot save to {file.path} ({error.strerror}). "
                    "The game goes on; type save PATH to keep it somewhere else"
                )

    def _move_beside(self, old: SaveFile, game: GameState) -> None:
        """Leave a file that another program has taken over, and save to a new one next to it."""
        old.close()
        beside = free_path(f"{old.path.with_suffix('')}-", old.path.suffix, first=2)
        new = SaveFile(beside, self.warnings.append)
        self._files[self._files.index(old)] = new
        self.warnings.append(
            f"{old.path} was changed by another program, and is left as it is. "
            f"The game goes on in {new.path}"
        )
        self._sync_file(new, game)


def check_not_in_play(path: Path) -> None:
    """Raise RummyError if rummy has this save open in another terminal."""
    with contextlib.closing(LockedFile(path)) as file, contextlib.suppress(OSError):
        file.open()


def check_folder(path: Path) -> None:
    """Refuse a path to save to whose folder does not exist, since it is probably mistyped."""
    if not path.parent.is_dir():
        raise RummyError(f"cannot save to {path}: there is no folder {path.parent}")
