"""Turns, score sheets and the end of the game, in words."""

from itertools import groupby

from rummy_cli.engine.bitset import Cards, card_names, sorted_by_rank
from rummy_cli.engine.meld_solver import melds_of
from rummy_cli.engine.moves import Move
from rummy_cli.engine.round import Round
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.scoring import (
    RUMMY_FACTOR,
    Ending,
    Outcome,
    game_winner,
    is_game_length_reached,
)
from rummy_cli.engine.table import MadeMove
from rummy_cli.notation.marks import marked, marked_cards
from rummy_cli.support.wording import as_subject, conjugated, counted, does
from rummy_cli.ui.drawing.styled_text import (
    Line,
    Span,
    card_words,
    cells,
    flow,
    padded,
    paragraphs,
    safe,
    shortened,
    spans,
    words,
)

_VERBS = {"layoff": "lay off"}
_WHY_STOPPED = {
    Ending.BLOCK: "the stock ran out (block)",
    Ending.STALEMATE: "nobody can finish (stalemate)",
}


def tell_turns(
    names: list[str], events: list[MadeMove], width: int, marks_last: bool = False
) -> list[Line]:
    """Return a wrapped sentence for each turn of the moves, as in "Hard draws, discards 7s".

    With `marks_last`, the last move's cards are highlighted.
    """
    lines = []
    for seat, turn in groupby(events, key=lambda event: event.seat):
        phrases = [_phrase(names[seat], event.move) for event in turn]
        sentence = words(as_subject(names[seat]), "bold") + words(marked(", ".join(phrases)) + ".")
        lines += flow(sentence, width, indent=2)
    moved = card_names(events[-1].move.bits).split() if marks_last and events else []
    return [[_marked_if_in(moved, span) for span in line] for line in lines] if moved else lines


def _marked_if_in(cards: list[str], span: Span) -> Span:
    """Highlight the span if its text is one of these cards' names."""
    return span._replace(style=f"{span.style} chosen") if span.text in cards else span


def score_sheet(
    names: list[str], played: Round, width: int, plain: bool = False, with_cards: bool = True
) -> list[Line]:
    """Draw a finished round: its headline, every total, and the cards in hands and melds."""
    outcome, start, totals = played.outcome, played.table.start, played.totals()
    assert outcome is not None
    penalties = start.rules.scoring == "penalty"
    headline = _penalty_headline(names, outcome) if penalties else _headline(names, outcome)
    name_width = max(cells(shortened(name, 12)) for name in names)
    heading = f"  {'':{name_width}} Held {'Added' if penalties else 'Won':>5} Total"
    heading += "  Cards left" if with_cards else ""
    lines = paragraphs([f"Round {start.number}: {headline}"], width, "bold")
    lines += [] if plain else paragraphs([heading], width, "faint")
    for seat, (hand, held) in enumerate(zip(played.hands(), played.hand_points(), strict=True)):
        name = padded([Span(shortened(names[seat], 12))], name_width)
        added = f"+{outcome.scores[seat]}" if outcome.scores[seat] else ""
        row = [Span("  "), *name, Span(f" {held:>4} {added:>5} {totals[seat]:>5} ")]
        if plain:
            total = f"{does(names[seat], 'have')} {counted(totals[seat], 'point')} in all."
            row = [Span(safe(f"{total} Left in hand, worth {held}:" if held else total))]
        lines += flow(
            [row, *_arranged(hand if with_cards else 0, start.rules, plain)], width, indent=4
        )
    lines += _melds_on_table(played.table.melds if with_cards else [], width, plain)
    is_due_to_end = is_game_length_reached(start.rules, totals, start.number)
    if is_due_to_end and game_winner(start.rules, totals, start.number) is None:
        lines += paragraphs(["The best total is shared, so one more round is played."], width)
    return lines


def _arranged(hand: Cards, rules: Rules, plain: bool) -> list[Line]:
    """Return a hand as items for `flow`, with the melds that it never laid first, in brackets."""
    melds = melds_of(hand, rules)
    ends = ("", ",") if plain else ("[", "]")
    groups = [[Span(ends[0]), *_side_by_side(meld), Span(ends[1])] for meld in melds]
    return groups + card_words(sorted_by_rank(hand - sum(melds)))


def _melds_on_table(melds: list[Cards], width: int, plain: bool) -> list[Line]:
    """Draw the numbered melds of a score sheet."""
    items = [[Span(f"{n}: ", "note"), *_side_by_side(meld)] for n, meld in enumerate(melds, 1)]
    heading = [Span("On the table:" if plain else "  Melds", "faint")]
    return flow([heading, *items], width, gap=2, indent=4) if melds else []


def _side_by_side(meld: Cards) -> Line:
    """Return a meld's cards as one line, with spaces between them."""
    return spans(marked_cards(meld))


def _headline(names: list[str], outcome: Outcome) -> str:
    """Say how a round ended and what its winner scores."""
    if outcome.winner is None:
        return f"{_WHY_STOPPED[outcome.ending]}. The lowest hands tie, so nobody scores."
    name, points = names[outcome.winner], outcome.points
    if outcome.ending in _WHY_STOPPED:
        return f"{_WHY_STOPPED[outcome.ending]}. {does(name, 'win')} {points} as lowest hand."
    if outcome.ending is Ending.RUMMY:
        doubled = f"{points // RUMMY_FACTOR} doubled by the bonus is {points}"
        return f"{does(name, 'go')} rummy! {doubled}."
    return f"{does(name, 'go')} out for {points}."


def _penalty_headline(names: list[str], outcome: Outcome) -> str:
    """Say how a round ended under penalty scoring."""
    if outcome.winner is None or outcome.ending in _WHY_STOPPED:
        return f"{_WHY_STOPPED[outcome.ending]}. Every hand counts against its player."
    goes = does(names[outcome.winner], "go")
    if outcome.ending is Ending.RUMMY:
        return f"{goes} rummy! Cards left count double against their player."
    return f"{goes} out. Cards left count against their player."


def _phrase(name: str, move: Move) -> str:
    """Return a move as the end of a sentence about the named player, such as "lays off 8h on 1"."""
    verb = conjugated(name, _VERBS.get(move.verb, move.verb))
    return verb + str(move).removeprefix(move.verb)
