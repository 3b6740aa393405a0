"""The report of `tournament`: a ranking, the win rates by seat, and a cross-table."""

from collections import Counter

import numpy as np

from rummy_cli.arena.results import PlayerResult
from rummy_cli.arena.standings import TournamentResult
from rummy_cli.support.wording import counted
from rummy_cli.ui.drawing.styled_text import Line, grid, paragraphs, width_of
from rummy_cli.ui.reports.match import RatesBySeat, interval_text, seat_table, short_names


def tournament_report(tournament: TournamentResult, by_seat: bool, width: int) -> list[Line]:
    """Lay out the whole report of `rummy tournament`, apart from its times."""
    names, results = short_names(tournament.players), tournament.matches
    remarks = ["Each cell is the row's wins against the column.", *_forfeit_list(tournament, names)]
    if unfinished := [result for result in results if not result.is_complete]:
        is_interrupted = any(result.interrupted for result in unfinished)
        why = "Interrupted" if is_interrupted else "Stopped by an error"
        pairs = f"{len(unfinished)} of {counted(len(results), 'pair')}"
        remarks.append(f"{why}: this is the result so far, with {pairs} unfinished.")
    games = counted(sum(result.games for result in results), "game")
    remarks.append(f"{games}. Seed {tournament.seed}. Rules: {results[0].rules[0]}.")
    table = _cross_table(tournament, names, with_intervals=True)
    if max(map(width_of, table)) > width:
        table = _cross_table(tournament, names, with_intervals=False)
    rated = [each.player - 1 for each in tournament.ratings]
    rates = [_rates_by_seat(names[player], tournament.duels_of(player)) for player in rated]
    seats = [*seat_table(rates, width), []] if by_seat and rates else []
    return [*_ranking_table(tournament, names), [], *seats, *table, [], *paragraphs(remarks, width)]


def _forfeit_list(tournament: TournamentResult, names: list[str]) -> list[str]:
    """Return a sentence for each player and cause of forfeit, over all its opponents."""
    games: Counter[tuple[int, str]] = Counter()
    firsts: dict[tuple[int, str], str] = {}
    for pair, result in tournament.pairs.items():
        for reason in result.forfeit_reasons:
            key = pair[reason.player], reason.cause
            games[key] += reason.games
            opponent = names[pair[1 - reason.player]]
            firsts.setdefault(key, f"first game {reason.first_game} against {opponent}")
    return [
        f"{names[player]} forfeited {counted(games[player, cause], 'game')}, {first}: it {cause}"
        for (player, cause), first in sorted(firsts.items())
    ]


def _ranking_table(tournament: TournamentResult, names: list[str]) -> list[Line]:
    """Lay out the entrants, best first, with Elo and win rate. --recover adds forfeits."""
    rows = [["", "", "Elo", "95% interval", "Games", "Won", "Forfeits"]]
    rated = {each.player - 1: each for each in tournament.ratings}
    for place, player in enumerate(tournament.ranking(), 1):
        duels, figures = tournament.duels_of(player), [""] * 5
        if rating := rated.get(player):
            games = 2 * sum(duel.rotations for duel in duels)
            won = sum(duel.wins for duel in duels) / games
            figures = [f"{rating.elo:+.0f}", "{:+.0f} to {:+.0f}".format(*rating.interval)]
            figures += [f"{games:,}", f"{won:.1%}", f"{rating.forfeits:,}"]
        rows.append([str(place), names[player], *figures])
    align = "><>>>>>" if tournament.matches[0].recover else "><>>>>"
    return grid([row[: len(align)] for row in rows], align)


def _rates_by_seat(name: str, duels: list[PlayerResult]) -> RatesBySeat:
    """Average a player's win rates by seat over its matches.

    The matches share their deals, so their intervals are averaged too, and not narrowed.
    """
    rotations = [duel.rotations for duel in duels]
    rates = np.average([duel.win_rate_by_seat for duel in duels], axis=0, weights=rotations)
    intervals = np.average([duel.interval_by_seat for duel in duels], axis=0, weights=rotations)
    return RatesBySeat(name, rates.tolist(), intervals.tolist())


def _cross_table(
    tournament: TournamentResult, names: list[str], with_intervals: bool
) -> list[Line]:
    """Lay out each player's win rate against each other player.

    Without intervals the table is narrow, and its columns go by their places in the ranking.
    """
    order = tournament.ranking()
    heads = [names[player] if with_intervals else str(at) for at, player in enumerate(order, 1)]
    rows = [["", "", *heads]]
    decimals = 1 if with_intervals else 0
    for place, one in enumerate(order, 1):
        row = [tournament.duels.get((one, other)) for other in order]
        rates = [f"{duel.win_rate:.{decimals}%}" if duel else "" for duel in row]
        rates[place - 1] = "-"
        rows.append([str(place), names[one], *rates])
        if with_intervals:
            rows.append(["", "", *(interval_text(duel) if duel else "" for duel in row)])
    return grid(rows, "><" + ">" * len(order))
