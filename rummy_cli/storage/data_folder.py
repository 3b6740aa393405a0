"""Where the user's data lives."""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("RUMMY_HOME"):
        return Path(home).absolute()
    from platformdirs import user_data_path

    return user_data_path("rummy", appauthor=False)


def games_folder() -> Path:
    return data_folder() / "games"
