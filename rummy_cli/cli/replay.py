"""The command `rummy replay`, which shows saved games or compares bots on them."""

import re

import click

from rummy_cli.bots.roster import LEVELS
from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console
from rummy_cli.cli.error_messages import report
from rummy_cli.cli.peeking import count_as_help, own_game_in_play
from rummy_cli.coach.compare import compare
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.seating.bot_factory import parse_seat
from rummy_cli.storage.commitment import cost_of_help
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.reader import Transcript, read_file
from rummy_cli.ui.drawing.console import Console, is_full_terminal
from rummy_cli.ui.reports import replay as reports

# A comma may also be part of a bot's options or its command.
_BETWEEN_SEATS = re.compile(rf",(?= *(?:[^,=]+:|(?i:{'|'.join(LEVELS)})\b(?!=)|$))")


def _read_levels(_: click.Context, __: click.Parameter, text: str | None) -> list[Kind]:
    """Parse `--compare` into the levels or bots that it lists, each once."""
    if text is None:
        return []
    words = [word for part in _BETWEEN_SEATS.split(text) for word in _seat_words(part.strip())]
    with options.usage_errors():
        kinds = list(map(parse_seat, dict.fromkeys(words or [""])))
    if HUMAN in kinds:
        raise click.BadParameter("a person cannot be compared: name levels or bots")
    if any(kind.name for kind in kinds):
        raise click.BadParameter("a comparison takes each SEAT alone, with no NAME= before it")
    return kinds


def _seat_words(part: str) -> list[str]:
    """Split a part of `--compare` into level names. A custom bot, which has a `:`, stays whole."""
    return [part] if ":" in part else part.lower().replace(",", " ").split()


@click.command()
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option(
    "--compare",
    "levels",
    metavar="LEVEL,LEVEL...",
    callback=_read_levels,
    help="Show what these levels or bots would have done at each decision.",
)
@click.option("--text", "as_text", is_flag=True, help="Print the game, even at a terminal.")
@options.json_option
@display_options
@options.player_option
def replay(files: tuple[str, ...], levels: list[Kind], as_text: bool, as_json: bool) -> int:
    """Show saved games. FILE may be the word last, for your latest game.

    At a terminal, one FILE opens in a viewer that steps through it.
    """
    console, status = open_console(), 0
    is_printed = levels or as_text or as_json or console.plain
    if len(files) == 1 and is_full_terminal() and not is_printed:
        from rummy_cli.cli.play import play_on
        from rummy_cli.ui.screen.replay_viewer import ReplayViewer, Secret

        transcript = read_file(options.transcript_path(files[0]))
        own = own_game_in_play(transcript.game)
        secret = own and Secret(own.seat, cost_of_help(own.game), own.note_help)
        if loop := ReplayViewer(transcript, console, secret).run():
            play_on(loop)
        return status
    for word in files:
        try:
            file = options.transcript_path(word)
            _print_game(file, read_file(file), levels, console, as_json)
        except RummyError as error:
            status = report(error)
    return status


def _print_game(
    file: str, transcript: Transcript, levels: list[Kind], console: Console, as_json: bool
) -> None:
    """Print a game's moves, or what the `levels` would have done in it, as text or as JSON."""
    game, kinds = transcript.game, [level.text for level in levels]
    if levels:
        count_as_help(game)
    found = list(compare(transcript, levels)) if levels else []
    if as_json:
        compared = reports.comparison_json(game, kinds, found) if levels else {}
        options.print_json(reports.replay_json(file, game) | compared)
    elif levels:
        console.show(reports.comparison_story(file, game, kinds, found, console.width))
    else:
        own = own_game_in_play(game)
        seat = own.seat if own else None
        console.show(reports.replay_story(file, game, console.width, console.plain, seat))
