"""The report of `rummy games`: the saved games as a list of results."""

import time
from pathlib import Path

from rummy_cli.bots.roster import is_rival, rating_of
from rummy_cli.engine.game import GameState
from rummy_cli.storage.rating import RatedGame
from rummy_cli.storage.saved_games import Listing, is_begun
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import as_subject
from rummy_cli.transcript import tags
from rummy_cli.transcript.reader import read_file
from rummy_cli.ui.drawing.styled_text import Line, Span, grid, paragraphs, safe, shortened

_HEADINGS = ["Game", "When", "Against", "Result", "Score", "Rating"]
# The most cells that these may take, so that a row fits in 80 columns.
_OPPONENTS_WIDTH, _NAME_WIDTH = 16, 8


def games_report(listing: Listing, advice: str, with_files: bool, width: int) -> list[Line]:
    """Draw a row for each save of the listing, and under them the `advice` on what to do next."""
    shown, left_out, rated = listing
    if not shown and not left_out:
        return paragraphs(["No saved games yet. Type rummy to play one."], width)
    rated_by_id = {each.entry.game_id: each for each in rated}
    rows = [
        [str(number), _when(shown[path]), *_game_columns(path, rated_by_id)]
        for number, path in enumerate(shown, 1)
    ]
    heading, *row_lines = grid([_HEADINGS, *rows], "><<<><")
    lines = [heading]
    for path, line in zip(shown, row_lines, strict=True):
        lines += [line, [Span(f"      {safe(str(path))}", "faint")]] if with_files else [line]
    if left_out:
        lines += paragraphs(
            [f"... and {left_out:,} older or not begun; rummy games --all lists them."], width
        )
    return [*lines, [], *paragraphs([advice], width, "faint")]


def _when(seconds: float) -> str:
    """Return the day and the time, or for an earlier year the day and the year."""
    then = time.localtime(seconds)
    is_this_year = then.tm_year == time.localtime().tm_year
    return time.strftime("%d %b %H:%M" if is_this_year else "%d %b %Y", then)


def _game_columns(path: Path, rated_by_id: dict[str, RatedGame]) -> list[str]:
    """Return a save's opponents, result, score (the person's first) and change of rating."""
    try:
        game = read_file(path).game
    except RummyError:
        return ["", "unreadable", "", ""]
    own = min(game.human_seats(), default=0)
    others = [seat for seat in range(len(game.players)) if seat != own]
    opponents = ", ".join(_opponent(game, seat) for seat in others)
    if day := tags.daily_date(game):
        opponents = f"Daily {day}"
    score = f"{game.totals[own]}-{_best_total(game, others)}"
    rated = rated_by_id.get(game.tags.get("id", "")) if tags.is_finished(game) else None
    return [shortened(opponents, _OPPONENTS_WIDTH), _outcome(game), score, _rating_change(rated)]


def _opponent(game: GameState, seat: int) -> str:
    """Return a seat's name, with its rating if it is a rival."""
    name, kind = game.players[seat]
    return f"{name} {rating_of(kind)}" if is_rival(kind) else name


def _best_total(game: GameState, seats: list[int]) -> int:
    """Return the total of whichever of these seats is doing best."""
    best = min if game.rules.scoring == "penalty" else max
    return best(game.totals[seat] for seat in seats)


def _outcome(game: GameState) -> str:
    """Say who won or resigned, or how far an unfinished game has come."""
    names = [shortened(as_subject(name), _NAME_WIDTH) for name in game.names()]
    if (seat := tags.resigned_seat(game)) is not None:
        return f"{names[seat]} resigned"
    if game.winner is not None:
        return f"{names[game.winner]} won"
    return f"left in round {len(game.rounds)}" if is_begun(game) else "not begun"


def _rating_change(game: RatedGame | None) -> str:
    """Write the rating after a game and its change, or nothing for an unrated game."""
    if game is None:
        return ""
    before, after = round(game.before.value), round(game.after.value)
    return f"{after} ({after - before:+})"
