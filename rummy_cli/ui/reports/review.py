"""The report of `analyze` on one game."""

from bisect import bisect_right
from collections import defaultdict
from itertools import groupby

from rummy_cli.coach.decision_rows import judged_decision
from rummy_cli.coach.decisions import winner_of
from rummy_cli.coach.grades import Grade
from rummy_cli.coach.habits import Habit, MistakeKind
from rummy_cli.coach.luck import Luck
from rummy_cli.coach.phrases import cost_text, levels_text
from rummy_cli.coach.review import Finding, Moment, Review, daily_result, explain, worst_first
from rummy_cli.engine.game import GameState
from rummy_cli.notation.marks import marked_cards
from rummy_cli.sitting.announcements import game_result
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.support.wording import as_object, as_subject, counted, listed, plural, possessive
from rummy_cli.transcript.tags import is_daily, resigned_seat
from rummy_cli.ui.drawing.chart import chart
from rummy_cli.ui.drawing.plain_table import table_lines
from rummy_cli.ui.drawing.styled_text import Line, Span, grid, paragraphs, shortened

COST_MEANS = "Cost: the points given away against the best play, allowing for the score."
_CHART_ROWS = 7
# Each wording applies from that much luck, good or bad.
_LUCK_WORDS = ((0.55, "very {}"), (0.25, "{}"), (0.1, "slightly {}"))


def review_json(file: str, game: GameState, review: Review) -> dict[str, object]:
    """Return what `analyze --json` prints for one game."""
    return {
        "file": file,
        "decisions": [
            judged_decision(file, each).as_json() for each in review.findings_asked_for()
        ],
        "players": [_player_json(game, review, seat) for seat in range(len(game.players))],
        "chances": [[round(chance, 3) for chance in each.chances] for each in review.moments],
    }


def _player_json(game: GameState, review: Review, seat: int) -> dict[str, object]:
    """Return one seat's totals and habits, as an entry of the JSON's `players`."""
    own = review.seat(seat)
    player: dict[str, object] = {
        "name": game.names()[seat],
        "decisions": own.decisions,
        "mistakes": own.mistakes,
        "cost": round(own.cost / len(game.rounds), 2),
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
    """Draw the review of one game: verdicts, mistakes, habits, the chart and every seat's totals.

    Only the worst mistake of each kind is shown, unless `every_mistake` is set. A `plain` report
    is for a screen reader, and has no chart.
    """
    return [
        *_verdict_lines(game, review, width),
        *_mistake_lines(game, review, width, every_mistake, plain),
        *_studied_habits(game, review, width),
        *([] if plain else _chart(game, review, review.seats[0], width)),
        [],
        *_closing_lines(game, review, width),
    ]


def review_summary(game: GameState, review: Review, width: int) -> list[Line]:
    """Draw a review without its mistakes and its chart: verdicts, habits and totals."""
    return [
        *_verdict_lines(game, review, width),
        *_studied_habits(game, review, width),
        *_closing_lines(game, review, width),
    ]


def _verdict_lines(game: GameState, review: Review, width: int) -> list[Line]:
    """Draw a sentence on each studied seat's result, mistakes and luck."""
    verdicts = [_verdict(game, review, seat) for seat in review.seats]
    faced = [_opponents_text(game, review, seat) for seat in review.seats]
    return [
        *paragraphs([*verdicts, *strictness_note(review.brief.least)], width, "bold"),
        *paragraphs(list(filter(None, faced)), width, "faint"),
        [],
    ]


def _opponents_text(game: GameState, review: Review, seat: int) -> str:
    """Say whom a seat's plays were judged against, and from which round where that changed."""
    spells = [
        (levels, next(findings).decision.round_index + 1)
        for levels, findings in groupby(
            review.findings_of(seat), lambda each: levels_text(each.against)
        )
    ]
    if not spells:
        return ""
    (first, _), *later = spells
    changes = [f"{levels} from round {number}" for levels, number in later]
    whose = possessive(game.names()[seat], starts_sentence=True)
    return f"{whose} plays are judged against {', then '.join([first, *changes])}."


def _studied_habits(game: GameState, review: Review, width: int) -> list[Line]:
    """Draw the habits of each seat that the review is about."""
    lines = []
    for seat in review.seats:
        lines += habit_lines(game.names()[seat], review.seat(seat).habits, width)
    return lines


def _closing_lines(game: GameState, review: Review, width: int) -> list[Line]:
    """Draw every seat's totals with their legend, the luckiest cards and the game's result."""
    seats = review.seats
    return [
        *_totals_table(game, review),
        *paragraphs([COST_MEANS], width, "faint"),
        *paragraphs(_luckiest(game.names(), review, seats[0]), width),
        *paragraphs([game_result(game)], width, "bold"),
    ]


def strictness_note(least: Grade) -> list[str]:
    """Say which grades a report counts as mistakes, in one line, or in none if it counts all."""
    if least is Grade.SMALL:
        return []
    grades = [plural(grade) for grade in Grade if grade.is_at_least(least)]
    return [f"Only {listed(grades)} are counted."]


def _mistake_lines(
    game: GameState, review: Review, width: int, every_mistake: bool, plain: bool
) -> list[Line]:
    """Draw each studied seat's mistakes under a heading for each kind."""
    names, lines, left_out = game.names(), [], 0
    for seat in review.seats:
        for kind, (worst, *others) in _by_kind(review, seat).items():
            heading = f"{as_subject(names[seat])}, {kind}: {counted(1 + len(others), 'mistake')}."
            lines += paragraphs([f"{heading} The worst:" if others else heading], width, "bold")
            lines += _mistake_with_table(game, review, worst, width, plain)
            if every_mistake:
                for each in others:
                    lines += _brief_mistake(names, review, each, width)
            else:
                left_out += len(others)
    if left_out:
        total = sum(review.seat(seat).mistakes for seat in review.seats)
        note = f"rummy analyze with --all lists all {total} mistakes."
        lines += [*paragraphs([note], width, "faint"), []]
    return lines


def _by_kind(review: Review, seat: int) -> dict[MistakeKind, list[Finding]]:
    """Group a seat's mistakes: the costliest kind first, and within each kind the worst first."""
    groups = defaultdict(list)
    for finding in sorted(review.findings_of(seat), key=worst_first):
        if finding.mistake:
            groups[finding.mistake.kind].append(finding)
    return dict(sorted(groups.items(), key=lambda item: -sum(each.cost for each in item[1])))


def habit_lines(name: str, habits: list[Habit], width: int) -> list[Line]:
    """Draw a player's habits under a heading. Those that never came up are left out."""
    sentences = [f"  {habit.sentence()}" for habit in habits if habit.chances]
    if not sentences:
        return []
    heading = f"{possessive(name, starts_sentence=True)} habits"
    return [*paragraphs([heading], width, "bold"), *paragraphs(sentences, width), []]


def luck_in_words(luck: float) -> str:
    """Describe a game's luck, as in "even", "slightly lucky" or "very unlucky"."""
    word = "lucky" if luck > 0 else "unlucky"
    return next((form.format(word) for least, form in _LUCK_WORDS if abs(luck) >= least), "even")


def _verdict(game: GameState, review: Review, seat: int) -> str:
    """Sum up one seat's game in a sentence: its result, its mistakes and its luck."""
    own = review.seat(seat)
    kinds = _by_kind(review, seat)
    result = ""
    if resigned_seat(game) == seat:
        result = "resigned and "
    elif (winner := winner_of(game)) is not None:
        result = "won and " if winner == seat else "lost and "
    mistakes = counted(own.mistakes, "mistake") if own.mistakes else "no mistake"
    chief = f" (costliest: {next(iter(kinds))})" if kinds else ""
    name = as_subject(game.names()[seat])
    made = f"made {mistakes} in {counted(own.decisions, 'decision')}{chief}"
    verdict = f"{name} {result}{made}, with {luck_in_words(own.luck)} cards."
    return verdict + _given_away(game, review, seat) if is_daily(game) else verdict


def _given_away(game: GameState, review: Review, seat: int) -> str:
    """Say what a seat gave away in a daily, in sentences that follow its verdict."""
    given_away, costliest = daily_result(review.findings_of(seat), len(game.rounds))
    text = f" {as_subject(game.names()[seat])} gave away {given_away:.1f} points a deal."
    if costliest is None:
        return text
    return f"{text} Costliest decision: {_place(review, costliest)}, {cost_text(costliest.cost)}."


def _mistake_with_table(
    game: GameState, review: Review, finding: Finding, width: int, plain: bool
) -> list[Line]:
    """Draw the table as the player saw it, and under it the mistake and its reason."""
    names, decision = game.names(), finding.decision
    view = game.rounds[decision.round_index].rewound(decision.move_index).mover_view()
    scene = Scene(view, names, sorted_hand(view.hand_bits, view.rules))
    played, *rest = explain(finding, names)
    texts = [f"In {_place(review, finding)}. {played}", *rest]
    return [*table_lines(scene, width, plain), *paragraphs(texts, width), []]


def _brief_mistake(names: list[str], review: Review, finding: Finding, width: int) -> list[Line]:
    """Tell a mistake in text alone, with the hand in place of the table."""
    view = finding.decision.view
    hand = " ".join(map(marked_cards, sorted_hand(view.hand_bits, view.rules)))
    place = f"In {_place(review, finding)}, holding {hand}"
    return [*paragraphs([place, *explain(finding, names)], width), []]


def _place(review: Review, finding: Finding) -> str:
    """Say where a decision is, as in "round 2, turn 3 (game.rummy:41+)"."""
    decision = finding.decision
    position = decision.position_in(review.file) if review.file else f"line {decision.line}"
    return f"round {decision.round_index + 1}, turn {decision.turn_number} ({position})"


def _totals_table(game: GameState, review: Review) -> list[Line]:
    """Draw a row for every seat, with its decisions, mistakes, cost and luck."""
    rows = [["", "Decisions", "Mistakes", "Cost a round", "Luck"]]
    for index, name in enumerate(game.names()):
        seat = review.seat(index)
        figures = [str(seat.decisions), str(seat.mistakes), f"{seat.cost / len(game.rounds):.1f}"]
        rows.append(
            [shortened(name, 20), *(figures if seat.decisions else "---"), luck_in_words(seat.luck)]
        )
    return grid(rows, "<>>><")


def _luckiest(names: list[str], review: Review, seat: int) -> list[str]:
    """Name the deals or draws that helped and hurt a seat most, if they made any difference."""

    def told(label: str, luck: Luck) -> str:
        """Write a line on one deal or draw."""
        what = (
            "the deal"
            if luck.seat is None
            else f"{marked_cards(luck.card)}, drawn by {as_object(names[luck.seat])}"
        )
        return f"{label} for {as_object(names[seat])}: {what} in round {luck.round_number}."

    ranked = sorted(review.luck, key=lambda luck: luck.changes[seat])
    best = [told("Luckiest", each) for each in ranked[-1:] if each.changes[seat] >= 0.01]
    return best + [told("Unluckiest", each) for each in ranked[:1] if each.changes[seat] <= -0.01]


def _chart(game: GameState, review: Review, seat: int, width: int) -> list[Line]:
    """Chart a seat's winning chance turn by turn, with its mistakes marked below.

    Bars grow up or down from the even line. The game is stretched or sampled to fit the width.
    """
    moments = review.moments
    if not moments:
        return []
    columns = min(width - 7, 3 * len(moments))
    shown = [column * len(moments) // columns for column in range(columns - 1)] + [len(moments) - 1]
    last = _CHART_ROWS - 1
    stars = [last - round(moments[index].chances[seat] * last) for index in shown]
    even = last - round(last / len(game.players))
    seen = "as that seat saw it" if game.has_unknown_hands() else "with every hand seen"
    whose = possessive(game.names()[seat], starts_sentence=True)
    title = f"{whose} chance of the game by following the coach, {seen}"
    lines = paragraphs([title], width, "bold")
    labels = [f"{1 - row / last:4.0%}" if row % 3 == 0 else " " * 4 for row in range(_CHART_ROWS)]
    lines += chart(stars, labels, baseline=even)
    rounds = groupby(moments[index].round_number for index in shown)
    lengths = [(str(number), len(list(run))) for number, run in rounds]
    axis = "".join(
        (number if len(number) < length else "|").ljust(length, "-") for number, length in lengths
    )
    lines.append([Span(f"round {axis}", "faint")])
    own = [each for each in review.findings_of(seat) if each.mistake]
    return lines + (_mistake_marks([moments[index] for index in shown], own) if own else [])


def _mistake_marks(shown: list[Moment], mistakes: list[Finding]) -> list[Line]:
    """Draw the line under the chart, with a `!` in the column of each mistake."""
    places = [(each.round_number, each.move_index) for each in shown]
    marks = [" "] * len(shown)
    for each in mistakes:
        place = (each.decision.round_index + 1, each.decision.move_index)
        marks[max(0, bisect_right(places, place) - 1)] = "!"
    return [[Span("error ", "faint"), Span("".join(marks), "red")]]
