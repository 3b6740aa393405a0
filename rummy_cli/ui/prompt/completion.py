"""The words that Tab may put in, each of which leads to a legal command."""

from rummy_cli.bots.roster import OFFERED_LEVELS
from rummy_cli.engine.bitset import card_name, in_meld_order
from rummy_cli.engine.moves import DISCARD, LAYOFF, MELD, VERBS, Move
from rummy_cli.notation.house_rules import PRESETS
from rummy_cli.notation.parser import read_command
from rummy_cli.sitting.commands import COMMANDS, command_in
from rummy_cli.sitting.commands.help_topics import TOPICS
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import SORTS


def completions(scene: Scene, typed: str, commands: list[str] | None = None) -> list[str]:
    """Return the words that can finish the last word of `typed` and lead to a legal command."""
    *done, partial = typed.rpartition(";")[2].lower().lstrip().split(" ")
    choices = _next_words(scene, [word for word in done if word], commands)
    return [word for word in dict.fromkeys(choices) if word.lower().startswith(partial)]


def _next_words(scene: Scene, done: list[str], commands: list[str] | None) -> list[str]:
    """Return every word that may follow the words `done`, using only the named `commands`."""
    moves = scene.view.legal_moves()
    if not done:
        barred = set(VERBS) - {move.verb for move in moves}
        if not scene.view.table.laid_this_turn:
            barred.add("undo")
        return [name for name in commands or [each.name for each in COMMANDS] if name not in barred]
    typed_command = command_in(read_command(done[0]))
    name = typed_command.name if typed_command else ""
    if name in VERBS:
        return [
            word
            for move in moves
            if move.verb == name
            for word in _next_words_of_move(move, done[1:])
        ]
    hand = [card_name(card) for card in scene.hand]
    first_arguments = {
        "sort": list(SORTS),
        "move": hand,
        "hint": ["all", "deep", *(["take", "draw"] if not scene.view.has_drawn else hand)],
        "help": [*(command.name for command in COMMANDS), *TOPICS],
        "new": [*OFFERED_LEVELS, *PRESETS],
    }
    return first_arguments.get(name, []) if len(done) == 1 else []


def _next_words_of_move(move: Move, typed: list[str]) -> list[str]:
    """Return the words that could come next if `move` is what is being typed."""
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
