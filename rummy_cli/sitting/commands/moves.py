"""The commands that make moves, or take them back."""

from rummy_cli.engine.bitset import card_name, card_names, has_several
from rummy_cli.engine.legality import judge, legal_moves
from rummy_cli.engine.moves import DISCARD, DRAW_MOVE, Move
from rummy_cli.notation.marks import marked, marked_cards, marked_play
from rummy_cli.notation.parser import read_cards, read_phrase
from rummy_cli.notation.typed_moves import typed_moves
from rummy_cli.sitting.commands.request import DeclinedError, Request
from rummy_cli.sitting.events import Aside, Said
from rummy_cli.sitting.rated_play import agrees_to_help, cost_of_first_help
from rummy_cli.sitting.waits import Steps, computed, yes_or_no
from rummy_cli.support.errors import IllegalMoveError, UnreadableMoveError


def draw(request: Request) -> Steps[None]:
    """Draw from the stock. A card may not be named, since the answer would give the stock away."""
    named = read_phrase(request.typed).choices
    if named and request.view.has_drawn:
        typed = request.argument if has_several(named[0]) else card_name(named[0])
        raise IllegalMoveError(f"d is short for draw, and you have drawn. To discard: x {typed}")
    if named:
        raise IllegalMoveError("draw takes no card: type draw for the stock, or take for the pile")
    return _confirm_and_make(request, [DRAW_MOVE])


def make_typed_move(request: Request) -> Steps[None]:
    """Take, meld, lay off or discard, as the text says."""
    return _confirm_and_make(request, typed_moves(request.view, request.typed))


def discard_lone_card(request: Request) -> Steps[None]:
    """Discard a card that was typed alone. That may be a slip, so ask first if it could be laid."""
    view, (card, *others) = request.view, read_cards(request.typed.text)
    if others:
        cards = card_names(card + sum(others))
        raise UnreadableMoveError(f"what about them? To meld them: meld {cards}")
    lays = [move for move in legal_moves(view) if move.kind != DISCARD and move.bits & card]
    question = ""
    if lays and card != view.hand_bits and request.policy.confirms_discard_of_layable_card:
        question = f"You could {marked(str(lays[0]))}. Discard {marked_cards(card)} anyway?"
    return _confirm_and_make(request, [Move(DISCARD, card)], question)


def _confirm_and_make(request: Request, moves: list[Move], question: str = "") -> Steps[None]:
    """Make the moves, after asking the yes-or-no `question` if there is one.

    If the tutor objects, its question is asked instead. Any answer but yes raises DeclinedError.
    """
    judged = [judge(request.view, moves[0]), *moves[1:]]
    if objection := (yield from _objection(request, judged)):
        yield Said(objection)
        question = f"{marked_play(moves)}: play it anyway?"
    if question and not (yield from yes_or_no(request.seat, question)):
        raise DeclinedError("Not played.")
    for move in judged:
        request.policy.accept_move(move)


def _objection(request: Request, moves: list[Move]) -> Steps[list[str]]:
    """Return the policy's objection to these moves, which may take the coach some time."""
    if not request.policy.may_object:
        return []
    return (yield from computed(lambda _: request.policy.objection(request.seat, moves)))


def undo(request: Request) -> Steps[None]:
    """Take back this turn's melds and lay-offs, or with real cards the last entry."""
    yield Said([f"Taken back: {request.policy.undo()}."])


def take_back(request: Request) -> Steps[None]:
    """Go back to the person's last decision, which makes the game an assisted one."""
    if len(request.game.people) > 1:
        raise IllegalMoveError("a take-back is only for games against bots")
    if not (yield from agrees_to_help(request.game.state, "a take-back")):
        raise DeclinedError("Nothing was taken back.")
    cost = cost_of_first_help(request.game.state)
    moves = request.game.take_back(request.seat)
    yield Said([f"Taken back: {marked_play(moves)}. The game is assisted."])
    yield Aside(cost, "note")


def skip_puzzle(request: Request) -> None:
    """Give the puzzle up, so that its answer is shown."""
    request.policy.give_up()
