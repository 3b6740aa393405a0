"""The commands that make no move: arranging the hand, looking at things, and asking the coach."""

from rummy_cli.engine.bitset import Cards, card_name, has_several
from rummy_cli.notation.marks import marked_cards
from rummy_cli.notation.parser import read_cards
from rummy_cli.sitting.announcements import (
    explain_rules,
    last_hands,
    round_title,
    scores_by_round,
    standings,
)
from rummy_cli.sitting.audience import Role
from rummy_cli.sitting.commands.request import DeclinedError, Request
from rummy_cli.sitting.events import Aside, Display, DisplayChosen, Said
from rummy_cli.sitting.hand_order import SORTS
from rummy_cli.sitting.rated_play import agrees_to_help, cost_of_first_help
from rummy_cli.sitting.waits import OnProgress, Steps, computed
from rummy_cli.support.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    RummyError,
    UnreadableMoveError,
)
from rummy_cli.support.wording import listed, quoted, suggestion


def sort(request: Request) -> None:
    """Sort the hand with its melds first, or by suit or by rank."""
    word = request.argument.removeprefix("by ") or "melds"
    ways = [way for way in SORTS if way.startswith(word) or word == f"{way}s"]
    if not ways:
        hint = suggestion(word, SORTS, f"sort by {listed(SORTS, 'or')}")
        raise UnreadableMoveError(f"cannot sort by {quoted(word)}: {hint}")
    request.game.orders.of(request.seat).sort(request.view.hand_bits, ways[0])
    request.game.note_hand_order(request.seat)


def move_card(request: Request) -> None:
    """Put a card at another place in the hand, as in `move 7s 1` or `move 7s after 6s`."""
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


def _held_card(hand: Cards, word: str) -> Cards:
    """Read a word as one card, which must be in the hand."""
    card = sum(read_cards(word))
    if not card or has_several(card):
        raise UnreadableMoveError("move one card at a time")
    if not card & hand:
        raise IllegalMoveError(f"you don't hold {card_name(card)}")
    return card


def hint(request: Request) -> Steps[None]:
    """Give the coach's advice, which makes the game an assisted one."""
    if own_hint := request.policy.own_hint():
        yield Said([own_hint])
        return
    if request.argument == "deep" and request.role & Role.HOSTED:
        raise RummyError("hint deep would hold up the whole table: ask hint or hint all")
    game = request.game
    if not (yield from agrees_to_help(game.state, "a hint")):
        raise DeclinedError("No hint was given.")
    cost = cost_of_first_help(game.state)
    advice = yield from _ask_coach(request)
    game.note_assistance()
    yield Said(advice)
    yield Aside(cost, "note")


def odds(request: Request) -> Steps[None]:
    """Say which cards would help, and what the others are collecting."""
    yield Said((yield from _ask_coach(request)))


def _ask_coach(request: Request) -> Steps[list[str]]:
    """Return the coach's answer to the typed `hint` or `odds`, computed as slow `Work`."""
    view, coach = request.view.copy(), request.game.coach

    def ask(on_progress: OnProgress) -> list[str]:
        from rummy_cli.coach.answers import answer  # It loads numpy.

        return answer(view, coach, request.typed, on_progress)

    try:
        return (yield from computed(ask))
    except AmbiguousMoveError as error:  # It was a question, so no move is offered.
        raise IllegalMoveError(str(error)) from None


def show_hand(request: Request) -> Steps[None]:
    cards = request.game.orders.of(request.seat).arranged(request.view.hand_bits)
    yield Said([f"Your hand: {' '.join(map(marked_cards, cards))}"])


def show_table(request: Request) -> Steps[None]:
    yield from request.policy.show_table(request.seat, in_full=True)


def show_pile(request: Request) -> Steps[None]:
    discards = " ".join(map(marked_cards, request.game.table.discards()))
    yield Said([f"Discards, oldest first: {discards}" if discards else "The pile is empty."])


def show_score(request: Request) -> Steps[None]:
    state = request.game.state
    totals = f"{round_title(state.rules, len(state.rounds))}. {standings(state)}."
    yield Said([*scores_by_round(state), *last_hands(state), totals])


def show_rules(request: Request) -> Steps[None]:
    yield Said(explain_rules(request.game.state.rules))


def choose_display(request: Request) -> DisplayChosen:
    """Change to the display that has the command's name."""
    return DisplayChosen(Display(request.typed.verb))
