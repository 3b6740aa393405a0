"""What a player can see that makes one discard safer than another."""

from typing import NamedTuple

from rummy_cli.bots.tactics import cards_near, meld_partners
from rummy_cli.coach.phrases import named_cards
from rummy_cli.engine.bitset import Cards, count_cards, same_rank
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.melds import melds_in
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_cards
from rummy_cli.support.wording import as_object, as_subject, counted

_PARTNERS = 7  # How many cards can share a meld of three with one card.


class Clue(NamedTuple):
    """Something on the table that parts a safe discard from a risky one."""

    clause: str  # Such as "Ann took 4d".
    shows_danger: bool  # Whether it tells against the risky card, and not for the safe one.
    is_the_cause: bool = True  # Whether it can account for the difference by itself.


def discard_clue(after_safe: View, after_risky: View, taker_name: str) -> Clue | None:
    """Find what shows that the next player is likelier to want the risky discard, if anything.

    The views are those after each discard. A clue that bears on both cards alike is never given.
    """
    safe, risky = after_safe.table.top, after_risky.table.top
    who, taker, ace = as_subject(taker_name), after_safe.next_hand(), after_safe.table.openings.ace
    safe_fits = melds_accepting(after_safe.table, safe)
    if (risky_fits := melds_accepting(after_risky.table, risky)) and not safe_fits:
        return Clue(f"{marked_cards(risky)} fits meld {risky_fits[0]}", True)
    safe_melds, risky_melds = melds_open_to_taker(after_safe), melds_open_to_taker(after_risky)
    taken_for_safe, taken_for_risky = (
        taker.known & _cards_in(melds) for melds in (safe_melds, risky_melds)
    )
    if count_cards(taken_for_risky) > count_cards(taken_for_safe):
        return Clue(f"{who} took {named_cards(taken_for_risky & ~taken_for_safe, 'and')}", True)
    if safe_fits:
        return None
    near_safe_alone = meld_partners(safe, ace) & ~meld_partners(risky, ace) & ~risky
    # Cards of the safe card's rank tell against its sets, and its neighbours against its runs.
    rank, near_risky_alone = same_rank(safe), cards_near(risky, ace) & ~cards_near(safe, ace)
    has_a_set = any(not meld & ~rank for meld in safe_melds)
    has_a_run = any(meld & ~rank for meld in safe_melds)
    telling = (rank if has_a_set else 0) | (cards_near(safe, ace) & ~rank if has_a_run else 0)
    thrown = taker.discarded & near_safe_alone & telling
    if thrown and not taker.discarded & near_risky_alone:
        return Clue(f"{who} threw {_as_a_sign(thrown, safe)}", False)
    passed = taker.passed & near_safe_alone & telling & rank
    if passed and not taker.passed & same_rank(risky):
        return Clue(f"{who} passed up {_as_a_sign(passed, safe)}", False)
    in_sight = after_safe.table.face_up | after_safe.hand_bits
    seen = in_sight & meld_partners(safe, ace) & ~safe
    if len(safe_melds) >= len(risky_melds) or not seen:
        return None
    since = f"With {named_cards(seen, 'and', _PARTNERS)} out of reach, {marked_cards(safe)}"
    if not safe_melds:
        return Clue(f"{since} cannot make a new meld for {as_object(taker_name)}", False)
    ways = f"{counted(len(safe_melds), 'way')} and {marked_cards(risky)} in {len(risky_melds)}"
    return Clue(f"{since} could make {as_object(taker_name)} a meld in {ways}", False, False)


def _as_a_sign(cards: Cards, safe: Cards) -> str:
    """Name the cards that a player let go, and say what that suggests about the safe card."""
    kind = "neighbouring cards are" if cards & ~same_rank(safe) else "the rank is"
    return f"{named_cards(cards, 'and')}, a sign that {kind} not wanted"


def melds_open_to_taker(view: View) -> list[Cards]:
    """List the melds of three that the next player could make with the top discard."""
    if view.next_hand().size < 2:
        return []
    card = view.table.top
    melds = melds_in(view.unseen() | view.next_hand().known | card, view.table.openings.ace)
    return [meld for meld in melds if meld & card and count_cards(meld) == 3]


def _cards_in(melds: list[Cards]) -> Cards:
    """Return every card that is in any of these melds, which may overlap."""
    cards = 0
    for meld in melds:
        cards |= meld
    return cards
