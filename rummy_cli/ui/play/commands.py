"""Every command of a game, in the order that `help` lists them."""

from pathlib import Path

from rummy_cli.engine.bitset import card_name, card_names, has_several
from rummy_cli.engine.errors import IllegalMoveError, RummyError, UnreadableMoveError
from rummy_cli.engine.legality import judge, legal_moves
from rummy_cli.engine.moves import DISCARD, DRAW_MOVE, Move
from rummy_cli.notation.parser import (
    plain,
    read_cards,
    read_phrase,
    split_verb,
)
from rummy_cli.notation.typed_moves import typed_moves
from rummy_cli.storage.autosave import check_folder
from rummy_cli.ui.drawing.hand_order import SORTS
from rummy_cli.ui.drawing.narration import round_title, standings
from rummy_cli.ui.drawing.rules_help import explain_rules
from rummy_cli.ui.drawing.styled_text import TextWithCards
from rummy_cli.ui.play.help_topics import TOPICS
from rummy_cli.ui.play.next_game import NEW_GAME_HELP, read_new_game
from rummy_cli.ui.play.registry import COMMANDS, Command, Reply, Request, command, command_named
from rummy_cli.ui.play.session import Session
from rummy_cli.wording import listed, quoted, suggestion


@command("draw", "draw from the stock")
def draw(request: Request) -> Reply:
    choices = read_phrase(request.text).choices
    if choices and request.session.table.has_drawn:
        typed = request.argument if has_several(choices[0]) else card_name(choices[0])
        raise IllegalMoveError(f"d is short for draw, and you have drawn. To discard: x {typed}")
    if choices:
        raise IllegalMoveError("draw takes no card: type draw for the stock, or take for the pile")
    return _play(request, [DRAW_MOVE])


def _make_move(request: Request) -> Reply:
    return _play(request, typed_moves(request.session.view, request.text))


command("take", "take the top discard")(_make_move)
command("meld 7s 7h 7c", "lay a set or a run (5-7h); alone, lay all you can")(_make_move)
command("layoff 8h on 1", "add cards to a meld on the table")(_make_move)
command("discard Kd", "end your turn; the card alone does it too")(_make_move)


def discard_lone_card(request: Request) -> Reply:
    session = request.session
    singles = read_cards(request.text)
    if len(singles) > 1:
        raise UnreadableMoveError(f"what about them? To meld them: meld {card_names(sum(singles))}")
    move = judge(session.view, Move(DISCARD, singles[0]))
    if session.asks_before_waste and not request.confirmed and move.bits != session.hand:
        for other in legal_moves(session.view):
            if other.kind != DISCARD and other.bits & move.bits:
                return Reply(question=f"You could {other}. Discard {card_name(move.bits)} anyway?")
    return _play(request, [move])


def _play(request: Request, moves: list[Move]) -> Reply:
    session = request.session
    advice: list[str] = []
    if session.tutor and not request.confirmed:
        from rummy_cli.coach.advice import objection

        first = judge(session.view, moves[0])
        found = objection(session.view, session.names, [first, *moves[1:]])
        advice = list(map(TextWithCards, found.lines if found else []))
        if advice and session.at_terminal:
            return Reply(advice, question=f"{'; '.join(map(str, moves))}: play it anyway?")
    for move in moves:
        session.play(move)
    return Reply(advice, redraw=True)


@command("undo", "take back this turn's melds and lay-offs", aliases="u")
def undo(request: Request) -> Reply:
    return Reply(
        [TextWithCards(f"Taken back: {'; '.join(map(str, request.session.undo()))}.")], redraw=True
    )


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
    if own_hint := request.session.own_hint():
        return Reply([TextWithCards(own_hint)])
    reply = _ask_coach(request)
    request.session.note_assistance()
    return reply


@command("odds", "cards that would help you, and what others collect")
def odds(request: Request) -> Reply:
    return _ask_coach(request)


def _ask_coach(request: Request) -> Reply:
    from rummy_cli.coach.answers import answer  # It loads numpy.

    return Reply(
        list(map(TextWithCards, answer(request.session.view, request.session.names, request.text)))
    )


@command("hand", "show your hand")
def show_hand(request: Request) -> Reply:
    session = request.session
    cards = " ".join(map(card_name, session.order.arranged(session.hand)))
    return Reply([TextWithCards(f"Your hand: {cards}")])


@command("table", "show the table again")
def show_table(request: Request) -> Reply:
    return Reply(redraw=True, in_full=True)


@command("pile", "the discards so far")
def show_pile(request: Request) -> Reply:
    discards = " ".join(map(card_name, request.session.table.discards()))
    text = f"Discards, oldest first: {discards}" if discards else "The pile is empty."
    return Reply([TextWithCards(text)])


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


@command("new [hard club]", "start another game; this one stays saved")
def new(request: Request) -> Reply:
    session = request.session
    if not request.argument and not session.at_terminal:
        return Reply(NEW_GAME_HELP)
    session.leaving_for = read_new_game(request.argument, session.game)
    session.wants_to_leave = True
    return Reply()


@command("help [meld|tips]", "this list; one command with examples; how to win", aliases="? h")
def show_help(request: Request) -> Reply:
    if request.argument:
        return Reply(list(map(TextWithCards, _help_on(request.argument))))
    lines = [_help_line(each) for each in COMMANDS if each.name not in request.session.barred]
    footer = "Cards look like 7s, 10d, Kh. Join commands with ; and press Tab to complete."
    usage = [line[:24].rstrip() for line in lines]
    return Reply([*lines, footer], narrow=[*usage, "Cards look like 7s, 10d, Kh."])


def _help_line(each: Command) -> str:
    return f"{f'{each.name} {each.arguments}':<17}{' '.join(each.aliases):<7}{each.summary}"


def _help_on(text: str) -> list[str]:
    word = split_verb(text)[0]
    if found := command_named(word):
        return [_help_line(found), *TOPICS.get(found.name, [])]
    for topic in (word, f"{word}s", word.removesuffix("s")):
        if topic in TOPICS:
            return TOPICS[topic]
    topics = dict.fromkeys([*(each.name for each in COMMANDS), *TOPICS])
    hint = suggestion(word, topics, "try help meld, help tips, or help alone")
    raise UnreadableMoveError(f"there is no help on {quoted(word)}: {hint}")


@command("quit", "leave; Ctrl-D does too", aliases="q exit")
def leave(request: Request) -> Reply:
    request.session.wants_to_leave = True
    return Reply()
