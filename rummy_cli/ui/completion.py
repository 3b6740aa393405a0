"""What may be typed next: completions, and the toolbar's advice."""

from rummy_cli.engine import cards
from rummy_cli.engine.legality import legal_moves
from rummy_cli.engine.moves import DISCARD, LAYOFF, MELD, VERBS, Move
from rummy_cli.engine.planning import cards_to_go_out
from rummy_cli.engine.solver import loose
from rummy_cli.ui.commands import BY_WORD, COMMANDS
from rummy_cli.ui.hand_order import SORTS
from rummy_cli.ui.session import Session


def completions(session: Session, typed: str) -> list[str]:
    """The words that can finish the last word of `typed` and lead to a legal command."""
    *done, partial = typed.rpartition(";")[2].lower().lstrip().split(" ")
    choices = _next_words(session, [word for word in done if word])
    return [word for word in dict.fromkeys(choices) if word.lower().startswith(partial)]


def next_step(session: Session, width: int = 79) -> str:
    """As much of the advice as fits."""
    advice = _advice(session)
    while len(advice) > 1 and len("   ".join(advice)) > width:
        advice.pop()
    return "   ".join(advice)


def _advice(session: Session) -> list[str]:
    table = session.table
    if not table.has_drawn:
        return ["d: draw from the stock", f"t: take {cards.name(table.top())}", "help"]
    if not cards.several(session.hand):
        return [f"Type {cards.name(session.hand)} to discard it and go out"]
    if cards_to_go_out(table, session.hand):
        return ["You can go out! m: lay your cards"]
    moves = legal_moves(table, session.hand)
    can_lay = any(move.kind != DISCARD for move in moves)
    throws = [move.bits for move in moves if move.kind == DISCARD]
    unmelded = loose(session.hand, table.spread)
    example = max(throws, key=lambda card: (card & unmelded != 0, cards.rank_of(card)))
    discard = f"Type a card to discard it, like {cards.name(example)}"
    return [discard, "m: lay all you can" if can_lay else "s: sort", "help"]


def _next_words(session: Session, done: list[str]) -> list[str]:
    moves = legal_moves(session.table, session.hand)
    if not done:
        barred = set(VERBS) - {move.verb for move in moves}
        if not session.table.laid_this_turn:
            barred.add("undo")
        return [command.name for command in COMMANDS if command.name not in barred]
    name = BY_WORD[done[0]].name if done[0] in BY_WORD else ""
    if name in VERBS:
        return [word for move in moves if move.verb == name for word in _rest(move, done[1:])]
    first_arguments = {
        "sort": list(SORTS),
        "move": [cards.name(card) for card in session.order.arranged(session.hand)],
        "help": [command.name for command in COMMANDS],
    }
    return first_arguments.get(name, []) if len(done) == 1 else []


def _rest(move: Move, typed: list[str]) -> list[str]:
    """The words that could come next if `move` is what is being typed."""
    if move.kind not in (MELD, LAYOFF, DISCARD):
        return []
    names = {cards.name(card).lower(): cards.name(card) for card in cards.in_order(move.bits)}
    named = {word.replace("t", "10") for word in typed if word != "on"}
    if not named <= names.keys():
        return []
    missing = [name for word, name in names.items() if word not in named]
    if "on" in typed:
        return [] if missing else [str(move.onto)]
    return missing or (["on"] if move.kind == LAYOFF else [])
