"""Reads a move that a person types at the table, using their hand to fill in what is left out."""

from collections import Counter
from itertools import combinations, product

from rummy_cli.engine.bitset import (
    RANK_NAMES,
    Cards,
    card_name,
    card_rank,
    has_several,
    lowest_card,
    single_cards,
)
from rummy_cli.engine.laying import all_lays
from rummy_cli.engine.legality import judge, melds_accepting
from rummy_cli.engine.melds import is_meld, is_set, melds_in
from rummy_cli.engine.moves import DISCARD, LAYOFF, MELD, TAKE, Move
from rummy_cli.engine.view import View
from rummy_cli.notation.parser import (
    Phrase,
    TypedCommand,
    is_cards,
    parse_move,
    read_choices,
    read_phrase,
)
from rummy_cli.support.errors import IllegalMoveError, UnreadableMoveError
from rummy_cli.support.wording import listed

_MOST_CHOICES_LISTED = 6  # How many moves "which do you mean?" offers at most.


def typed_moves(view: View, typed: TypedCommand) -> list[Move]:
    """Turn one typed command into the moves to make, in order. They may still be illegal.

    A lone card is a discard, a bare `meld` lays all that can be laid, and a rank needs no suit
    where the hand leaves it one meaning. Only that `meld` gives more than one move.
    """
    text = typed.text
    if (typed.verb, typed.rest) == ("meld", ""):
        return _lay_everything(view)
    if is_cards(text):
        return [parse_move(f"discard {text}")]
    phrase = read_phrase(typed)
    if phrase.kind == LAYOFF:
        return [_sole_meaning(_layoff_meanings(view, phrase, typed))]
    return [_sole_meaning(_meanings(view, phrase, text))]


def _lay_everything(view: View) -> list[Move]:
    """List the moves of a bare `meld`, which lays all that it can. Refuse if there are none."""
    if not view.has_drawn:
        raise IllegalMoveError("draw first, then meld")
    if moves := all_lays(view):
        return moves
    raise IllegalMoveError("you have nothing that may be melded or laid off now")


def _sole_meaning(meanings: list[Move]) -> Move:
    """Return the only move in `meanings`. With several, raise "which do you mean?"."""
    if len(meanings) > 1:
        choices = listed(map(str, meanings[:_MOST_CHOICES_LISTED]), "or")
        raise UnreadableMoveError(f"which do you mean? Type {choices}")
    return meanings[0]


def _layoff_meanings(view: View, phrase: Phrase, typed: TypedCommand) -> list[Move]:
    """List the lay-offs that a phrase may mean. The 4 of `l 3 4` may be a meld or a rank."""
    text, _, rest = typed
    before_last, last = ["", *rest.replace(",", " ").split()][-2:]
    has_bare_rank = any(map(has_several, phrase.choices))
    may_be_rank = has_bare_rank and last in RANK_NAMES and before_last[:1].isdecimal()
    if not may_be_rank:
        return _meanings(view, phrase, text)
    as_rank = Phrase(LAYOFF, read_choices(rest))
    held = _ways_to_pick(view, phrase) + _ways_to_pick(view, as_rank)
    return [move for move in held if _fits(view, move)] or _meanings(view, phrase, text)


def _meanings(view: View, phrase: Phrase, text: str) -> list[Move]:
    """List the moves that a phrase may mean, taking any missing suits from the hand or the pile.

    If there is none, raise the reason. A sole meaning may be illegal, so that `legality.judge` can
    say why.
    """
    kind, choices, onto = phrase
    if not any(map(has_several, choices)):
        return [Move(kind, sum(choices), onto)]
    if kind == TAKE:
        if not choices[0] & view.table.top:
            raise IllegalMoveError(f"the top discard is {card_name(view.table.top)}")
        return [Move(TAKE, view.table.top)]
    if kind not in (MELD, LAYOFF, DISCARD):
        return [parse_move(text)]
    if not view.has_drawn:
        judge(view, Move(kind))  # This raises the refusal that says to draw first.
    held = _ways_to_pick(view, phrase)
    if not held:
        raise IllegalMoveError(_too_few_message(view.hand_bits, choices))
    if kind == MELD and len(choices) == 1:
        fitting = _melds_with(view, choices[0])
    else:
        fitting = held if len(held) == 1 else [move for move in held if _fits(view, move)]
    if not fitting:
        raise IllegalMoveError(_no_fit_message(phrase))
    return fitting


def _ways_to_pick(view: View, phrase: Phrase) -> list[Move]:
    """List a move for each way of choosing cards from the hand for the ranks that lack a suit."""
    named = sum(cards for cards in phrase.choices if not has_several(cards))
    ranks = Counter(filter(has_several, phrase.choices))
    free = view.hand_bits & ~named
    picks = [map(sum, combinations(single_cards(free & rank), ranks[rank])) for rank in ranks]
    return [Move(phrase.kind, named + sum(cards), phrase.onto) for cards in product(*picks)]


def _fits(view: View, move: Move) -> bool:
    """Return whether a meld's cards make a meld, or a lay-off's fit one. Any discard fits."""
    if move.kind == LAYOFF:
        numbers = melds_accepting(view.table, move.bits)
        return move.onto in numbers if move.onto else bool(numbers)
    return move.kind == DISCARD or is_meld(move.bits, view.table.openings.ace)


def _melds_with(view: View, rank: Cards) -> list[Move]:
    """List the melds that one rank can mean: `m 7` is all the sevens, or a run through one."""
    melds = melds_in(view.hand_bits, view.table.openings.ace)
    return [
        Move(MELD, meld)
        for meld in melds
        if meld == view.hand_bits & rank or (meld & rank and not is_set(meld))
    ]


def _no_fit_message(phrase: Phrase) -> str:
    """Word the refusal of a phrase whose ranks are in the hand, but make no meld or lay-off."""
    cards = f"your cards of {'those ranks' if len(phrase.choices) > 1 else 'that rank'}"
    if phrase.kind == MELD:
        return f"{cards} make no meld"
    meld = f"meld {phrase.onto}" if phrase.onto else "a meld"
    return f"{cards} do not fit {meld}"


def _too_few_message(hand: Cards, choices: list[Cards]) -> str:
    """Word the refusal of a phrase that names more cards of a rank than the hand has."""
    for rank in filter(has_several, choices):
        if not hand & rank:
            return f"you hold no {RANK_NAMES[card_rank(lowest_card(rank))]}"
    return "you don't hold that many of that rank"
