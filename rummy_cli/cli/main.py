"""The `rummy` command. Subcommands load on demand, so that `--help` starts at once."""

import io
import os
import re
import signal
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

import click

from rummy_cli import __version__
from rummy_cli.support.machine import BLAS_THREADS, BUILD_NAME, COMPILED, collect_garbage_rarely

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Each command's module in `cli/`, and its line in the help.
_COMMANDS = {
    "play": ("play", "Play a game. This is the default: rummy hard easy"),
    "learn": ("play", "Learn to play in five minutes."),
    "host": ("host", "Play with friends on other machines, who join with ssh."),
    "daily": ("daily", "Play today's five deals, and see how well you played."),
    "practice": ("practice", "Solve your own mistakes as puzzles."),
    "games": ("stats", "List your saved games."),
    "stats": ("stats", "Show your record, your rating, your dailies and your habits."),
    "settings": ("settings", "Show or change what is remembered: rummy settings pace 0"),
    "rules": ("settings", "Explain the rules, and list the house rules."),
    "tips": ("settings", "Give the rules of thumb for playing well."),
    "replay": ("replay", "Step through a saved game, or compare the levels on it."),
    "analyze": ("analyze", "Find the mistakes and the luck in a saved game."),
    "hint": ("hint", "Ask the coach about a saved game's last position, or any other."),
    "coach": ("play", "Follow a game played with real cards, with hints and the score."),
    "simulate": ("matches", "Compare bots: rummy simulate --hard vs --normal"),
    "tournament": ("matches", "Play every pair of bots and rank them by Elo."),
}
# Other words that people try, and the arguments that each stands for.
_OTHER_WORDS = {
    "resume continue": "play --resume",
    "new start game deal": "play",
    "tutor": "play --tutor",
    "keys": "play --keys",
    "lesson tutorial": "learn",
    "practise puzzles puzzle": "practice",
    "review analyse": "analyze",
    "list history saves": "games",
    "rating record score habits": "stats",
    "options config": "settings",
    "pace": "settings pace",
    "strategy": "tips",
    "compare": "simulate",
    "version": "--version",
}
_OWN_OPTIONS = ("-h", "--help", "--version")
_INTERRUPTED = 130
_SLOW_SECONDS = 2  # After more processor time than this, a build that is not compiled says so.


class _Commands(click.Group):
    """The group of subcommands, each imported only when it is used, with `play` as the default.

    It also mends common slips, such as `rummy help`, `rummy review` and `-hard`.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        module = import_module(f"rummy_cli.cli.{_COMMANDS[name][0]}")
        command: click.Command = getattr(module, name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, after mending common slips and putting `play` before a SEAT."""
        if args[:1] == ["help"]:
            args = [*_meaning_of(args[1:2])[:1], "--help"]
        elif args and _meaning_of(args[:1]) != args[:1]:
            args = [*_meaning_of(args[:1]), *args[1:]]
        elif not args and not ctx.resilient_parsing:
            args = ["play"]
        elif args and args[0] not in (*_COMMANDS, *_OWN_OPTIONS):
            from rummy_cli.support.wording import quoted, suggestion

            is_word = args[0].isalpha() and not ctx.resilient_parsing
            if is_word and (hint := suggestion(args[0].lower(), _COMMANDS, "")):
                raise click.UsageError(f"no command {quoted(args[0])}: {hint}", ctx)
            args = ["play", *args]
        if args and (command := self.get_command(ctx, args[0])):
            args = _with_dashes_mended(args, command)
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        """Complete a subcommand's name, or a word of `play`, since that is the default."""
        play = self.get_command(ctx, "play")
        assert play is not None
        seats = play.params[0].shell_complete(ctx, incomplete)
        options = play.shell_complete(click.Context(play, ctx), incomplete)
        items = [*super().shell_complete(ctx, incomplete), *seats, *options]
        return list({item.value: item for item in items}.values())

    def invoke(self, ctx: click.Context) -> Any:
        """Run the subcommand. A closed pipe and Ctrl-C get our exit statuses, and not click's 1."""
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except OSError as error:
            from rummy_cli.ui.drawing.console import is_closed_pipe

            if not is_closed_pipe(error):
                raise
            _discard_output()  # The reader has had enough, as `head` does.
            ctx.exit(0)
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        return result


def _meaning_of(first: list[str]) -> list[str]:
    """Return the arguments that a command line's first word stands for, or else just that word."""
    meanings = (
        meant for words, meant in _OTHER_WORDS.items() if first and first[0] in words.split()
    )
    return next(meanings, "").split() or first


def _with_dashes_mended(args: list[str], command: click.Command) -> list[str]:
    """Mend the words that click would take for short options, as `-hard` for `-h -a -r -d`.

    That one becomes `--hard`. A position on standard input, such as `-:12`, moves behind a `--`.
    An option's value, and all after `--`, are left alone.
    """
    options = [param for param in command.params if isinstance(param, click.Option)]
    take_values = {flag for option in options if not option.is_flag for flag in option.opts}
    mended, positions = args[:1], []
    for word in args[1:]:
        is_value = mended[-1] in take_values or "--" in mended
        if word.startswith("-:") and not is_value:
            positions.append(word)
        else:
            mended.append(f"-{word}" if re.match("-[A-Za-z]{2}", word) and not is_value else word)
    return [*mended, "--", *positions] if positions else mended


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(
    f"{__version__} ({BUILD_NAME})",
    message="rummy %(version)s",
    help="Show the version and the build.",
)
def rummy() -> None:
    """Basic Rummy at a terminal prompt. With no command, it deals a game."""


def main() -> NoReturn:
    """Set the process up, run the command line, and exit with its status."""
    collect_garbage_rarely()
    os.environ.setdefault(BLAS_THREADS, "1")  # Expert's matrices are too small to share.
    # A stream that the shell has closed is None, and its number would go to the next file opened.
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115
    if sys.stdout is None:
        sys.exit("error: cannot write: standard output is closed")
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = rummy.main(prog_name="rummy", standalone_mode=False)
    except (click.Abort, KeyboardInterrupt):
        status = _INTERRUPTED
    except Exception as error:
        from rummy_cli.cli.error_messages import report

        status = report(error)
        _discard_output()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Another Ctrl-C would only spoil the exit.
    if not COMPILED and sum(os.times()[:4]) > _SLOW_SECONDS:
        from rummy_cli.support.installation import not_compiled_message
        from rummy_cli.ui.drawing.console import warn

        warn(not_compiled_message())
    sys.exit(status or 0)


def _discard_output() -> None:
    """Drop standard output if it cannot be written, so that Python does not complain at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        from rummy_cli.ui.drawing.console import discard_output

        discard_output()
