"""The daily deals at the table: what is said before them, and their result after them."""

from rummy_cli.sitting.events import DailyScored
from rummy_cli.sitting.farewell import analyze_arguments
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.waits import Steps, computed
from rummy_cli.study.daily import score_daily, why_uncounted
from rummy_cli.transcript.tags import daily_date


def daily_remarks(game: LiveGame) -> list[str]:
    """Return what to say on sitting down to a daily: its aim, and whether this attempt counts."""
    aim = f"The daily deals of {daily_date(game.state)}. Play each deal for its points."
    if reason := why_uncounted(game.state, game.autosave.record):
        return [aim, f"This attempt does not count: {reason}."]
    return [aim, "This attempt counts, unless you take a hint or a take-back."]


def daily_result(game: LiveGame) -> Steps[None]:
    """Have the coach judge a daily that has been played to its end, and show the result."""
    state, autosave = game.state, game.autosave
    score = yield from computed(lambda progress: score_daily(state, autosave.record, progress))
    yield DailyScored(score, analyze_arguments(autosave))
