"""The command `rummy daily`, which starts or continues the day's five deals."""

import sys
from datetime import date, datetime
from functools import partial
from pathlib import Path

import click

from rummy_cli.cli.display import table_options
from rummy_cli.cli.play import open_autosave, save_option, sit_down, start_saving
from rummy_cli.sitting.new_games import own_name, reopen, resumed_game
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.study.daily import daily_game, unfinished_daily
from rummy_cli.ui.drawing.console import is_terminal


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
    leave it, this command continues it.
    """
    day = other_day.date() if other_day else date.today()
    with open_autosave() as autosave:
        left = unfinished_daily(autosave.record, day) if is_terminal(sys.stdin) else None
        if left is None:
            loop = daily_game(day, own_name())
        else:
            loop = resumed_game(reopen(left.path, save, autosave, real_cards=False), [], None)
        start_saving(autosave, save, is_new=left is None)
        sit_down(partial(Sitting(autosave).run, loop), autosave.record)
