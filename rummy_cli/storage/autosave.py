"""Keeping one game safe while it is played: its save files and its entry in the win record."""

import os
import time
from pathlib import Path

from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.storage.data_folder import games_folder
from rummy_cli.storage.profile import Profile
from rummy_cli.storage.save_file import SaveFile
from rummy_cli.storage.win_record import result_of
from rummy_cli.transcript.reader import read_file


class Autosave:
    """Faults become `warnings` for the screen. Only games at a terminal have a `record`."""

    def __init__(self, at_terminal: bool) -> None:
        self._notices: list[str] = []
        self._save_warning: str | None = None
        self._has_warned = False
        self._files: list[SaveFile] = []
        self._behind: set[Path] = set()
        self.profile = Profile(self._notices.append) if at_terminal else None

    @property
    def paths(self) -> list[Path]:
        """The files that hold every move so far."""
        return [file.path for file in self._files if file.path not in self._behind]

    @property
    def has_lost_moves(self) -> bool:
        return bool(self._behind) and not self.paths

    def warnings(self) -> list[str]:
        """New warnings. A full or read-only disk gives one, though it hits the record too."""
        fresh = [self._save_warning] if self._save_warning else []
        fresh += [text for text in self._notices if not self._has_warned or "set aside" in text]
        self._save_warning = None
        self._notices.clear()
        return fresh

    def resume(self, path: Path) -> GameState:
        try:
            file, game = SaveFile.reopen(path)
        except OSError as error:
            game = read_file(path).game  # Names the cause if it cannot even be read.
            self._fall_behind(path, error)
        else:
            self._files.append(file)
        return game

    def identify(self, game: GameState) -> None:
        """Give a game at a terminal the identity under which it counts once."""
        if self.profile is not None:
            game.notes.setdefault("id", os.urandom(8).hex())
            game.date = game.date or time.strftime("%Y-%m-%d %H:%M")

    def begin(self, game: GameState, path: Path | None) -> None:
        """Save to `path`; with none, a game at a terminal goes to the data folder."""
        if path is not None and not path.parent.is_dir():
            raise RummyError(f"cannot save to {path}: there is no folder {path.parent}")
        automatic = path is None and self.profile is not None and not (self._files or self._behind)
        if automatic:
            path = games_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(2).hex()}.rummy"
        if path is not None:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                self.save_to(game, path)
            except OSError as error:
                self._fall_behind(path, error)
        self._note_saves(game)
        self.sync(game)

    def save_to(self, game: GameState, path: Path) -> None:
        """Save to one more file, now and after every later move."""
        if not any(file.path.resolve() == path.resolve() for file in self._files):
            self._files.append(SaveFile.create(path, game))
            self._note_saves(game)

    def can_take_back(self, game: GameState, move_count: int) -> bool:
        return all(file.can_take_back(game, move_count) for file in self._files)

    def sync(self, game: GameState) -> None:
        # The result goes first: killed in between, the game can be finished again and counts once.
        if game.winner is not None and self.profile is not None and (result := result_of(game)):
            self.profile.add_result(game.notes["id"], result)
        for file in self._files:
            try:
                file.sync(game)
                self._behind.discard(file.path)
            except OSError as error:
                self._fall_behind(file.path, error)
        if game.winner is not None:
            self._note_saves(game)

    def close(self) -> None:
        for file in self._files:
            file.close()

    def _note_saves(self, game: GameState) -> None:
        if self.profile is not None:
            for path in self.paths:
                self.profile.note_save(path, finished=game.winner is not None)

    def _fall_behind(self, path: Path, error: OSError) -> None:
        self._behind.add(path)
        if not self._has_warned:
            self._has_warned = True
            self._save_warning = (
                f"cannot save to {path} ({error.strerror}). "
                "The game goes on; type save PATH to keep it somewhere else"
            )
