"""Keeping one game's save files up to date, and saying at once when one is not."""

import os
from itertools import count
from pathlib import Path

from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.storage.profile import PlayProfile
from rummy_cli.storage.save_file import SaveFile


class Autosave:
    """No fault stops the game: it goes into `warnings`, and the next move tries again.

    The `profile` is told where the saves are, so that `--resume` and `last` can find them.
    """

    def __init__(self, profile: PlayProfile) -> None:
        self.profile = profile
        self.warnings: list[str] = []
        self._files: list[SaveFile] = []
        self._failing: set[SaveFile] = set()
        self._noted: set[tuple[Path, bool]] = set()

    @property
    def paths(self) -> list[Path]:
        """The files that hold every move so far."""
        return [file.path for file in self._files if file not in self._failing]

    @property
    def has_lost_moves(self) -> bool:
        return bool(self._files) and not self.paths

    def resume(self, path: Path) -> GameState:
        self._files.append(SaveFile(path, self.warnings.append))
        return self._files[-1].load()

    def add(self, path: Path) -> None:
        """Save to one more file from the next `sync` on. A missing folder is made."""
        if path != Path(os.devnull) and not self._follows(path):
            self._files.append(self._new_file(path))

    def save_now(self, game: GameState, path: Path) -> None:
        """As `add`, but a file that cannot be written now is refused with an OSError."""
        if not self._follows(path):
            file = self._new_file(path)
            try:
                file.sync(game)
            except OSError:
                file.close()
                raise
            self._files.append(file)
        self.sync(game)

    def sync(self, game: GameState) -> None:
        for file in self._files.copy():
            self._sync_file(file, game)
        for place in [(path, game.winner is not None) for path in self.paths]:
            if place not in self._noted:
                self._noted.add(place)
                self.profile.note_saves([place[0]], finished=place[1])

    def is_typed(self, round_index: int, entries: int) -> bool:
        """Whether that much of a round stands in text that somebody typed or edited."""
        return any(file.is_typed(round_index, entries) for file in self._files)

    def close(self) -> None:
        """It may then be used for another game."""
        for file in self._files:
            file.close()
        self._files, self._failing = [], set()

    def _follows(self, path: Path) -> bool:
        return any(file.path.resolve() == path.resolve() for file in self._files)

    def _new_file(self, path: Path) -> SaveFile:
        # Unlike those of `Path`, these never raise: a folder that is barred gives a warning later.
        if os.path.isdir(path):  # noqa: PTH112
            raise RummyError(f"{path} is a folder: name a file to save to")
        if os.path.isfile(path) and path.stat().st_size:  # noqa: PTH113
            raise RummyError(f"{path} already exists: choose another name, or --resume it")
        return SaveFile(path, self.warnings.append)

    def _sync_file(self, file: SaveFile, game: GameState) -> None:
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
        old.close()
        paths = (old.path.with_stem(f"{old.path.stem}-{number}") for number in count(2))
        new = SaveFile(
            next(path for path in paths if not os.path.lexists(path)), self.warnings.append
        )
        self._files[self._files.index(old)] = new
        self.warnings.append(
            f"{old.path} was changed by another program, and is left as it is. "
            f"The game goes on in {new.path}"
        )
        self._sync_file(new, game)


def check_folder(path: Path) -> None:
    """A mistyped folder is refused, not made."""
    if not path.parent.is_dir():
        raise RummyError(f"cannot save to {path}: there is no folder {path.parent}")
