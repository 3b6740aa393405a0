"""A move as a person types it at the table, where their hand can say what the words leave out."""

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
from rummy_cli.notation.parser import Phrase, is_cards, parse_move, read_phrase, split_verb
from rummy_cli.support.errors import IllegalMoveError, UnreadableMoveError
from rummy_cli.support.wording import listed

_MOST_CHOICES_LISTED = 6


def typed_moves(view: View, text: str) -> list[Move]:
    """A lone card is a discard, a bare `meld` lays all that can be laid, and a rank needs no suit
    where the hand leaves it one meaning. The moves are not judged yet.
    """
    if split_verb(text) == ("meld", ""):
        return _everything(view)
    if is_cards(text):
        return [parse_move(f"discard {text}")]
    phrase = read_phrase(text)
    if phrase.kind == LAYOFF:
        return [_only(_layoffs(view, phrase, text))]
    return [_only(_meanings(view, phrase, text))]


def _everything(view: View) -> list[Move]:
    if not view.has_drawn:
        raise IllegalMoveError("draw first, then meld")
    if moves := all_lays(view):
        return moves
    raise IllegalMoveError("you have nothing that may be melded or laid off now")


def _only(meanings: list[Move]) -> Move:
    if len(meanings) > 1:
        choices = listed(map(str, meanings[:_MOST_CHOICES_LISTED]), "or")
        raise UnreadableMoveError(f"which do you mean? Type {choices}")
    return meanings[0]


def _layoffs(view: View, phrase: Phrase, text: str) -> list[Move]:
    """The last number of `l 3 4` may be a meld's, or one more rank."""
    *_, before, last = ["", *split_verb(text)[1].replace(",", " ").split()]
    may_be_rank = (
        last in RANK_NAMES and before[:1].isdecimal() and any(map(has_several, phrase.choices))
    )
    if not may_be_rank:
        return _meanings(view, phrase, text)
    as_rank = Phrase(LAYOFF, read_phrase(f"meld {split_verb(text)[1]}").choices)
    found = [move for each in (phrase, as_rank) for move in _held(view, each) if _fits(view, move)]
    return found or _meanings(view, phrase, text)


def _meanings(view: View, phrase: Phrase, text: str) -> list[Move]:
    """The moves that a phrase may mean. A sole meaning may be illegal: the judge will say why."""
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
    held = _held(view, phrase)
    if not held:
        raise IllegalMoveError(_too_few(view.hand_bits, choices))
    if kind == MELD and len(choices) == 1:
        fitting = _melds_with(view, choices[0])
    else:
        fitting = held if len(held) == 1 else [move for move in held if _fits(view, move)]
    if not fitting:
        fault = (
            "make no meld" if kind == MELD else f"do not fit {f'meld {onto}' if onto else 'a meld'}"
        )
        raise IllegalMoveError(
            f"your cards of {'those ranks' if choices[1:] else 'that rank'} {fault}"
        )
    return fitting


def _held(view: View, phrase: Phrase) -> list[Move]:
    """Each way to pick the phrase's cards from the hand."""
    named = sum(cards for cards in phrase.choices if not has_several(cards))
    ranks = Counter(filter(has_several, phrase.choices))
    free = view.hand_bits & ~named
    picks = [map(sum, combinations(single_cards(free & rank), ranks[rank])) for rank in ranks]
    return [Move(phrase.kind, named + sum(cards), phrase.onto) for cards in product(*picks)]


def _fits(view: View, move: Move) -> bool:
    if move.kind == LAYOFF:
        numbers = melds_accepting(view.table, move.bits)
        return move.onto in numbers if move.onto else bool(numbers)
    return move.kind == DISCARD or is_meld(move.bits, view.table.openings.ace)


def _melds_with(view: View, rank: Cards) -> list[Move]:
    """`m 7` means all the sevens, or a run through one."""
    melds = melds_in(view.hand_bits, view.table.openings.ace)
    return [
        Move(MELD, meld)
        for meld in melds
        if meld == view.hand_bits & rank or (meld & rank and not is_set(meld))
    ]


def _too_few(hand: Cards, choices: list[Cards]) -> str:
    for rank in filter(has_several, choices):
        if not hand & rank:
            return f"you hold no {RANK_NAMES[card_rank(lowest_card(rank))]}"
    return "you don't hold that many of that rank"
