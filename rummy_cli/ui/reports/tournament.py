"""The report of `tournament`: a ranking, and a cross-table."""

from collections import Counter

from rummy_cli.arena.standings import Standings
from rummy_cli.ui.drawing.styled_text import Line, grid, paragraphs, width_of
from rummy_cli.ui.reports.match import interval_text, labels
from rummy_cli.wording import counted


def tournament_json(standings: Standings, timing: bool) -> dict[str, object]:
    results, ratings = standings.results.values(), standings.ratings
    return {
        "seed": standings.seed,
        "players": [kind.text for kind in standings.seats],
        "matches": [each.as_json(timing) for each in results if each.games or each.interrupted],
        "ratings": [
            {"name": standings.seats[player].text, "player": player + 1} | ratings[player]._asdict()
            for player in standings.ranking()
            if player in ratings
        ],
        "interrupted": any(each.interrupted for each in results),
        "complete": all(each.is_complete for each in results),
    }


def tournament_report(standings: Standings, width: int) -> list[Line]:
    names, results = labels(standings.seats), standings.results
    notes = ["Each cell is the row's wins against the column.", *_forfeits(standings, names)]
    if unfinished := [result for result in results.values() if not result.is_complete]:
        why = (
            "Interrupted" if any(each.interrupted for each in unfinished) else "Stopped by an error"
        )
        pairs = f"{len(unfinished)} of {counted(len(results), 'pair')}"
        notes.append(f"{why}: this is the result so far, with {pairs} unfinished.")
    games = counted(sum(result.games for result in results.values()), "game")
    notes.append(f"{games}. Seed {standings.seed}. Rules: {next(iter(results.values())).rules[0]}.")
    table = _cross_table(standings, names, with_intervals=True)
    if max(map(width_of, table)) > width:
        table = _cross_table(standings, names, with_intervals=False)
    return [*_ranking(standings, names), [], *table, [], *paragraphs(notes, width)]


def _forfeits(standings: Standings, names: list[str]) -> list[str]:
    """A line for each player and cause, however many opponents it came up against."""
    games: Counter[tuple[int, str]] = Counter()
    firsts: dict[tuple[int, str], str] = {}
    for pair, result in standings.results.items():
        for reason in result.forfeit_reasons:
            key = pair[reason.player], reason.cause
            games[key] += reason.games
            opponent = names[pair[1 - reason.player]]
            firsts.setdefault(key, f"first game {reason.first_game} against {opponent}")
    return [
        f"{names[player]} forfeited {counted(games[player, cause], 'game')}, {first}: it {cause}"
        for (player, cause), first in sorted(firsts.items())
    ]


def _ranking(standings: Standings, names: list[str]) -> list[Line]:
    rows = [["", "", "Elo", "95% interval", "Games", "Won", "In seat 1", "In seat 2"]]
    for place, player in enumerate(standings.ranking(), 1):
        duels, figures = standings.duels_of(player), [""] * 6
        if rating := standings.ratings.get(player):
            rotations = sum(sum(duel.histogram) for duel in duels)
            first, second = (
                sum(duel.wins_by_seat[seat] for duel in duels) / rotations for seat in (0, 1)
            )
            figures = [f"{rating.elo:+.0f}", "{:+.0f} to {:+.0f}".format(*rating.interval)]
            figures += [
                f"{2 * rotations:,}",
                *(f"{rate:.1%}" for rate in ((first + second) / 2, first, second)),
            ]
        rows.append([str(place), names[player], *figures])
    return grid(rows, "><>>>>>>")


def _cross_table(standings: Standings, names: list[str], with_intervals: bool) -> list[Line]:
    """Without intervals it is narrow, and its columns go by their places in the ranking."""
    order = standings.ranking()
    heads = [names[player] if with_intervals else str(at) for at, player in enumerate(order, 1)]
    rows = [["", "", *heads]]
    for place, one in enumerate(order, 1):
        row = [standings.duels.get((one, other)) for other in order]
        rates = [f"{duel.win_rate:.{int(with_intervals)}%}" if duel else "" for duel in row]
        rates[place - 1] = "-"
        rows.append([str(place), names[one], *rates])
        if with_intervals:
            rows.append(["", "", *(interval_text(duel) if duel else "" for duel in row)])
    return grid(rows, "><" + ">" * len(order))
