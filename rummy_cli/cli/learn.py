"""`rummy learn`."""

from functools import partial

import click

from rummy_cli.cli.display import display_options
from rummy_cli.cli.sit_down import open_autosave, sit_down
from rummy_cli.table import lesson


@click.command()
@display_options
def learn() -> None:
    """Learn to play in five minutes, at the real table."""
    with open_autosave() as autosave:
        sit_down(partial(lesson.learn, autosave), autosave.profile, is_forgiving=True)
