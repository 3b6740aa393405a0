"""Every command of a game, in the order that `help` lists them."""

import re
from pathlib import Path

from rummy_cli.engine.bitset import card_name, card_names, has_several
from rummy_cli.engine.errors import IllegalMoveError, RummyError, UnreadableMoveError
from rummy_cli.engine.laying import all_lays
from rummy_cli.engine.legality import judge, legal_moves
from rummy_cli.engine.moves import DISCARD, VERBS, Move
from rummy_cli.engine.notation import (
    SHORT_VERBS,
    is_cards,
    parse_move,
    plain,
    read_cards,
    split_verb,
)
from rummy_cli.engine.wording import listed, quoted, suggestion
from rummy_cli.storage.autosave import check_folder
from rummy_cli.ui.drawing.hand_order import SORTS
from rummy_cli.ui.drawing.narration import round_title, standings
from rummy_cli.ui.drawing.rules_help import explain_rules
from rummy_cli.ui.drawing.styled_text import TextWithCards
from rummy_cli.ui.play.registry import COMMANDS, Command, Reply, Request, command, command_named
from rummy_cli.ui.play.session import Session


@command("draw", "draw from the stock")
def draw(request: Request) -> Reply:
    move = parse_move(request.text)
    if move.bits and request.session.table.has_drawn:
        card = card_name(move.bits)
        raise IllegalMoveError(f"d is short for draw, and you have drawn. To discard: x {card}")
    if move.bits:
        raise IllegalMoveError("draw takes no card: type draw for the stock, or take for the pile")
    return _play(request, [move])


@command("take", "take the top discard")
def take(request: Request) -> Reply:
    return _play_as_typed(request)


@command("meld 7s 7h 7c", "lay a set or a run (5-7h); alone, lay all you can")
def meld(request: Request) -> Reply:
    if request.argument:
        return _play_as_typed(request)
    view = request.session.view
    if not view.has_drawn:
        raise IllegalMoveError("draw first, then meld")
    moves = all_lays(view)
    if not moves:
        raise IllegalMoveError("you have nothing that may be melded or laid off now")
    return _play(request, moves)


@command("layoff 8h on 1", "add cards to a meld on the table")
def layoff(request: Request) -> Reply:
    return _play_as_typed(request)


@command("discard Kd", "end your turn; the card alone does it too")
def discard(request: Request) -> Reply:
    return _play_as_typed(request)


def discard_lone_card(request: Request) -> Reply:
    session = request.session
    singles = read_cards(request.text)
    if len(singles) > 1:
        raise UnreadableMoveError(f"what about them? To meld them: meld {card_names(sum(singles))}")
    move = judge(session.view, Move(DISCARD, singles[0]))
    if session.at_terminal and not request.confirmed and move.bits != session.hand:
        for other in legal_moves(session.view):
            if other.kind != DISCARD and other.bits & move.bits:
                return Reply(question=f"You could {other}. Discard {card_name(move.bits)} anyway?")
    return _play(request, [move])


def _play_as_typed(request: Request) -> Reply:
    return _play(request, [parse_move(request.text)])


def _play(request: Request, moves: list[Move]) -> Reply:
    session = request.session
    advice: list[str] = []
    if session.tutor and not request.confirmed:
        from rummy_cli.coach.advice import objection

        first = judge(session.view, moves[0])
        advice = list(
            map(TextWithCards, objection(session.view, session.names, [first, *moves[1:]]))
        )
        if advice and session.at_terminal:
            return Reply(advice, question=f"{'; '.join(map(str, moves))}: play it anyway?")
    for move in moves:
        session.play(move)
    return Reply(advice, redraw=True)


@command("undo", "take back this turn's melds and lay-offs", aliases="u")
def undo(request: Request) -> Reply:
    return Reply([f"Taken back: {'; '.join(map(str, request.session.undo()))}."], redraw=True)


@command("sort [suit]", "melds first, or by suit or by rank", aliases="s")
def sort(request: Request) -> Reply:
    word = request.argument.removeprefix("by ") or "melds"
    ways = [way for way in SORTS if way.startswith(word) or word == f"{way}s"]
    if not ways:
        hint = suggestion(word, SORTS, f"sort by {listed(SORTS, 'or')}")
        raise UnreadableMoveError(f"cannot sort by {quoted(word)}: {hint}")
    request.session.order.sort(request.session.hand, ways[0])
    request.session.note_hand_order()
    return Reply(redraw=True)


@command("move 7s 1", "put a card at a place in your hand")
def move_card(request: Request) -> Reply:
    session = request.session
    arranged = session.order.arranged(session.hand)
    words = [word for word in request.argument.split() if word != "to"]
    usage = f"write move 7s 1 (a place from 1 to {len(arranged)}), or move 7s after 6s"
    if len(words) < 2:
        raise UnreadableMoveError(usage)
    card = _held_card(session, words[0])
    others = [other for other in arranged if other != card]
    here = arranged.index(card)
    places = {str(place + 1): place for place in range(len(arranged))}
    places |= {"first": 0, "last": len(others), "left": max(0, here - 1), "right": here + 1}
    if len(words) == 2 and words[1] in places:
        place = places[words[1]]
    elif len(words) == 3 and words[1] in ("before", "after"):
        beside = _held_card(session, words[2])
        place = here if beside == card else others.index(beside) + (words[1] == "after")
    else:
        raise UnreadableMoveError(usage)
    session.order.move(session.hand, card, place)
    session.note_hand_order()
    return Reply(redraw=True)


def _held_card(session: Session, word: str) -> int:
    card = sum(read_cards(word))
    if not card or has_several(card):
        raise UnreadableMoveError("move one card at a time")
    if not card & session.hand:
        raise IllegalMoveError(f"you don't hold {card_name(card)}")
    return card


@command("hint [all|9c]", "the best play and why; every play; or one you name")
def hint(request: Request) -> Reply:
    reply = _ask_coach(request)
    request.session.note_assistance()
    return reply


@command("odds", "cards that would help you, and what others collect")
def odds(request: Request) -> Reply:
    return _ask_coach(request)


def _ask_coach(request: Request) -> Reply:
    from rummy_cli.ui.play.coach_answers import answer  # It loads numpy.

    return Reply(answer(request.session.view, request.session.names, request.text))


@command("pile", "the discards so far")
def show_pile(request: Request) -> Reply:
    discards = " ".join(map(card_name, request.session.table.discards()))
    return Reply([f"Discards, oldest first: {discards}" if discards else "The pile is empty."])


@command("score", "the totals")
def show_score(request: Request) -> Reply:
    game = request.session.game
    return Reply([f"{round_title(game.rules, len(game.rounds))}. {standings(game)}."])


@command("rules", "the rules of this game")
def show_rules(request: Request) -> Reply:
    return Reply(explain_rules(request.session.game.rules))


@command("save [FILE]", "say where the game is saved, or save a copy")
def save(request: Request) -> Reply:
    autosave, game = request.session.autosave, request.session.game
    name = "".join(request.text.split(maxsplit=1)[1:]).strip().strip("\"'“”")
    if not plain(name):
        autosave.sync(game)
        if not autosave.paths:
            raise RummyError("this game is not being saved yet: type save FILE")
        return Reply([f"Every move is saved in {listed(map(str, autosave.paths))}"])
    try:
        path = Path(name).expanduser()
        check_folder(path)
        autosave.save_now(game, path)
    except (OSError, RuntimeError, ValueError) as error:
        raise RummyError(f"cannot save to {name}: {getattr(error, 'strerror', error)}") from None
    if path.resolve() not in [each.resolve() for each in autosave.paths]:
        raise RummyError(f"cannot save to {name}")
    return Reply([f"Saved to {path}, and later moves will be too."])


@command("help [meld]", "this list", aliases="? h")
def show_help(request: Request) -> Reply:
    shown = [find_command(request.argument)] if request.argument else COMMANDS
    lines = [
        f"{f'{each.name} {each.arguments}':<16}{' '.join(each.aliases):<8}{each.summary}"
        for each in shown
    ]
    footer = "Cards look like 7s, 10d, Kh. Join commands with ; and press Tab to complete."
    if request.argument:
        return Reply(lines)
    usage = [line[:24].rstrip() for line in lines]
    return Reply([*lines, footer], narrow=[*usage, "Cards look like 7s, 10d, Kh."])


@command("quit", "leave; Ctrl-D does too", aliases="q exit")
def leave(request: Request) -> Reply:
    request.session.wants_to_leave = True
    return Reply()


def split_commands(text: str) -> list[str]:
    """The commands of a line, or of several that were pasted, without their comments."""
    return [each for line in text.splitlines() for each in _split_line(line)]


def _split_line(line: str) -> list[str]:
    # A file's name may hold a `#`.
    comment = r"(?:^|\s)#" if split_verb(line)[0] == "save" else "[#＃]"
    line = re.split(comment, line, maxsplit=1)[0]
    commands: list[str] = []
    for text in filter(plain, re.split("[;；\u037e]", line)):
        if commands and _is_open_hint(commands[-1]) and _ends_or_lays(text):
            commands[-1] += f"; {text.strip()}"
        else:
            commands.append(text.strip())
    return commands


def _is_open_hint(command: str) -> bool:
    """In `hint meld 7s 7h 7c; 9c`, the discard is part of the question and must not be played."""
    word, play = split_verb(command)
    return word == "hint" and _verb_of(play.rpartition(";")[2]) in ("take", "meld", "layoff")


def _ends_or_lays(text: str) -> bool:
    return _verb_of(text) in ("meld", "layoff", "discard")


def _verb_of(text: str) -> str | None:
    if found := command_named(split_verb(text)[0]):
        return found.name
    return "discard" if is_cards(text) else None


def dispatch(session: Session, text: str, confirmed: bool = False) -> Reply:
    """Run one command. A refused one raises RummyError and changes nothing."""
    request = Request(session, text, confirmed)
    word, argument = split_verb(text)
    if not command_named(word) and is_cards(text):
        return discard_lone_card(request)
    found = find_command(word)
    if argument and not found.arguments and found.name not in VERBS:
        raise UnreadableMoveError(f"{found.name} takes nothing after it")
    return found.run(request)


def find_command(word: str) -> Command:
    if found := command_named(word):
        return found
    if word[:1] in SHORT_VERBS and is_cards(word[1:]):
        raise UnreadableMoveError(f"put a space after the command: {word[0]} {word[1:]}")
    if word[:1].isdigit():
        read_cards(word)  # Raises the error that says how a card is written.
    hint = suggestion(word, (each.name for each in COMMANDS), "type help for the list")
    raise UnreadableMoveError(f"{quoted(word)} is not a command: {hint}")
