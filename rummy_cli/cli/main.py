"""The `rummy` command. Subcommands load on demand, so that `--help` starts at once."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from rummy_cli import __version__
from rummy_cli.host_info import collect_garbage_rarely

_COMMANDS = {
    "play": "Play a game. This is the default: rummy hard easy",
    "games": "List your saved games.",
    "stats": "Show your win record.",
    "replay": "Step through a saved game, or compare the levels on it.",
    "analyze": "Find the mistakes and the luck in a saved game.",
    "simulate": "Compare bots: rummy simulate --hard vs --normal",
    "tournament": "Play every pair of bots and print a cross-table.",
}
_OWN_OPTIONS = ("-h", "--help", "--version")
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"rummy_cli.cli.{name}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:2], "--help"]
        elif not args and not ctx.resilient_parsing:
            args = ["play"]
        elif args and args[0] not in (*_COMMANDS, *_OWN_OPTIONS):
            from rummy_cli.engine.wording import quoted, suggestion

            is_word = args[0].isalpha() and not ctx.resilient_parsing
            if is_word and (hint := suggestion(args[0].lower(), _COMMANDS, "")):
                raise click.UsageError(f"no command {quoted(args[0])}: {hint}", ctx)
            args = ["play", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Caught here because click would give both the exit status 1."""
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # The reader has had enough, as `head` does.
            _discard_output()
            ctx.exit(0)
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        return result


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from rummy_cli.engine.build_info import BUILD_NAME

        click.echo(f"rummy {__version__} ({BUILD_NAME})")
        ctx.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and the build.",
)
def rummy() -> None:
    """Basic Rummy at a terminal prompt. With no command, it deals a game."""


def main() -> NoReturn:
    collect_garbage_rarely()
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
    gc.freeze()  # Spares Python a last collection of everything, just before it exits.
    sys.exit(status or 0)


def _discard_output() -> None:
    """Python flushes at exit, and would complain again of an output that takes nothing."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
