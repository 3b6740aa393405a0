"""The command `rummy daily`, which starts or continues the day's five deals."""

from datetime import date, datetime
from functools import partial
from pathlib import Path

import click

from rummy_cli.cli.display import table_options
from rummy_cli.cli.play import open_autosave, save_option, sit_down
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.storage.autosave import check_folder


@click.command()
@click.option(
    "--date",
    "other_day",
    metavar="YYYY-MM-DD",
    type=click.DateTime(["%Y-%m-%d"]),
    help="Play another day's deals, which do not count.",
)
@save_option
@table_options
def daily(other_day: datetime | None, save: Path | None) -> None:
    """Play today's five deals against Normal, and see how many points your decisions gave away.

    Everybody has the same deals on the same day. Your first attempt without help counts. If you
    leave it, this command continues it, and afterwards it shows your result again.
    """
    day = other_day.date() if other_day else date.today()
    if save is not None:
        check_folder(save)
    with open_autosave() as autosave:
        sit_down(partial(Sitting(autosave).run_daily, day, save), autosave.record)
