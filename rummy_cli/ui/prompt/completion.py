"""What may be typed next: completions, and the toolbar's advice."""

from rummy_cli.bots.roster import (
    OFFERED_LEVELS,
)
from rummy_cli.engine.bitset import card_name, card_rank, has_several, in_meld_order
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.legality import legal_moves
from rummy_cli.engine.moves import DISCARD, LAYOFF, MELD, VERBS, Move
from rummy_cli.notation.house_rules import PRESETS
from rummy_cli.ui.drawing.hand_order import SORTS
from rummy_cli.ui.play.help_topics import TOPICS
from rummy_cli.ui.play.registry import COMMANDS, command_named
from rummy_cli.ui.play.session import Session


def completions(session: Session, typed: str) -> list[str]:
    """The words that can finish the last word of `typed` and lead to a legal command."""
    *done, partial = typed.rpartition(";")[2].lower().lstrip().split(" ")
    choices = _next_words(session, [word for word in done if word])
    return [word for word in dict.fromkeys(choices) if word.lower().startswith(partial)]


def next_step(session: Session, width: int = 79) -> str:
    """As much of the advice as fits."""
    parts = advice(session)
    while len(parts) > 1 and len("   ".join(parts)) > width:
        parts.pop()
    return "   ".join(parts)


def advice(session: Session) -> list[str]:
    if question := session.question():
        return [question]
    table = session.table
    if not table.has_drawn:
        return ["d: draw from the stock", f"t: take {card_name(table.top)}", "help"]
    if not has_several(session.hand):
        return [f"Type {card_name(session.hand)} to discard it and go out"]
    if session.tutor:  # It might stop an example, so none is given.
        return ["Type a card to discard it", "hint: what to lay or keep", "help"]
    if cards_to_go_out(session.view):
        return ["You can go out! m: lay your cards"]
    moves = legal_moves(session.view)
    can_lay = any(move.kind != DISCARD for move in moves)
    discards = [move.bits for move in moves if move.kind == DISCARD]
    deadwood = session.view.deadwood()
    example = max(discards, key=lambda card: (card & deadwood != 0, card_rank(card)))
    discard = f"Type a card to discard it, like {card_name(example)}"
    return [discard, "m: lay all you can" if can_lay else "s: sort", "help"]


def _next_words(session: Session, done: list[str]) -> list[str]:
    if session.question():
        return []
    moves = legal_moves(session.view)
    if not done:
        barred = set(VERBS) - {move.verb for move in moves}
        if not session.table.laid_this_turn:
            barred.add("undo")
        return [command.name for command in COMMANDS if command.name not in barred]
    typed_command = command_named(done[0])
    name = typed_command.name if typed_command else ""
    if name in VERBS:
        return [word for move in moves if move.verb == name for word in _rest(move, done[1:])]
    hand = [card_name(card) for card in session.order.arranged(session.hand)]
    first_arguments = {
        "sort": list(SORTS),
        "move": hand,
        "hint": ["all", *(["take", "draw"] if not session.table.has_drawn else hand)],
        "help": [*(command.name for command in COMMANDS), *TOPICS],
        "new": [*OFFERED_LEVELS, *PRESETS],
    }
    return first_arguments.get(name, []) if len(done) == 1 else []


def _rest(move: Move, typed: list[str]) -> list[str]:
    """The words that could come next if `move` is what is being typed."""
    if move.kind not in (MELD, LAYOFF, DISCARD):
        return []
    names = {card_name(card).lower(): card_name(card) for card in in_meld_order(move.bits)}
    named = {word.replace("t", "10") for word in typed if word != "on"}
    if not named <= names.keys():
        return []
    missing = [name for word, name in names.items() if word not in named]
    if "on" in typed:
        return [] if missing else [str(move.onto)]
    return missing or (["on"] if move.kind == LAYOFF else [])
