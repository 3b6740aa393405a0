"""The command `rummy hint`, which advises on a saved or a described position."""

import re

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console
from rummy_cli.cli.peeking import count_as_help
from rummy_cli.cli.recorded_games import open_recorded
from rummy_cli.coach.advice import advice_on_all
from rummy_cli.coach.answers import answer
from rummy_cli.coach.coach import Against, Coach, coach_of_position
from rummy_cli.coach.decisions import view_at_end
from rummy_cli.coach.rollouts import Effort, Rollouts
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.players import HUMAN
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.set_position import Description, described_view
from rummy_cli.notation.parser import read_cards, read_command
from rummy_cli.seating.game_setup import name_players
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.support.errors import UnreadableMoveError
from rummy_cli.support.machine import usable_cores
from rummy_cli.support.wording import quoted
from rummy_cli.ui.drawing.plain_table import table_lines
from rummy_cli.ui.reports.progress_bar import ProgressBar

_MOST_ROLLOUTS = 100_000


def _cards(_: click.Context, __: click.Parameter, text: str | None) -> list[Cards]:
    """Read an option that lists cards."""
    try:
        return read_cards(text or "")
    except UnreadableMoveError as error:
        raise click.BadParameter(str(error)) from None


def _card(ctx: click.Context, param: click.Parameter, text: str | None) -> Cards:
    """Read an option that names one card. It is 0 if the option was not given."""
    cards = _cards(ctx, param, text)
    if text is not None and len(cards) != 1:
        raise click.BadParameter(f"name one card, not {len(cards)}")
    return sum(cards)


def _melds(ctx: click.Context, param: click.Parameter, text: str | None) -> list[Cards]:
    """Read an option that lists melds, with `;` between them."""
    return [sum(_cards(ctx, param, meld)) for meld in (text or "").split(";") if meld.strip()]


def _numbers(_: click.Context, __: click.Parameter, text: str | None) -> list[int] | None:
    """Read an option that lists whole numbers, with commas or spaces between them."""
    if text is None:
        return None
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch("[0-9]{1,6}", word) for word in words):
        raise click.BadParameter(f"write whole numbers, as in 7,10, not {quoted(text)}")
    return list(map(int, words))


@click.command()
@click.argument("file", required=False, type=click.Path(readable=False))
@click.option("--hand", metavar="CARDS", callback=_cards, help="Your hand before the draw.")
@click.option("--pile", metavar="CARDS", callback=_cards, help="The discards, with the top last.")
@click.option("--drew", metavar="CARD", callback=_card, help="The card that you have drawn.")
@click.option(
    "--took", metavar="CARD", callback=_card, help="Or the top of --pile, if you took it."
)
@click.option("--melds", metavar='"CARDS; CARDS"', callback=_melds, help="Those on the table.")
@click.option("--cards", "counts", metavar="N,N...", callback=_numbers, help="Each opponent's.")
@click.option("--scores", metavar="N,N...", callback=_numbers, help="The totals, yours first.")
@click.option(
    "--round", "number", metavar="N", type=click.IntRange(1, 999), help="It matters under deals=N."
)
@options.rules_option
@options.against_option
@click.option("--all", "every_play", is_flag=True, help="Rank every play.")
@click.option(
    "--rollouts",
    metavar="N",
    type=click.IntRange(1, _MOST_ROLLOUTS),
    help="Play the leading plays out N times each.",
)
@options.seed_option
@options.jobs_option
@options.player_option
@options.json_option
@display_options
def hint(
    file: str | None,
    hand: list[Cards],
    pile: list[Cards],
    drew: Cards,
    took: Cards,
    melds: list[Cards],
    counts: list[int] | None,
    scores: list[int] | None,
    number: int | None,
    rules: Rules | None,
    against: Against,
    every_play: bool,
    rollouts: int | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Advise the seat to move at the end of FILE, at FILE:LINE, or in a position that you describe.

    FILE may be the word last, for your latest game, or a game's number in rummy games. With --hand
    you are seat 1, against one opponent with a full hand unless --cards says otherwise.
    """
    if file is not None:
        if hand or pile or drew or took or melds or counts or scores or number or rules:
            raise click.UsageError("give a FILE or describe a position, not both")
        _, path, (game, _), place = open_recorded(file)
        if place is not None:
            game.cut(*place)
            game.tags.pop("resigned", None)
        view = view_at_end(game, path)
        with options.usage_errors():
            coach = Coach(game, against)
        count_as_help(game)
    elif not hand or not pile:
        raise click.UsageError("name a FILE, or give a position with --hand and --pile")
    elif drew and took:
        raise click.UsageError("a turn has one draw or one take: give --drew or --took")
    else:
        described = Description(
            rules or Rules(), sum(hand), pile, melds, counts, scores, drew, took, number
        )
        with options.usage_errors():
            view = described_view(described)
            seated = name_players([HUMAN] * view.table.start.players, ["You"])
            coach = coach_of_position(view, against, [name for name, _ in seated])
    effort = Effort(rollouts, seed or 0, jobs or usable_cores()) if rollouts else None
    if as_json:
        # A program is given the same reasons as by `advise`, in which seats have no names.
        weighing, names = coach.weigh(view), coach_of_position(view).names
        advice = (
            _rolled_out(weighing, effort).advice(names)
            if effort
            else advice_on_all(weighing, names)
        )
        levels, plays = list(map(str, coach.opponents(view))), [each.as_json() for each in advice]
        options.print_json({"seat": view.seat, "against": levels, "plays": plays})
        return
    console = open_console()
    scene = Scene(view, coach.names, sorted_hand(view.hand_bits, view.rules))
    console.show(table_lines(scene, console.width, console.plain))
    console.say(*answer(view, coach, read_command("hint all" if every_play else "hint")))
    if effort:
        console.say("", *_rolled_out(coach.weigh(view), effort).report())


def _rolled_out(weighing: Weighing, effort: Effort) -> Rollouts:
    """Play each of the best plays out many times, with a progress bar, and return the results."""
    with ProgressBar(open_console().plain) as bar:
        return Rollouts(weighing, effort, bar.update)
