"""The report of `analyze` on one game."""

from bisect import bisect_right
from collections import defaultdict
from itertools import groupby

from rummy_cli.coach.decisions import studied_seats
from rummy_cli.coach.for_points import is_daily
from rummy_cli.coach.habits import Habit, MistakeKind
from rummy_cli.coach.luck import Luck
from rummy_cli.coach.review import Finding, Moment, Review, daily_result, explain
from rummy_cli.coach.weighing import play_text
from rummy_cli.engine.game import GameState
from rummy_cli.notation.marks import marked_cards, unmarked
from rummy_cli.sitting.announcements import game_result
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.support.wording import as_object, as_subject, counted, possessive
from rummy_cli.ui.drawing.plain_table import table_lines
from rummy_cli.ui.drawing.styled_text import Line, Span, grid, paragraphs, shortened

_ERROR_RATE_MEANS = "Error rate: the winning chance that an average decision gives up."
_CHART_ROWS = 7
# Each wording applies from that much luck, good or bad.
_LUCK_WORDS = ((0.55, "very {}"), (0.25, "{}"), (0.1, "slightly {}"))


def review_json(file: str, game: GameState, review: Review) -> dict[str, object]:
    return {
        "file": file,
        "decisions": [
            {
                "line": each.decision.line,
                "round": each.decision.round_index + 1,
                "seat": each.decision.seat + 1,
                "played": play_text(each.decision.played),
                "best": play_text(each.best),
                "loss": round(each.loss, 4),
                "error": each.error,
                "mistake": each.mistake is not None,
                "grade": each.mistake and each.mistake.grade,
                "lesson": each.mistake and each.mistake.kind,
                "reason": each.mistake and unmarked(each.mistake.reason),
            }
            for each in review.findings
        ],
        "players": [_player_json(game, review, seat) for seat in range(len(game.players))],
        "chances": [[round(chance, 3) for chance in each.chances] for each in review.moments],
    }


def _player_json(game: GameState, review: Review, seat: int) -> dict[str, object]:
    own = review.seat(seat)
    player: dict[str, object] = {
        "name": game.names()[seat],
        "decisions": own.decisions,
        "mistakes": own.mistakes,
        "error_rate": round(own.error_rate, 5),
        "luck": round(own.luck, 3),
        "habits": [habit.as_json() for habit in own.habits],
    }
    if is_daily(game):
        result = daily_result(review.findings_of(seat), len(game.rounds))
        player["given_away"] = round(result.given_away, 1)
    return player


def review_report(
    game: GameState, review: Review, width: int, every_mistake: bool, plain: bool = False
) -> list[Line]:
    names, seats = game.names(), studied_seats(game)
    mistakes = [each for each in review.findings if each.mistake and each.decision.seat in seats]
    lines = [*paragraphs([_verdict(game, review, seat) for seat in seats], width, "bold"), []]
    groups = [(seat, *each) for seat in seats for each in _by_kind(review, seat).items()]
    for seat, kind, group in groups:
        heading = f"{as_subject(names[seat])}, {kind}: {counted(len(group), 'mistake')}."
        lines += paragraphs([heading + ("" if len(group) == 1 else " The worst:")], width, "bold")
        lines += _mistake(game, group[0], width, plain)
        for other in group[1:] if every_mistake else []:
            lines += _brief_mistake(names, other, width)
    if len(mistakes) > len(groups) and not every_mistake:
        lines += [
            *paragraphs(
                [f"rummy analyze with --all lists all {len(mistakes)} mistakes."], width, "faint"
            ),
            [],
        ]
    for seat in seats:
        lines += habit_lines(names[seat], review.seat(seat).habits, width)
    lines += [] if plain else _chart(game, review, seats[0], mistakes, width)
    lines += [
        [],
        *_seats(game, review),
        *paragraphs([_ERROR_RATE_MEANS], width, "faint"),
        *paragraphs(_luckiest(names, review, seats[0]), width),
    ]
    return lines + paragraphs([game_result(game)], width, "bold")


def _by_kind(review: Review, seat: int) -> dict[MistakeKind, list[Finding]]:
    """A seat's mistakes: the costliest kind first, and within each kind the worst first."""
    own = [(each.mistake, each) for each in review.findings if each.mistake]
    groups = defaultdict(list)
    for mistake, finding in sorted(own, key=lambda pair: -pair[0].severity):
        if finding.decision.seat == seat:
            groups[mistake.kind].append(finding)
    return dict(sorted(groups.items(), key=lambda item: -sum(each.loss for each in item[1])))


def habit_lines(name: str, habits: list[Habit], width: int) -> list[Line]:
    """Draw a player's habits under a heading. Those that never came up are left out."""
    sentences = [f"  {habit.sentence()}" for habit in habits if habit.chances]
    if not sentences:
        return []
    heading = f"{possessive(name, starts_sentence=True)} habits"
    return [*paragraphs([heading], width, "bold"), *paragraphs(sentences, width), []]


def luck_in_words(luck: float) -> str:
    word = "lucky" if luck > 0 else "unlucky"
    return next((form.format(word) for least, form in _LUCK_WORDS if abs(luck) >= least), "even")


def _verdict(game: GameState, review: Review, seat: int) -> str:
    own = review.seat(seat)
    kinds = _by_kind(review, seat)
    result = "" if game.winner is None else "won and " if game.winner == seat else "lost and "
    mistakes = counted(own.mistakes, "mistake") if own.mistakes else "no mistake"
    chief = f" (costliest: {next(iter(kinds))})" if kinds else ""
    name = as_subject(game.names()[seat])
    return (
        f"{name} {result}made {mistakes} in {counted(own.decisions, 'decision')}{chief}, "
        f"with {luck_in_words(own.luck)} cards."
    ) + (_given_away(game, review, seat) if is_daily(game) else "")


def _given_away(game: GameState, review: Review, seat: int) -> str:
    """Say what a seat gave away in a daily, in sentences that follow its verdict."""
    given_away, costliest = daily_result(review.findings_of(seat), len(game.rounds))
    text = f" {as_subject(game.names()[seat])} gave away {given_away:.1f} points a deal."
    if costliest is None:
        return text
    return f"{text} Costliest decision: {_place(costliest).lower()}, {costliest.points:.1f} points."


def _mistake(game: GameState, finding: Finding, width: int, plain: bool) -> list[Line]:
    names, decision = game.names(), finding.decision
    view = game.rounds[decision.round_index].rewound(decision.move_index).mover_view()
    scene = Scene(view, names, sorted_hand(view.hand_bits, view.rules))
    played, *rest = explain(finding, names)
    texts = [f"{_place(finding)}. {played}", *rest]
    return [*table_lines(scene, width, plain), *paragraphs(texts, width), []]


def _brief_mistake(names: list[str], finding: Finding, width: int) -> list[Line]:
    view = finding.decision.view
    hand = " ".join(map(marked_cards, sorted_hand(view.hand_bits, view.rules)))
    place = f"{_place(finding)}, holding {hand}"
    return [*paragraphs([place, *explain(finding, names)], width), []]


def _place(finding: Finding) -> str:
    decision = finding.decision
    return f"Round {decision.round_index + 1}, turn {decision.turn_number} (line {decision.line})"


def _seats(game: GameState, review: Review) -> list[Line]:
    rows = [["", "Decisions", "Mistakes", "Error rate", "Luck"]]
    for index, name in enumerate(game.names()):
        seat = review.seat(index)
        figures = [str(seat.decisions), str(seat.mistakes), f"{seat.error_rate:.2%}"]
        rows.append(
            [shortened(name, 20), *(figures if seat.decisions else "---"), luck_in_words(seat.luck)]
        )
    return grid(rows, "<>>><")


def _luckiest(names: list[str], review: Review, seat: int) -> list[str]:
    def told(label: str, luck: Luck) -> str:
        what = (
            "the deal"
            if luck.seat is None
            else f"{marked_cards(luck.card)}, drawn by {as_object(names[luck.seat])}"
        )
        change = f"{luck.changes[seat]:+.0%}"
        return (
            f"{label} for {as_object(names[seat])}: {what} in round {luck.round_number} ({change})."
        )

    ranked = sorted(review.luck, key=lambda luck: luck.changes[seat])
    best = [told("Luckiest", each) for each in ranked[-1:] if each.changes[seat] >= 0.01]
    return best + [told("Unluckiest", each) for each in ranked[:1] if each.changes[seat] <= -0.01]


def _chart(
    game: GameState, review: Review, seat: int, mistakes: list[Finding], width: int
) -> list[Line]:
    """Bars grow up or down from the even line. The game is stretched or sampled to fit."""
    moments = review.moments
    if not moments:
        return []
    columns = min(width - 7, 3 * len(moments))
    shown = [column * len(moments) // columns for column in range(columns - 1)] + [len(moments) - 1]
    heights = [round(moments[index].chances[seat] * (_CHART_ROWS - 1)) for index in shown]
    even = round((_CHART_ROWS - 1) / len(game.players))
    seen = "as that seat saw it" if game.has_unknown_hands() else "with every hand seen"
    whose = possessive(game.names()[seat], starts_sentence=True)
    lines = paragraphs([f"{whose} winning chance, turn by turn, {seen}"], width, "bold")
    for row in reversed(range(_CHART_ROWS)):
        label = f"{row / (_CHART_ROWS - 1):4.0%}" if row % 3 == 0 else ""
        marks = [_mark(row, height, even) for height in heights]
        lines.append([Span(f"{label:>4} |", "faint"), Span("".join(marks))])
    rounds = groupby(moments[index].round_number for index in shown)
    lengths = [(str(number), len(list(run))) for number, run in rounds]
    axis = "".join(
        (number if len(number) < length else "|").ljust(length, "-") for number, length in lengths
    )
    lines.append([Span(f"round {axis}", "faint")])
    own = [each for each in mistakes if each.decision.seat == seat]
    return lines + (_mistake_marks([moments[index] for index in shown], own) if own else [])


def _mark(row: int, height: int, even: int) -> str:
    if row in (height, even):
        return "*" if row == height else "-"
    return ":" if min(height, even) < row < max(height, even) else " "


def _mistake_marks(shown: list[Moment], mistakes: list[Finding]) -> list[Line]:
    places = [(each.round_number, each.move_index) for each in shown]
    marks = [" "] * len(shown)
    for each in mistakes:
        place = (each.decision.round_index + 1, each.decision.move_index)
        marks[max(0, bisect_right(places, place) - 1)] = "!"
    return [[Span("error ", "faint"), Span("".join(marks), "red")]]
