"""The reports that can be asked for at the table, as lines for any front end to page through."""

from rummy_cli.sitting.events import GamesListed, StatsShown
from rummy_cli.ui.drawing.styled_text import Line
from rummy_cli.ui.reports.games import games_report
from rummy_cli.ui.reports.stats import stats_report


def report_lines(event: StatsShown | GamesListed, plain: bool, width: int) -> list[Line]:
    """Draw the report that an event carries."""
    if isinstance(event, StatsShown):
        return stats_report(event.overview, width, plain)
    advice = "To continue one, type resume and its number."
    return games_report(event.listing, advice, with_files=False, width=width)
