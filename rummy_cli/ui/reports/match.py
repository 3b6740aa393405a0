"""The reports of `simulate` and `tournament`."""

from pathlib import Path

from rummy_cli.arena.results import MatchResult, PlayerResult
from rummy_cli.engine.build_info import BUILD_NAME
from rummy_cli.engine.wording import counted
from rummy_cli.ui.drawing.styled_text import Line, Span, cells, grid, padded, paragraphs, shortened

_NAME_WIDTH = 20
_MOST_RECORDINGS_SHOWN = 40


def match_report(result: MatchResult, asked_games: int, width: int) -> list[Line]:
    names = _labels([player.name for player in result.players])
    lines = paragraphs([_verdict(result, names)], width, "bold")
    if result.games:
        lines += [[], *_bars(result, names, width), [], *_player_table(result, names), []]
    if result.games and result.recordings:
        lines += [*_recordings(result, names, width), []]
    return lines + paragraphs(_facts(result, names, asked_games), width)


def running_score(result: MatchResult) -> str:
    return " ".join(f"{shortened(each.name, 10)} {each.win_rate:.0%}" for each in result.players)


def cross_table(
    kinds: list[str], results: dict[tuple[int, int], MatchResult], seed: int, width: int
) -> list[Line]:
    names = _labels(kinds)
    duels: dict[tuple[int, int], PlayerResult] = {}
    for (first, second), result in results.items():
        if result.games:
            duels[first, second], duels[second, first] = result.players

    def overall(player: int) -> float:
        rates = [duel.win_rate for (one, _), duel in duels.items() if one == player]
        return sum(rates) / len(rates) if rates else 0.0

    order = sorted(range(len(names)), key=overall, reverse=True)
    rows = [["", *(names[player] for player in order), "Mean"]]
    for one in order:
        row = [duels.get((one, other)) for other in order]
        rates = [f"{duel.win_rate:.1%}" if duel else "-" for duel in row]
        rows.append([names[one], *rates, f"{overall(one):.1%}"])
        rows.append(["", *(_interval(duel) if duel else "" for duel in row), ""])
    games = sum(result.games for result in results.values())
    notes = ["Each cell: the row's wins against the column, over their 95% interval."]
    notes.append(f"{counted(games, 'game')}, seed {seed}, {BUILD_NAME} build.")
    return [*grid(rows, "<" + ">" * (len(names) + 1)), [], *paragraphs(notes, width)]


def _labels(kinds: list[str]) -> list[str]:
    names = [kind if len(kind) <= _NAME_WIDTH else kind.rpartition(":")[2] for kind in kinds]
    names = [shortened(name, _NAME_WIDTH) for name in names]
    return [f"{name} #{n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def _verdict(result: MatchResult, names: list[str]) -> str:
    games, leader = counted(result.games, "game"), result.leader()
    if not result.games:
        return "Stopped before any game had finished."
    if leader is not None:
        claim = f"stronger than {names[1 - leader]}" if len(names) == 2 else "the strongest"
        return (
            f"{names[leader]} is {claim}: it won {result.players[leader].win_rate:.1%} of {games}."
        )
    if result.verdict == "level" and result.margin is not None:
        return f"Too close to call: after {games}, neither wins {0.5 + result.margin:.1%} or more."
    return f"Too close to call after {games}."


def _bars(result: MatchResult, names: list[str], width: int) -> list[Line]:
    name_width = max(map(cells, names))
    length = max(10, min(50, width - name_width - 10))
    lines = []
    for name, player in zip(names, result.players, strict=True):
        filled = round(player.win_rate * length)
        bar = [Span("#" * filled, "glow"), Span("." * (length - filled), "faint")]
        label = padded([Span(name)], name_width + 2)
        lines.append([*label, *bar, Span(f" {player.win_rate:6.1%}")])
    return lines


def _interval(player: PlayerResult) -> str:
    return "{:.1%}-{:.1%}".format(*player.interval)


def _player_table(result: MatchResult, names: list[str]) -> list[Line]:
    penalties = all("scoring=penalty" in rules for rules in result.rules)
    points = "Penalty/round" if penalties else "Points/round"
    rows = [["", "Games won", "95% interval", "Rounds won", points, "Rummies"]]
    for name, player in zip(names, result.players, strict=True):
        a_round = f"{player.points / result.rounds:.1f}"
        won, rummies = f"{player.rounds_won:,}", f"{player.rummies:,}"
        rows.append([name, f"{player.wins:,}", _interval(player), won, a_round, rummies])
    return grid(rows, "<>>>>>")


def _recordings(result: MatchResult, names: list[str], width: int) -> list[Line]:
    rows = [["Recording", "As recorded", *(f"{name} won" for name in names)]]
    for recording, wins in zip(result.recordings, result.wins_by_recording, strict=True):
        if sum(wins):
            file = shortened(Path(recording.file).name, 28)
            rows.append([file, shortened(recording.result, 36), *map(str, wins)])
    hidden = len(rows) - 1 - _MOST_RECORDINGS_SHOWN
    more = [f"... and {hidden:,} more; --json lists them all."] if hidden > 0 else []
    return grid(rows[: 1 + _MOST_RECORDINGS_SHOWN], "<<" + ">" * len(names)) + paragraphs(
        more, width
    )


def _facts(result: MatchResult, names: list[str], asked_games: int) -> list[str]:
    facts = []
    if elo := result.elo():
        facts.append(
            f"Elo: {names[0]} {elo.difference:+.0f} +/- {elo.error:.0f} against {names[1]}."
        )
    if result.games:
        facts.append(
            f"{counted(result.rounds, 'round')}, {result.turns / result.rounds:.1f} turns a round, "
            f"{counted(result.blocks, 'block')}, {counted(result.stalemates, 'stalemate')}."
        )
    if result.interrupted:
        facts.append(f"Interrupted: this is the result so far, of {counted(asked_games, 'game')}.")
    elif result.margin is not None:
        ending = "decided" if result.verdict else "had not decided at the limit of games"
        facts.append(f"The sequential test (SPRT) {ending}.")
    elif result.games != asked_games:
        facts.append(f"Rounded up from {asked_games:,} to {result.games:,} games: whole rotations.")
    speed = f"{result.turns / result.seconds:,.0f} turns a second"
    facts.append(f"Seed {result.seed}. Rules: {'; '.join(result.rules)}.")
    return [*facts, f"Took {result.seconds:.1f} s: {speed}, {BUILD_NAME} build."]
