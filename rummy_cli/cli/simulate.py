"""`rummy simulate`."""

from contextlib import ExitStack
from pathlib import Path

import click

from rummy_cli.arena.match import Match, Recording
from rummy_cli.arena.run_match import Listener
from rummy_cli.bots.game_setup import check_recorded_deals
from rummy_cli.cli import options
from rummy_cli.cli.match_options import default_games, match_options, run_on_screen
from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.rules import Rules
from rummy_cli.host_info import fresh_seed
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.reports.match import match_report

_GAMES_UNTIL_SURE = 100_000


@click.command(context_settings=options.SEAT_WORDS)
@match_options
@click.option("--until-sure", is_flag=True, help="Stop when a sequential test has decided.")
@click.option(
    "--margin",
    metavar="POINTS",
    type=options.FiniteRange(0.1, 40),
    default=2.0,
    help="The edge over 50% that --until-sure looks for. Default: 2.",
)
@click.option("--from", "source", metavar="PATH", type=options.FILE, help="Play recorded deals.")
@click.option("--save", metavar="DIR", type=options.FILE, help="Write a transcript a game.")
@click.option("--csv", "csv_path", metavar="FILE", type=options.FILE, help="Write a row a game.")
def simulate(
    words: tuple[str, ...],
    games: int | None,
    rules: Rules | None,
    target: int | None,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    move_timeout: float,
    as_json: bool,
    until_sure: bool,
    margin: float,
    source: Path | None,
    save: Path | None,
    csv_path: Path | None,
) -> None:
    """Compare 2 to 6 bots: rummy simulate --hard vs --normal

    A SEAT is easy, normal, hard, expert, expert@BUDGET, file.py:Class or module:Class. Each
    sequence of deals is played once with each bot in each seat.
    """
    seats = tuple(options.read_seats(words))
    if len(seats) < 2:
        raise click.UsageError("name two or more seats, as in: rummy simulate --hard vs --normal")
    if until_sure and len(seats) != 2:
        raise click.UsageError("--until-sure compares exactly two seats")
    recordings = () if source is None else _recordings(source, len(seats), rules, target)
    games = games or len(recordings) * len(seats) or (_GAMES_UNTIL_SURE if until_sure else None)
    with options.usage_errors():
        match = Match(
            seats,
            games or default_games(seats),
            fresh_seed() if seed is None else seed,
            options.rules_in_force(rules, target, Rules()),
            recordings,
            keep_transcripts=save is not None,
            move_timeout=move_timeout,
        )
    with ExitStack() as files:
        listeners = _writers(match, save, csv_path, files) if save or csv_path else []
        sure_by = margin / 100 if until_sure else None
        result = run_on_screen(match, jobs, scheduler, sure_by, listeners, save)
    if as_json:
        if result.games > match.games:
            warn(f"rounded up from {match.games} to {result.games} games: whole rotations")
        options.print_json(result.as_json())
    else:
        console = Console()
        console.show(match_report(result, match.games, console.width))
    if result.interrupted:
        raise KeyboardInterrupt


# The two helpers import on demand: a plain match takes a fifth of a second, start-up included.
def _writers(
    match: Match, save: Path | None, table: Path | None, files: ExitStack
) -> list[Listener]:
    from rummy_cli.arena.files import CsvTable, TranscriptFolder, open_csv

    writers: list[Listener] = [] if save is None else [TranscriptFolder(save, match.seed)]
    if table is not None:
        writers.append(CsvTable(files.enter_context(open_csv(table)), match))
    return writers


def _recordings(
    source: Path, seats: int, rules: Rules | None, target: int | None
) -> tuple[Recording, ...]:
    from rummy_cli.arena.files import read_recordings

    recordings = tuple(
        each._replace(rules=options.rules_in_force(rules, target, each.rules))
        for each in read_recordings(source)
    )
    for each in recordings:
        try:
            check_recorded_deals(each.deals, each.rules, seats)
        except SetupError as error:
            raise click.UsageError(f"{each.file}: {error}") from None
    return recordings
