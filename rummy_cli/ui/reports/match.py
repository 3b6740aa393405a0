"""The report of `simulate`, and the progress line of any run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rummy_cli.arena.match import Match
from rummy_cli.arena.results import Borrowed, MatchResult, PlayerResult
from rummy_cli.arena.run import RotationListener
from rummy_cli.arena.statistics import interval, win_rate
from rummy_cli.engine.players import Kind
from rummy_cli.support.machine import BUILD_NAME
from rummy_cli.support.wording import counted, listed
from rummy_cli.ui.drawing.styled_text import (
    Line,
    Span,
    cells,
    grid,
    padded,
    paragraphs,
    safe,
    shortened,
    width_of,
)
from rummy_cli.ui.reports.progress_bar import ProgressBar

_NAME_WIDTH = 20
_MOST_RECORDINGS_SHOWN = 40
_DECISION_WORDS = {"draw": "draws", "lay": "meld timing", "discard": "discards"}


class RatesBySeat(NamedTuple):
    """One player's win rate in each seat, and the 95% interval of each."""

    name: str
    rates: list[float]
    intervals: list[tuple[float, float]]


def match_report(match: Match, result: MatchResult, by_seat: bool, width: int) -> list[Line]:
    """Lay out the whole report of `rummy simulate`, apart from its times."""
    names = short_names([player.name for player in result.players])
    lines = paragraphs([_headline(result, names)], width, "bold")
    if forfeits := sum(player.forfeits for player in result.players):
        lines += paragraphs([f"A forfeit decided {forfeits:,} of them."], width, "bold")
    if result.games:
        lines += [[], *_win_rate_bars(result, names, width), [], *_player_table(result, names), []]
    if result.why:
        lines += [*_why_lines(result, names, width), []]
    if result.games and (by_seat or result.identical):
        lines += [*seat_table(_rates_by_seat(result, names), width), []]
    if result.games and result.recordings:
        lines += [*_recordings_table(result, names, width), []]
    return lines + paragraphs(
        _forfeit_list(result, names) + _closing_remarks(match, result, names), width
    )


def timing_report(results: list[MatchResult]) -> list[str]:
    """Return the lines of a report that depend on the clock: thinking times and speed."""
    thinking: dict[str, list[PlayerResult]] = {}
    for result in results:
        for player in result.players:
            if player.timed_turns:
                thinking.setdefault(player.name, []).append(player)
    names = short_names(list(thinking))
    times = [
        f"{name} {_time_a_turn(own)}" for name, own in zip(names, thinking.values(), strict=True)
    ]
    seconds = sum(result.seconds for result in results)
    turns = sum(result.turns for result in results)
    speed = f"{turns / seconds:,.0f} turns a second, " if seconds else ""
    took = f"Took {seconds:.1f} s: {speed}{BUILD_NAME} build."
    return [f"Thinking time a turn: {', '.join(times)}.", took] if times else [took]


def _forfeit_list(result: MatchResult, names: list[str]) -> list[str]:
    """Return a sentence for each player and cause of forfeit."""
    return [
        f"{names[each.player]} forfeited {counted(each.games, 'game')}"
        + (f" to {names[1 - each.player]}" if len(names) == 2 else "")
        + f", first game {each.first_game}: it {each.cause}"
        for each in result.forfeit_reasons
    ]


@contextmanager
def match_progress(results: list[MatchResult], total: int) -> Iterator[RotationListener]:
    """Show a progress bar with the win rates so far, and yield the listener that updates it."""

    def show(_: object, current: MatchResult) -> None:
        if bar.is_due():
            rates = [f"{shortened(each.name, 10)} {each.win_rate:.0%}" for each in current.players]
            bar.update(sum(each.games for each in results), total, " ".join(rates))

    with ProgressBar() as bar:
        yield show


def short_names(names: Sequence[str], width: int = _NAME_WIDTH) -> list[str]:
    """Shorten names to fit a table, keeping the file, folder or options that tell a bot apart.

    Names that are still alike get a number.
    """
    choices = {name: _shorter_names(name, width) for name in names}
    short = []
    for name in names:
        taken = {each for other in choices if other != name for each in choices[other]}
        short.append(next((each for each in choices[name] if each not in taken), choices[name][0]))
    return [f"{name} #{n}" if short.count(name) > 1 else name for n, name in enumerate(short, 1)]


def _shorter_names(name: str, width: int) -> list[str]:
    """Return the ways to fit one name into a width, the best first."""
    if cells(safe(name)) <= width:
        return [safe(name)]
    kind = Kind(name)  # A bot with no name of its own goes by its SEAT word.
    names = [kind.short_name if kind.is_custom else name]
    if bot := kind.python_bot:
        file = Path(bot.place)
        names += [file.name, f"{file.parent.name}/{file.name}", bot.options or file.name]
    return [shortened(each, width) for each in [*names, "~" + name[1 - width :]]]


def interval_text(player: PlayerResult | Borrowed) -> str:
    """Return the 95% interval of a player's win rate as text, as in 48.1%-53.0%."""
    return "{:.1%}-{:.1%}".format(*player.interval)


def _time_a_turn(sides: list[PlayerResult]) -> str:
    """Return one bot's mean thinking time a turn, as in "12 ms", from its results in matches."""
    seconds = sum(each.thinking_seconds for each in sides)
    milliseconds = 1000 * seconds / sum(each.timed_turns for each in sides)
    return f"{milliseconds:,.0f} ms" if milliseconds >= 10 else f"{milliseconds:.2g} ms"


def _headline(result: MatchResult, names: list[str]) -> str:
    """Return the report's first sentence: who is stronger, or that it is too close to call."""
    games, leader = counted(result.games, "game"), result.leader()
    if not result.games:
        return "Stopped before any game had finished."
    if result.identical:
        return f"{listed(names)} played identically in all {games}: only the seat mattered."
    if leader is not None:
        claim = f"stronger than {names[1 - leader]}" if len(names) == 2 else "the strongest"
        return (
            f"{names[leader]} is {claim}: it won {result.players[leader].win_rate:.1%} of {games}."
        )
    if result.verdict == "level" and result.margin is not None:
        return f"Too close to call: after {games}, neither wins {0.5 + result.margin:.1%} or more."
    return f"Too close to call after {games}."


def _why_lines(result: MatchResult, names: list[str], width: int) -> list[Line]:
    """Lay out what each kind of decision earns the first bot, with a sentence to sum that up."""
    lender, borrower = short_names([player.name for player in result.players[:2]])
    par = 1 / len(names)
    rows = [[f"{borrower}, borrowing from {lender}", "Games won", "95% interval"]]
    for each in result.why:
        rows.append([_DECISION_WORDS[each.decision], f"{each.win_rate:.1%}", interval_text(each)])
    ranked = sorted(result.why, key=lambda each: -abs(each.win_rate - par))
    gains = [_DECISION_WORDS[each.decision] for each in ranked if each.interval[0] > par]
    losses = [_DECISION_WORDS[each.decision] for each in ranked if each.interval[1] < par]
    ways = {"gains": gains, "loses": losses}
    effects = [f"{verb} by its {listed(kinds)}" for verb, kinds in ways.items() if kinds]
    verdict = f"{lender} {', and '.join(effects)}."
    if not effects:
        verdict = "No kind of decision makes a clear difference by itself."
    legend = f"Each row plays against plain {borrower}, where par is {par:.0%}."
    return [*grid(rows, "<>>"), *paragraphs([legend], width), *paragraphs([verdict], width, "bold")]


def _win_rate_bars(result: MatchResult, names: list[str], width: int) -> list[Line]:
    """Draw a bar for each player's win rate."""
    name_width = max(map(cells, names))
    length = max(10, min(50, width - name_width - 10))
    lines = []
    for name, player in zip(names, result.players, strict=True):
        filled = round(player.win_rate * length)
        bar = [Span("#" * filled, "glow"), Span("." * (length - filled), "faint")]
        label = padded([Span(name)], name_width + 2)
        lines.append([*label, *bar, Span(f" {player.win_rate:6.1%}")])
    return lines


def _player_table(result: MatchResult, names: list[str]) -> list[Line]:
    """Lay out a row for each player, with its games, rounds, points and rummies."""
    penalties = all("scoring=penalty" in rules for rules in result.rules)
    points = "Penalty/round" if penalties else "Points/round"
    rows = [["", "Games won", "95% interval", "Rounds won", points, "Rummies"]]
    for name, player in zip(names, result.players, strict=True):
        a_round = f"{player.points / max(1, result.rounds):.1f}"
        won, rummies = f"{player.rounds_won:,}", f"{player.rummies:,}"
        rows.append([name, f"{player.wins:,}", interval_text(player), won, a_round, rummies])
    return grid(rows, "<>>>>>")


def seat_table(rows_of_rates: list[RatesBySeat], width: int) -> list[Line]:
    """Lay out win rates by seat, each above its 95% interval.

    The intervals are in whole points if tenths would not fit the width.
    """
    seats = range(1, len(rows_of_rates[0].rates) + 1)
    for form in ("{:.1%}-{:.1%}", "{:.0%}-{:.0%}"):
        rows = [["Win rate in seat", *map(str, seats)]]
        for name, rates, intervals in rows_of_rates:
            rows.append([name, *(f"{rate:.1%}" for rate in rates)])
            rows.append(["", *(form.format(*ends) for ends in intervals)])
        table = grid(rows, "<" + ">" * len(seats))
        if max(map(width_of, table)) <= width:
            break
    return table


def _rates_by_seat(result: MatchResult, names: list[str]) -> list[RatesBySeat]:
    """Return each player's win rates by seat, and then a row "anyone" for all of them together."""
    rows_of_rates = [
        RatesBySeat(name, player.win_rate_by_seat, player.interval_by_seat)
        for name, player in zip(names, result.players, strict=True)
    ]
    seats = result.seat_histograms
    return [
        *rows_of_rates,
        RatesBySeat("anyone", list(map(win_rate, seats)), list(map(interval, seats))),
    ]


def _recordings_table(result: MatchResult, names: list[str], width: int) -> list[Line]:
    """Lay out a row for each recording: how it ended, and how often each bot won its deals."""
    rows = [["Recording", "As recorded", *(f"{name} won" for name in names)]]
    for recording, wins in zip(result.recordings, result.wins_by_recording, strict=True):
        if sum(wins):
            file = shortened(Path(recording.file).name, 28)
            rows.append([file, shortened(recording.result, 36), *map(str, wins)])
    hidden = len(rows) - 1 - _MOST_RECORDINGS_SHOWN
    more = [f"... and {hidden:,} more; --json lists them all."] if hidden > 0 else []
    table = grid(rows[: 1 + _MOST_RECORDINGS_SHOWN], "<<" + ">" * len(names))
    return table + paragraphs(more, width)


def _closing_remarks(match: Match, result: MatchResult, names: list[str]) -> list[str]:
    """Return the sentences that end the report: Elo, how the run ended, seed and rules."""
    remarks, asked_games = [], counted(match.games, "game")
    if elo := result.elo():
        ends = "95% interval {:+.0f} to {:+.0f}".format(*elo.interval)
        remarks.append(f"Elo: {names[0]} {elo.difference:+.0f} against {names[1]} ({ends}).")
    if not result.is_complete:
        why = "Interrupted" if result.interrupted else "Stopped by an error"
        remarks.append(f"{why}: this is the result so far, of {asked_games}.")
    elif result.margin is not None:
        ending = "decided" if result.verdict else "had not decided at the limit of games"
        remarks.append(f"The sequential test (SPRT) {ending}.")
    elif result.games != match.games:
        remarks.append(
            f"Rounded up from {match.games:,} to {result.games:,} games: whole rotations."
        )
    return [*remarks, f"Seed {result.seed}. Rules: {'; '.join(result.rules)}."]
