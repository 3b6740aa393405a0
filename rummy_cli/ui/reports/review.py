"""The report of `analyze`."""

from rummy_cli.coach.review import Finding, Review, explain
from rummy_cli.coach.weighing import play_text
from rummy_cli.engine.game import GameState
from rummy_cli.ui.drawing.hand_order import sorted_hand
from rummy_cli.ui.drawing.narration import game_result
from rummy_cli.ui.drawing.styled_text import Line, Span, grid, paragraphs, shortened
from rummy_cli.ui.drawing.table import Scene, draw_table

_WORST_SHOWN = 3
_CHART_ROWS = 9


def review_json(file: str, game: GameState, review: Review) -> dict[str, object]:
    return {
        "file": file,
        "decisions": [
            {
                "line": decision.line,
                "round": decision.round_index + 1,
                "seat": decision.seat + 1,
                "played": play_text(decision.played),
                "best": play_text(gap.best if gap.size > 0 else decision.played),
                "loss": round(max(0.0, gap.size), 4),
                "error": round(gap.error, 4),
                "mistake": gap.is_mistake,
            }
            for decision, gap in review.findings
        ],
        "players": [
            {
                "name": player.name,
                "decisions": seat.decisions,
                "mistakes": seat.mistakes,
                "error_rate": round(seat.error_rate, 5),
                "luck": round(seat.luck, 3),
            }
            for player, seat in zip(game.players, review.seats, strict=True)
        ],
        "chances": [[round(chance, 3) for chance in moment] for moment in review.chances],
    }


def review_report(game: GameState, review: Review, width: int) -> list[Line]:
    """The summary comes last, where it stays on the screen."""
    people = game.human_seats()
    mistakes = [finding for finding in review.findings if finding.gap.is_mistake]
    mistakes = [each for each in mistakes if not people or each.decision.seat in people]
    worst = sorted(mistakes, key=lambda finding: -finding.gap.size)[:_WORST_SHOWN]
    lines = [
        line for rank, each in enumerate(worst, 1) for line in _mistake(game, each, rank, width)
    ]
    if not worst:
        whose = " by " + " or ".join(game.players[seat].name for seat in people) if people else ""
        lines += [*paragraphs([f"No clear mistake{whose}."], width, "bold"), []]
    seat = [*people, 0][0]
    title = f"Winning chance of {game.players[seat].name}, turn by turn, with every hand seen"
    lines += paragraphs([title], width, "bold")
    lines += _chart([moment[seat] for moment in review.chances], len(game.players), width)
    result = "the result" if game.winner is not None else "the present chance"
    notes = [
        "Error rate: the winning chance given up in an average decision.",
        f"Luck: the part of {result} that no decision explains, deals included.",
    ]
    lines += [[], *_seats(game, review), *paragraphs(notes, width, "faint")]
    return lines + paragraphs([game_result(game)], width, "bold")


def _mistake(game: GameState, finding: Finding, rank: int, width: int) -> list[Line]:
    decision = finding.decision
    number, hand = decision.round_index + 1, sorted_hand(decision.view.hand_bits, game.rules)
    return [
        *paragraphs([f"Mistake {rank}: round {number}, line {decision.line}"], width, "bold"),
        *draw_table(Scene(decision.view, game.names(), hand), width),
        *paragraphs(explain(finding, game), width),
        [],
    ]


def _seats(game: GameState, review: Review) -> list[Line]:
    rows = [["", "Decisions", "Mistakes", "Error rate", "Given up", "Luck"]]
    for player, seat in zip(game.players, review.seats, strict=True):
        counts = [str(seat.decisions), str(seat.mistakes)]
        shares = [f"{seat.error_rate:.2%}", f"{max(0.0, seat.lost):.0%}", f"{seat.luck:+.0%}"]
        rows.append([shortened(player.name, 20), *counts, *shares])
    return grid(rows, "<>>>>>")


def _chart(chances: list[float], players: int, width: int) -> list[Line]:
    """Bars grow up or down from the even line; a long game is sampled, a short one stretched."""
    columns = min(width - 7, 3 * len(chances))
    last = len(chances) - 1
    sampled = [chances[round(column * last / max(1, columns - 1))] for column in range(columns)]
    heights = [round(chance * (_CHART_ROWS - 1)) for chance in sampled]
    even = round((_CHART_ROWS - 1) / players)
    lines = []
    for row in reversed(range(_CHART_ROWS)):
        label = f"{row / (_CHART_ROWS - 1):4.0%}" if row % 2 == 0 else ""
        marks = [
            "*" if row == height else "-" if row == even else
            ":" if min(height, even) < row < max(height, even) else " "
            for height in heights
        ]  # fmt: skip
        lines.append([Span(f"{label:>4} |", "faint"), Span("".join(marks))])
    return lines
