"""The reports of `stats` and `games`."""

import time
from pathlib import Path

from rummy_cli.engine.errors import RummyError
from rummy_cli.storage.profile import Result
from rummy_cli.storage.saved_games import is_begun
from rummy_cli.storage.win_record import Totals, by_level, totals
from rummy_cli.table.announcements import standings
from rummy_cli.transcript.reader import read_file
from rummy_cli.ui.drawing.styled_text import Line, Span, grid, paragraphs, safe
from rummy_cli.wording import as_subject

_GROUPS = {"unassisted": False, "assisted": True}


def stats_json(results: list[Result]) -> dict[str, object]:
    report: dict[str, object] = totals(results)._asdict()
    for group, assisted in _GROUPS.items():
        chosen = totals([result for result in results if result.assisted == assisted])
        levels = {level: each._asdict() for level, each in by_level(results, assisted).items()}
        report[group] = chosen._asdict() | {"levels": levels}
    return report


def stats_report(results: list[Result], width: int) -> list[Line]:
    if not results:
        return paragraphs(["No finished games yet. Type rummy to play one."], width)
    rows = [["Against", "Played", "Won", "Rate", "Rummies", "Streak", "Best streak"]]
    rows += [_row(level, each) for level, each in by_level(results, False).items()]
    rows += [_row(f"{level}, with hints", each) for level, each in by_level(results, True).items()]
    return grid([*rows, _row("all games", totals(results))], "<>>>>>>")


def games_report(paths: dict[Path, float], limit: int, width: int) -> list[Line]:
    if not paths:
        return paragraphs(["No saved games yet. Type rummy to play one."], width)
    lines = []
    for path, changed in list(paths.items())[:limit]:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(changed))
        lines += paragraphs([f"{when}  {_state(path)}"], width)
        lines.append([Span(f"  {safe(str(path))}", "faint")])
    if len(paths) > limit:
        lines += paragraphs([f"... and {len(paths) - limit:,} older; --all lists them."], width)
    return lines


def _row(label: str, each: Totals) -> list[str]:
    played, won, *others = map(str, each)
    return [label, played, won, f"{each.won / each.played:.0%}", *others]


def _state(path: Path) -> str:
    try:
        game = read_file(path).game
    except RummyError:
        return "unreadable (rummy replay FILE says why)"
    state = f"unfinished, round {len(game.rounds)}" if is_begun(game) else "dealt, not begun"
    if game.winner is not None:
        state = f"{as_subject(game.players[game.winner].name)} won"
    return f"{state} ({standings(game)})"
