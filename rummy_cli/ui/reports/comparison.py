"""The reports of `replay --compare`: where some bots differ on recorded games, as text or JSON."""

from collections.abc import Iterator

from rummy_cli.bots.borrowing import DECISION_KINDS
from rummy_cli.coach.compare import Comparison, Difference, Tally, pairs_of
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import play_text
from rummy_cli.support.wording import counted
from rummy_cli.ui.drawing.styled_text import Line, grid, paragraphs, shortened

_NAME_WIDTH = 20


def comparison_json(
    file: str, game: GameState, names: list[str], found: list[Comparison]
) -> dict[str, object]:
    """Return the keys that `--compare` adds to the JSON of `replay` for one game."""
    return {
        "decisions": [each.public(file).as_json() for each in found],
        "agreement": [
            {"seat": seat + 1, "decisions": total, "agreed": dict(zip(names, agreed, strict=True))}
            for seat, (total, agreed) in enumerate(_agreement(game, names, found))
        ],
    }


def tally_json(folder: str, names: list[str], tally: Tally) -> dict[str, object]:
    """Return what `replay FOLDER --compare --json` prints."""
    return {
        "file": folder,
        "games": tally.games,
        "decisions": tally.decisions,
        "differences": [
            {
                "levels": [each.first, each.second],
                "decision": each.decision,
                "count": tally.counts[each],
                "points": round(tally.mean_points(each), 2) + 0.0,
            }
            for each in _differences(names)
        ],
        "priced": tally.priced,
    }


def decision_lines(
    file: str, game: GameState, found: list[Comparison], width: int, with_agreed: bool
) -> Iterator[Line]:
    """List the decisions with each bot's play: all, or only those at which some bot differs."""
    for each in found:
        agreements = each.agreements()
        if all(agreements) and not with_agreed:
            continue
        decision, answers = each.decision, dict[str, list[str]]()
        for (name, play), agrees in zip(each.plays.items(), agreements, strict=True):
            answers.setdefault("same" if agrees else play_text(play), []).append(name)
        who, played = game.players[decision.seat].name, play_text(decision.played)
        yield from paragraphs([f"{decision.position_in(file)}  {who}: {played}"], width)
        others = [f"    {', '.join(group)}: {play}" for play, group in answers.items()]
        yield from paragraphs(others, width, "faint" if all(agreements) else "note")


def agreement_table(game: GameState, names: list[str], found: list[Comparison]) -> list[Line]:
    """Lay out how often each bot would have played as each seat did."""
    rows = [["Agreed with", "Decisions", *(shortened(name, _NAME_WIDTH) for name in names)]]
    for player, (total, agreed) in zip(game.players, _agreement(game, names, found), strict=True):
        shares = [f"{times / total:.0%}" if total else "-" for times in agreed]
        rows.append([shortened(player.name, _NAME_WIDTH), str(total), *shares])
    return grid(rows, "<" + ">" * (len(names) + 1))


def tally_report(names: list[str], tally: Tally, width: int) -> list[Line]:
    """Lay out how often the bots differ in each kind of decision, and the costliest positions."""
    size = f"{counted(tally.games, 'game')}, {counted(tally.decisions, 'decision')}"
    if not tally.counts:
        return paragraphs([f"{size}, and no difference."], width, "bold")
    rows = [["", "Decision", "Differ", "Better", "By, on average"]]
    for each in _differences(names):
        first, second = (shortened(name, _NAME_WIDTH // 2 + 2) for name in each[:2])
        count, points = tally.counts[each], tally.mean_points(each)
        verdict = [second if points > 0 else first, f"{abs(points):.1f} points"]
        pair = f"{first} and {second}" if each.decision == DECISION_KINDS[0] else ""
        is_level = not round(points, 1)
        rows.append([pair, each.decision, f"{count:,}", *(["-", "-"] if is_level else verdict)])
    differences = tally.counts.total()
    priced = "The points are the coach's"
    if tally.priced < differences:
        priced += f", from a sample of {tally.priced:,} of the {differences:,} differences"
    lines = [*paragraphs([f"{size}."], width, "bold"), *grid(rows, "<<><>")]
    lines += [*paragraphs([f"{priced}."], width, "faint"), []]
    lines += paragraphs(["The costliest, which rummy hint and rummy replay can open:"], width)
    for position in tally.costliest:
        lines += paragraphs([f"{position.position}  {position.points:.1f} points"], width, "bold")
        lines += paragraphs([f"    {position.better}", f"    not {position.worse}"], width)
    return lines


def _differences(names: list[str]) -> list[Difference]:
    """List every way in which two of these bots can differ."""
    return [Difference(*pair, kind) for pair in pairs_of(names) for kind in DECISION_KINDS]


def _agreement(
    game: GameState, names: list[str], found: list[Comparison]
) -> list[tuple[int, list[int]]]:
    """Count each seat's decisions, and for each bot those in which it agreed."""
    summary = []
    for seat in range(len(game.players)):
        own = [each.agreements() for each in found if each.decision.seat == seat]
        summary.append((len(own), [sum(row[bot] for row in own) for bot in range(len(names))]))
    return summary
