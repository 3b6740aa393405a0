"""The command `rummy replay`, which shows saved games or compares bots on them."""

import re
from dataclasses import dataclass
from pathlib import Path

import click

from rummy_cli.bots.roster import LEVELS, is_slow
from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console
from rummy_cli.cli.error_messages import report
from rummy_cli.cli.peeking import count_as_help, own_game_in_play
from rummy_cli.cli.recorded_games import (
    Group,
    WriteRows,
    csv_option,
    csv_rows,
    files_named,
    groups_of,
    open_recorded,
)
from rummy_cli.coach.compare import Tally, check_bots, compare, tally_files, tally_game
from rummy_cli.engine.players import Kind
from rummy_cli.seating.bot_factory import parse_seat
from rummy_cli.storage.commitment import cost_of_help
from rummy_cli.support.errors import RummyError
from rummy_cli.ui.drawing.console import Console, is_full_terminal
from rummy_cli.ui.reports import comparison
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.ui.reports.replay import position_story, replay_json, replay_story

# What begins another SEAT after a bot's options or its command, which may have commas of their own.
_NEXT_SEAT = re.compile(rf" *(?:[^,]+:|(?i:{'|'.join(LEVELS)})\b(?!=)|$)")
_FEWEST_GAMES_FOR_WORKERS = 100  # Quick bots get through fewer before workers could start.


def _read_levels(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[Kind]:
    """Parse every `--compare` into the levels or bots that they list, each once."""
    words = [word for text in texts for word in _seat_words(text) or [""]]
    with options.usage_errors():
        kinds = list({(kind.name, kind.text): kind for kind in map(parse_seat, words)}.values())
        if kinds:
            check_bots(kinds)
    return kinds


def _seat_words(text: str) -> list[str]:
    """Split a list of SEAT words at its commas, and a list of levels at its spaces too."""
    words: list[str] = []
    for part in text.split(","):
        if words and re.search("cmd:|:.*@", words[-1]) and not _NEXT_SEAT.match(part):
            words[-1] += f",{part}"
        else:
            words += [part.strip()] if re.search("[:=]", part) else part.split()
    return words


@click.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option(
    "--compare",
    "levels",
    metavar="LEVEL,LEVEL...",
    multiple=True,
    callback=_read_levels,
    help="Show where these levels or bots would play otherwise, and what that is worth.",
)
@click.option("--all", "with_agreed", is_flag=True, help="With --compare: list every decision.")
@csv_option
@click.option("--text", "as_text", is_flag=True, help="Print the game, even at a terminal.")
@options.jobs_option
@options.json_option
@display_options
@options.player_option
def replay(
    paths: tuple[str, ...],
    levels: list[Kind],
    with_agreed: bool,
    csv: Path | None,
    as_text: bool,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Show saved games. A PATH is a file, a folder, the word last, or a position as FILE:LINE.

    At a terminal, one game opens in a viewer that steps through it.
    """
    console, status = open_console(), 0
    if levels:
        is_printed = options.is_report_printed(csv, as_json)
        with csv_rows(csv) as write_rows:
            comparing = _Comparing(levels, console, write_rows, as_json, is_printed)
            for group in groups_of(paths, is_each_apart=as_json):
                status = comparing.run(group, with_agreed, jobs) or status
        return status
    if csv or with_agreed:
        raise click.UsageError("--csv and --all go with --compare, as in --compare normal,hard")
    words = [file for path in paths for file in files_named(path)]
    if len(words) == 1 and is_full_terminal() and not (as_text or as_json or console.plain):
        _open_viewer(words[0], console)
        return status
    for word in words:
        try:
            _print_game(word, console, as_json)
        except RummyError as error:
            status = report(error)
    return status


def _open_viewer(word: str, console: Console) -> None:
    """Step through a game on a full screen, and play on from it if the person asks to."""
    from rummy_cli.cli.play import play_on
    from rummy_cli.ui.screen.replay_viewer import ReplayViewer, Secret

    _, _, transcript, place = open_recorded(word)
    own = own_game_in_play(transcript.game)
    secret = own and Secret(own.seat, cost_of_help(own.game), own.note_help)
    if loop := ReplayViewer(transcript, console, secret).run(place):
        play_on(loop)


def _print_game(word: str, console: Console, as_json: bool) -> None:
    """Print a game, or the part of it that leads to a position, as text or as JSON."""
    _, file, (game, _), place = open_recorded(word)
    if place is not None:
        game.cut(*place)
    if as_json:
        options.print_json(replay_json(file, game))
        return
    own = own_game_in_play(game)
    seat = own.seat if own else None
    if place is None:
        console.show(replay_story(file, game, console.width, console.plain, seat))
    else:
        console.show(position_story(word, game, console.width, console.plain, seat))


@dataclass
class _Comparing:
    """One run of `--compare`: the bots, and where the answers go."""

    kinds: list[Kind]
    console: Console
    write_rows: WriteRows | None
    as_json: bool
    is_printed: bool

    @property
    def names(self) -> list[str]:
        return [kind.label for kind in self.kinds]

    def run(self, group: Group, with_agreed: bool, jobs: int | None) -> int:
        """Compare the bots on some games, and return the exit status: not 0 if a file is bad."""
        try:
            if group.files is not None:
                return self._on_many(group, jobs)
            self._on_game(group.word, with_agreed)
        except RummyError as error:
            return report(error)
        return 0

    def _on_game(self, word: str, with_agreed: bool) -> None:
        """Compare the bots on one game, or on one position of it."""
        name, file, transcript, place = open_recorded(word)
        game, console = transcript.game, self.console
        if place is None or place.round_index == len(game.rounds) - 1:
            count_as_help(game)
        found = compare(transcript, self.kinds, place)
        if self.write_rows:
            self.write_rows([each.public(file).as_row(game.names()) for each in found])
        if self.as_json:
            compared = comparison.comparison_json(file, game, self.names, found)
            options.print_json(replay_json(file, game) | compared)
        elif self.is_printed:
            with_agreed = with_agreed or place is not None
            console.show(comparison.decision_lines(name, game, found, console.width, with_agreed))
            console.show([[], *comparison.agreement_table(game, self.names, found), []])
            tally = tally_game(name, game, found)
            console.show(comparison.tally_report(self.names, tally, console.width))

    def _on_many(self, group: Group, jobs: int | None) -> int:
        """Compare the bots on several games, in one report."""
        total, errors, files, write_rows = Tally(), [], group.files or [], self.write_rows
        if len(files) < _FEWEST_GAMES_FOR_WORKERS and not any(map(is_slow, self.kinds)):
            jobs = jobs or 1
        with ProgressBar(self.console.plain) as bar:
            for each in tally_files(
                files, self.kinds, group.jobs(jobs), bar.update, bool(write_rows)
            ):
                total.merge(each.tally)
                errors += [each.error] if each.error else []
                if write_rows:
                    write_rows(each.rows)
        status = max(map(report, errors), default=0)
        if self.as_json:
            options.print_json(comparison.tally_json(group.word, self.names, total))
        elif self.is_printed and total.games:
            self.console.show(comparison.tally_report(self.names, total, self.console.width))
        return status
