"""The daily deals at the table: which attempt to sit down to, what is said, and the result."""

from datetime import date
from pathlib import Path

from rummy_cli.engine.game import GameState
from rummy_cli.sitting.events import DailyScored, Said
from rummy_cli.sitting.farewell import analyze_arguments, for_player
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.waits import Awaited, Steps, Wait, answer_to, computed, yes_or_no
from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.record import Record
from rummy_cli.storage.saved_games import number_of
from rummy_cli.study.daily import (
    first_attempt,
    left_daily,
    score_daily,
    unfinished_daily,
    why_uncounted,
)
from rummy_cli.transcript.tags import daily_date


def choose_attempt(record: Record, day: date) -> Steps[Path | date | None]:
    """Find out what `daily` should do: continue a save, deal a day's cards, or nothing.

    An attempt of another day that still counts is offered first. If today's is finished, its result
    is shown, and the person is asked whether to play it again.
    """
    catch_up(record)
    if left := unfinished_daily(record, day):
        return left.path
    if day != date.today():
        return day
    if left := left_daily(record):
        question = f"Your daily of {daily_date(left.game)} is unfinished. Finish it first?"
        if (answer := (yield from yes_or_no(0, question, default="yes"))) is not False:
            return left.path if answer else None
    if not any(entry.day == str(day) for entry in record.dailies()):
        return day
    played = first_attempt(record, day)
    if played and played.game.winner is not None:
        arguments = for_player(str(number_of(record, played.path)))
        yield from _show_result(played.game, record, arguments)
    else:
        yield Said(["You have had your attempt at today's daily."], "bold")
    return day if (yield from yes_or_no(0, "Play it again, uncounted?")) else None


def daily_remarks(game: LiveGame) -> list[str]:
    """Return what to say on sitting down to a daily: its aim, and whether this attempt counts."""
    aim = f"The daily deals of {daily_date(game.state)}. Play each deal for its points."
    if reason := why_uncounted(game.state, game.autosave.record):
        return [aim, f"This attempt does not count: {reason}."]
    return [aim, "This attempt counts, unless you take a hint or a take-back."]


def daily_result(game: LiveGame) -> Steps[bool]:
    """Show a finished daily's result, once its last score sheet has been read.

    Return False if the person leaves at that sheet.
    """
    sheet = Wait(Awaited.NEXT_DEAL, game.first_seat, "your result", may_skip=True, script_answer="")
    if (yield from answer_to(sheet)) is None:
        return False
    yield from _show_result(game.state, game.autosave.record, analyze_arguments(game.autosave))
    return True


def _show_result(state: GameState, record: Record, arguments: str) -> Steps[None]:
    """Have the coach judge a finished daily, and show it. `arguments` name it to a command."""
    score = yield from computed(lambda progress: score_daily(state, record, progress))
    yield DailyScored(score, arguments)
