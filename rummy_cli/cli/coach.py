"""`rummy coach`."""

import sys
import time
from functools import partial
from pathlib import Path

import click

from rummy_cli.bots.game_setup import name_players
from rummy_cli.cli import options
from rummy_cli.cli.display import display_options
from rummy_cli.cli.sit_down import open_autosave, resume_from, sit_down, start_saving
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import HUMAN
from rummy_cli.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy_cli.table.real_cards import follow_real_cards
from rummy_cli.transcript.header import check_name
from rummy_cli.ui.drawing.console import is_terminal


@click.command()
@click.option(
    "--players", metavar="N", type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS), help="Default: 2."
)
@options.rules_option
@options.target_option
@click.option("--save", metavar="FILE", type=options.FILE, help="Save here, move by move.")
@options.resume_option
@click.option("--name", "names", metavar="NAME", multiple=True, help="Yours; repeat for others.")
@display_options
def coach(
    players: int | None,
    rules: Rules | None,
    target: int | None,
    save: Path | None,
    resume: str | None,
    names: tuple[str, ...],
) -> None:
    """Follow a game played with real cards, knowing only your hand. You are seat 1.

    Type your cards and the upcard, then each move as it happens: d 9h and x ks for your own, and
    for the others d or t, then what they lay and discard. Ask for a hint at any turn of yours.
    """
    if resume is not None and (players or rules or target or names):
        raise click.UsageError("a resumed game keeps its players, rules, target and names")
    with open_autosave() as autosave:
        if resume is None:
            with options.usage_errors():
                seated = name_players(
                    [HUMAN] * (players or 2), list(map(check_name, names or ["You"]))
                )
                game = GameState(seated, options.rules_in_force(rules, target, Rules()))
            game.date = time.strftime("%Y-%m-%d %H:%M") if is_terminal(sys.stdin) else None
        else:
            game = resume_from(resume, save, autosave, real_cards=True)
        start_saving(autosave, save, is_new=resume is None)
        sit_down(partial(follow_real_cards, game, autosave), autosave.profile)
