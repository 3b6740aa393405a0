"""Where the user's data lives."""

import os
import time
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("RUMMY_HOME"):
        return Path(home).absolute()
    from platformdirs import user_data_path

    return user_data_path("rummy", appauthor=False)


def games_folder() -> Path:
    return data_folder() / "games"


def new_save_path() -> Path:
    return games_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(2).hex()}.rummy"


def uncounted_folder() -> Path:
    """Finished games wait here while the win record cannot be written."""
    return data_folder() / "uncounted"
