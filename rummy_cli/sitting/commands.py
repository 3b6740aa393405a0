"""Every command of a game, in the order that `help` lists them.

Dispatch, help and completion all read the one list that `@command` makes.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rummy_cli.engine.bitset import card_name, card_names, has_several
from rummy_cli.engine.legality import judge, legal_moves
from rummy_cli.engine.moves import DISCARD, DRAW_MOVE, VERBS, Move
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked, marked_brackets, marked_cards
from rummy_cli.notation.parser import SHORT_VERBS, read_cards, read_phrase, split_verb
from rummy_cli.notation.plain_text import plain
from rummy_cli.notation.typed_moves import typed_moves
from rummy_cli.sitting.announcements import explain_rules, round_title, standings
from rummy_cli.sitting.events import Said, Shown, Steps, agrees
from rummy_cli.sitting.hand_order import SORTS
from rummy_cli.sitting.help_topics import TOPICS
from rummy_cli.sitting.live_game import Audience, LiveGame
from rummy_cli.sitting.new_games import NEW_GAME_HELP, read_new_game
from rummy_cli.sitting.policy import Policy
from rummy_cli.storage.autosave import check_folder
from rummy_cli.support.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    RummyError,
    UnreadableMoveError,
)
from rummy_cli.support.wording import listed, quoted, suggestion

_SAVE = re.compile(
    r""".*? save \b
    (?: \s+ (?:(?:the|this|my)\s+)? (?:game|it) (?=\s|$) )?
    (?: \s+ (?:as|to|in) (?=\s|$) )?
    (?P<name> .*? )
    (?: [\s,]+ (?:now|please) )?
    (?P<leaves> [\s,]+ (?:and|then|&) \s+ (?:quit|exit|leave) )? \.? \s*""",
    re.IGNORECASE | re.VERBOSE,
)


class DeclinedError(Exception):
    """The person was asked whether they meant a move, and said no."""


class Request(NamedTuple):
    policy: Policy
    seat: int
    text: str  # The whole command, as typed.
    on_progress: Callable[[int, int], None]

    @property
    def game(self) -> LiveGame:
        return self.policy.game

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    @property
    def argument(self) -> str:
        return split_verb(self.text)[1]

    def reply(self, *lines: str) -> Said:
        return Said(list(lines), seat=self.seat)


# A command with nothing to say or ask is a plain function.
Handler = Callable[[Request], Steps[None] | None]


class Command(NamedTuple):
    name: str
    arguments: str  # An example; empty if the command takes no arguments.
    summary: str
    aliases: list[str]
    is_for_any_time: bool  # The command may be used out of turn.
    run: Handler


COMMANDS: list[Command] = []


def command(
    usage: str, summary: str, aliases: str = "", any_time: bool = False
) -> Callable[[Handler], Handler]:
    """Declare a command, such as `sort [suit]`. A move gets its short forms from the notation."""
    name, _, arguments = usage.partition(" ")
    shorts = [word for word, kind in SHORT_VERBS.items() if VERBS[kind] == name]

    def declare(run: Handler) -> Handler:
        COMMANDS.append(Command(name, arguments, summary, shorts + aliases.split(), any_time, run))
        return run

    return declare


def command_in(text: str) -> Command | None:
    """The command that the text begins with."""
    word = split_verb(text)[0]
    word = "meld" if word == "lay" else word  # It may prove to be a lay-off.
    return next((each for each in COMMANDS if word == each.name or word in each.aliases), None)


@command("draw", "draw from the stock")
def draw(request: Request) -> Steps[None]:
    choices = read_phrase(request.text).choices
    if choices and request.view.has_drawn:
        typed = request.argument if has_several(choices[0]) else card_name(choices[0])
        raise IllegalMoveError(f"d is short for draw, and you have drawn. To discard: x {typed}")
    if choices:
        raise IllegalMoveError("draw takes no card: type draw for the stock, or take for the pile")
    return _play(request, [DRAW_MOVE])


@command("discard Kd", "end your turn; the card alone does it too")
@command("layoff 8h on 1", "add cards to a meld on the table")
@command("meld 7s 7h 7c", "lay a set or a run (5-7h); alone, lay all you can")
@command("take", "take the top discard")
def make_move(request: Request) -> Steps[None]:
    return _play(request, typed_moves(request.view, request.text))


def discard_lone_card(request: Request) -> Steps[None]:
    """A card typed alone may be a slip, so one that could be laid is asked about."""
    view, (card, *others) = request.view, read_cards(request.text)
    if others:
        cards = card_names(card + sum(others))
        raise UnreadableMoveError(f"what about them? To meld them: meld {cards}")
    lays = [move for move in legal_moves(view) if move.kind != DISCARD and move.bits & card]
    question = ""
    if lays and card != view.hand_bits and request.policy.asks_before_waste:
        question = f"You could {marked(str(lays[0]))}. Discard {marked_cards(card)} anyway?"
    return _play(request, [Move(DISCARD, card)], question)


def _play(request: Request, moves: list[Move], question: str = "") -> Steps[None]:
    """There is one question at most: the policy's objection takes the place of any other."""
    judged = [judge(request.view, moves[0]), *moves[1:]]
    if objection := request.policy.objection(request.seat, judged):
        yield request.reply(*objection)
        question = f"{marked('; '.join(map(str, moves)))}: play it anyway?"
    if question and not (yield from agrees(request.seat, question)):
        raise DeclinedError
    for move in judged:
        request.policy.play(move)


@command("undo", "take back this turn's melds and lay-offs", aliases="u")
def undo(request: Request) -> Steps[None]:
    yield request.reply(f"Taken back: {request.policy.undo()}.")


@command("takeback", "go back to your last decision, against bots", aliases="b")
def take_back(request: Request) -> Steps[None]:
    if len(request.game.people) > 1:
        raise IllegalMoveError("a take-back is only for games against bots")
    moves = request.game.take_back(request.seat)
    yield request.reply(f"Taken back: {marked('; '.join(map(str, moves)))}. The game is assisted.")


@command("sort [suit]", "melds first, or by suit or by rank", aliases="s", any_time=True)
def sort(request: Request) -> None:
    word = request.argument.removeprefix("by ") or "melds"
    ways = [way for way in SORTS if way.startswith(word) or word == f"{way}s"]
    if not ways:
        hint = suggestion(word, SORTS, f"sort by {listed(SORTS, 'or')}")
        raise UnreadableMoveError(f"cannot sort by {quoted(word)}: {hint}")
    request.game.orders.of(request.seat).sort(request.view.hand_bits, ways[0])
    request.game.note_hand_order(request.seat)


@command("move 7s 1", "put a card at a place in your hand", any_time=True)
def move_card(request: Request) -> None:
    order, hand = request.game.orders.of(request.seat), request.view.hand_bits
    arranged = order.arranged(hand)
    words = [word for word in request.argument.split() if word != "to"]
    usage = f"write move 7s 1 (a place from 1 to {len(arranged)}), or move 7s after 6s"
    if len(words) < 2:
        raise UnreadableMoveError(usage)
    card = _held_card(hand, words[0])
    others = [other for other in arranged if other != card]
    here = arranged.index(card)
    places = {str(place + 1): place for place in range(len(arranged))}
    places |= {"first": 0, "last": len(others), "left": max(0, here - 1), "right": here + 1}
    if len(words) == 2 and words[1] in places:
        place = places[words[1]]
    elif len(words) == 3 and words[1] in ("before", "after"):
        beside = _held_card(hand, words[2])
        place = here if beside == card else others.index(beside) + (words[1] == "after")
    else:
        raise UnreadableMoveError(usage)
    order.move(hand, card, place)
    request.game.note_hand_order(request.seat)


def _held_card(hand: int, word: str) -> int:
    card = sum(read_cards(word))
    if not card or has_several(card):
        raise UnreadableMoveError("move one card at a time")
    if not card & hand:
        raise IllegalMoveError(f"you don't hold {card_name(card)}")
    return card


@command("hint [all|9c]", "the best play and why; every play; or one you name")
def hint(request: Request) -> Steps[None]:
    if own_hint := request.policy.own_hint():
        yield request.reply(own_hint)
        return
    if request.argument == "deep" and request.game.audience is Audience.OWN_SCREENS:
        raise RummyError("hint deep would hold up the whole table: ask hint or hint all")
    answer = _ask_coach(request)
    request.game.note_assistance()
    yield answer


@command("odds", "cards that would help you, and what others collect")
def odds(request: Request) -> Steps[None]:
    yield _ask_coach(request)


def _ask_coach(request: Request) -> Said:
    from rummy_cli.coach.answers import answer  # It loads numpy.

    try:
        lines = answer(request.view, request.game.names, request.text, request.on_progress)
    except KeyboardInterrupt:  # `hint deep` is slow, and a question changes nothing.
        if request.game.audience is not Audience.ONE_SCREEN:
            raise
        raise RummyError("stopped") from None
    except AmbiguousMoveError as error:  # It was a question, so no move is offered.
        raise IllegalMoveError(str(error)) from None
    return request.reply(*lines)


@command("hand", "show your hand", any_time=True)
def show_hand(request: Request) -> Steps[None]:
    cards = request.game.orders.of(request.seat).arranged(request.view.hand_bits)
    yield request.reply(f"Your hand: {' '.join(map(marked_cards, cards))}")


@command("table", "show the table again", any_time=True)
def show_table_again(request: Request) -> Steps[None]:
    return show_table(request.policy, request.seat, in_full=True)


def show_table(policy: Policy, seat: int, in_full: bool = False) -> Steps[None]:
    policy.game.stale.discard(seat)
    if policy.game.is_in_play():
        yield Shown(policy.game.scene(seat), in_full, seat=seat)
    yield Said(policy.guidance(), "note", seat=seat)


@command("pile", "the discards so far", any_time=True)
def show_pile(request: Request) -> Steps[None]:
    discards = " ".join(map(marked_cards, request.game.table.discards()))
    yield request.reply(f"Discards, oldest first: {discards}" if discards else "The pile is empty.")


@command("score", "the totals", any_time=True)
def show_score(request: Request) -> Steps[None]:
    state = request.game.state
    yield request.reply(f"{round_title(state.rules, len(state.rounds))}. {standings(state)}.")


@command("rules", "the rules of this game", any_time=True)
def show_rules(request: Request) -> Steps[None]:
    yield request.reply(*explain_rules(request.game.state.rules))


@command("save [FILE]", "say where the game is saved, or save a copy")
def save(request: Request) -> Steps[None]:
    game, said = request.game, _SAVE.fullmatch(request.text)
    name = said["name"].strip() if said else request.argument
    if " " in name and not re.search(r"""[./\\"'“”]""", name):
        raise UnreadableMoveError(f'save where? Type save FILE, or for that name: save "{name}"')
    if plain(name := name.strip("\"'“”")):
        yield request.reply(f"Saved to {_save_copy(game, name)}, and later moves will be too.")
    else:
        game.save()
        if not game.autosave.paths:
            raise RummyError("this game is not being saved yet: type save FILE")
        yield request.reply(f"Every move is saved in {listed(map(str, game.autosave.paths))}")
    game.is_left = bool(said and said["leaves"])


def _save_copy(game: LiveGame, name: str) -> Path:
    try:
        path = Path(name).expanduser()
        check_folder(path)
        game.autosave.save_now(game.state, path)
    except (OSError, RuntimeError, ValueError) as error:
        raise RummyError(f"cannot save to {name}: {getattr(error, 'strerror', error)}") from None
    if path.resolve() not in [each.resolve() for each in game.autosave.paths]:
        raise RummyError(f"cannot save to {name}")
    return path


@command("new [hard club]", "start another game; this one stays saved")
def new(request: Request) -> Steps[None]:
    game = request.game
    if not request.argument and game.audience is Audience.SCRIPT:
        yield request.reply(*NEW_GAME_HELP)
    else:
        game.next_game, game.is_left = read_new_game(request.argument, game.state), True


@command(
    "help [meld|tips]", "this list; one command with examples; how to win", "? h", any_time=True
)
def show_help(request: Request) -> Steps[None]:
    if request.argument:
        yield request.reply(*_help_on(request.argument))
        return
    own_help = request.policy.own_help()
    left_out = [*request.policy.barred, *((*VERBS, "undo") if own_help else ())]
    lines = [help_line(each) for each in COMMANDS if each.name not in left_out]
    footer = "Cards look like 7s, 10d, Kh. Join commands with ; and press Tab to complete."
    narrow = [*own_help, *(line[:24].rstrip() for line in lines), "Cards look like 7s, 10d, Kh."]
    yield Said([*own_help, *lines, footer], narrow=narrow, seat=request.seat)


def help_line(each: Command) -> str:
    return f"{f'{each.name} {each.arguments}':<17}{' '.join(each.aliases):<7}{each.summary}"


def _help_on(text: str) -> list[str]:
    word = split_verb(text)[0]
    if found := command_in(text):
        return [help_line(found), *map(marked_brackets, TOPICS.get(found.name, []))]
    for topic in (word, f"{word}s", word.removesuffix("s")):
        if topic in TOPICS:
            return list(map(marked_brackets, TOPICS[topic]))
    topics = dict.fromkeys([*(each.name for each in COMMANDS), *TOPICS])
    hint = suggestion(word, topics, "try help meld, help tips, or help alone")
    raise UnreadableMoveError(f"there is no help on {quoted(word)}: {hint}")


@command("quit", "leave; Ctrl-D does too", aliases="q exit")
def leave(request: Request) -> None:
    request.game.is_left = True
