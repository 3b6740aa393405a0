"""What each command does. `commands.py` has the registry that names them."""

from dataclasses import dataclass, field
from pathlib import Path

from rummy_cli.engine import cards
from rummy_cli.engine.errors import (
    IllegalMoveError,
    RummyError,
    UnreadableMoveError,
    listed,
    quoted,
    suggestion,
)
from rummy_cli.engine.legality import judge, legal_moves
from rummy_cli.engine.moves import DISCARD, DRAW, Move
from rummy_cli.engine.notation import parse_move, plain, read_cards, split_verb
from rummy_cli.engine.planning import best_next_lay
from rummy_cli.ui.hand_order import SORTS
from rummy_cli.ui.narration import standings
from rummy_cli.ui.rules_text import explain_rules
from rummy_cli.ui.session import Session


@dataclass(frozen=True)
class Request:
    session: Session
    text: str  # The whole command, as typed.
    confirmed: bool = False

    @property
    def argument(self) -> str:
        return split_verb(self.text)[1]


@dataclass(frozen=True)
class Reply:
    lines: list[str] = field(default_factory=list)
    redraw: bool = False
    narrow: list[str] = field(default_factory=list)  # In place of `lines` that would wrap.
    question: str = ""  # If set, nothing was done: ask, and on a yes repeat it as confirmed.


def make_move(request: Request) -> Reply:
    move = parse_move(request.text)
    if move.kind == DRAW and move.bits and request.session.table.has_drawn:
        card = cards.name(move.bits)
        raise IllegalMoveError(f"d is short for draw, and you have drawn. To discard: x {card}")
    if move.kind == DRAW and move.bits:
        raise IllegalMoveError("draw takes no card: type draw for the stock, or take for the pile")
    return _play(request, [move])


def meld(request: Request) -> Reply:
    if request.argument:
        return make_move(request)
    session = request.session
    if not session.table.has_drawn:
        raise IllegalMoveError("draw first, then meld")
    table, hand = session.table.copy(), session.hand
    moves = []
    while hand and (move := best_next_lay(table, hand)):
        moves.append(move)
        table.apply(move)
        hand ^= move.bits
    if not moves:
        raise IllegalMoveError("you have nothing that may be melded or laid off now")
    return _play(request, moves)


def discard_lone_card(request: Request) -> Reply:
    session = request.session
    singles = read_cards(request.text)
    if len(singles) > 1:
        raise UnreadableMoveError(
            f"what about them? To meld them: meld {cards.names(sum(singles))}"
        )
    move = judge(session.table, session.hand, Move(DISCARD, singles[0]))
    if session.at_terminal and not request.confirmed and move.bits != session.hand:
        for other in legal_moves(session.table, session.hand):
            if other.kind != DISCARD and other.bits & move.bits:
                return Reply(question=f"You could {other}. Discard {cards.name(move.bits)} anyway?")
    return _play(request, [move])


def _play(request: Request, moves: list[Move]) -> Reply:
    session = request.session
    advice = []
    if session.tutor and not request.confirmed:
        from rummy_cli.coach.advice import objection

        first = judge(session.table, session.hand, moves[0])
        advice = objection(session.table, session.hand, session.names, [first, *moves[1:]])
        if advice and session.at_terminal:
            return Reply(advice, question=f"{'; '.join(map(str, moves))}: play it anyway?")
    for move in moves:
        session.play(move)
    return Reply(advice, redraw=True)


def undo(request: Request) -> Reply:
    return Reply([f"Taken back: {'; '.join(map(str, request.session.undo()))}."], redraw=True)


def sort(request: Request) -> Reply:
    word = request.argument.removeprefix("by ") or "melds"
    ways = [way for way in SORTS if way.startswith(word) or word == f"{way}s"]
    if not ways:
        hint = suggestion(word, SORTS, f"sort by {listed(SORTS, 'or')}")
        raise UnreadableMoveError(f"cannot sort by {quoted(word)}: {hint}")
    request.session.order.sort(request.session.hand, ways[0])
    return Reply(redraw=True)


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
    return Reply(redraw=True)


def _held_card(session: Session, word: str) -> int:
    card = sum(read_cards(word))
    if not card or cards.several(card):
        raise UnreadableMoveError("move one card at a time")
    if not card & session.hand:
        raise IllegalMoveError(f"you don't hold {cards.name(card)}")
    return card


def show_table(_: Request) -> Reply:
    return Reply(redraw=True)


def pile(request: Request) -> Reply:
    discards = " ".join(map(cards.name, request.session.table.discards()))
    return Reply([f"Discards, oldest first: {discards}" if discards else "The pile is empty."])


def score(request: Request) -> Reply:
    game = request.session.game
    return Reply([f"Round {len(game.rounds)}, game to {game.rules.target}. {standings(game)}."])


def rules(request: Request) -> Reply:
    return Reply(explain_rules(request.session.game.rules))


def hint(request: Request) -> Reply:
    from rummy_cli.coach import advice

    session = request.session
    session.note_assistance()
    return Reply(advice.hint(session.table, session.hand, session.names))


def odds(request: Request) -> Reply:
    from rummy_cli.coach import advice

    return Reply(advice.odds(request.session.table, request.session.hand))


def save(request: Request) -> Reply:
    keeper, game = request.session.keeper, request.session.game
    name = "".join(request.text.split(maxsplit=1)[1:]).strip().strip("\"'“”")
    if not plain(name):
        keeper.sync(game)
        if not keeper.paths:
            raise RummyError("this game is not being saved yet: type save FILE")
        return Reply([f"Every move is saved in {listed(map(str, keeper.paths))}"])
    try:
        path = Path(name).expanduser()
        keeper.save_to(game, path)
    except (OSError, RuntimeError, ValueError) as error:
        raise RummyError(f"cannot save to {name}: {getattr(error, 'strerror', error)}") from None
    return Reply([f"Saved to {path}, and later moves will be too."])


def leave(request: Request) -> Reply:
    request.session.wants_to_leave = True
    return Reply()
