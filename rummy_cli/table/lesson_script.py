"""The two set deals of `rummy learn`, and what is said and asked at each step.

In the sentences, brackets mark the cards.
"""

from typing import NamedTuple

from rummy_cli.engine.moves import DISCARD, DRAW, MELD, TAKE

# Your hand, the teacher's, the upcard, and the top of the stock.
DEALS = (
    (
        "7c 7h 4d 5d 9h Qs Qh Kc 2s Ah",
        "9c 9d 9s 7s Kh Jd 8h 3c 5s 2d",
        "6c",
        "10c 4h 6s 6d 8c Js 3h Qd",
    ),
    ("2c 3c 4c 5c 8d 8h 8s Jh Qh Ks", "10h Ac 3d 4s 6h 7d 9s 9c Jd Qc", "2h", "6d 5h"),
)
TEACHER_MOVES = "d; x 7s; d; x Kh; d; m 9c 9d 9s; x 8c; d; x 3h; d; x 10h"


class Step(NamedTuple):
    says: str
    prompt: str  # The toolbar, and the answer to `hint`.
    kind: int  # Of the move that it wants. MELD stands for lay-offs too.
    cards: str = ""  # Those that may be discarded, or those that must all be laid.
    otherwise: str = ""  # To any other legal move.


_SPARE = "Kc 10c Js 2s Ah"
_KEEP = "Keep that card for now, and throw one that is further from any meld."


def _draw(says: str, top: str) -> Step:
    return Step(
        says, "Type d to draw from the stock", DRAW, "", f"[{top}] does too little for your hand."
    )


def _discard(says: str) -> Step:
    return Step(says, "Type [{spare}] to discard it", DISCARD, _SPARE, _KEEP)


STEPS = (
    _draw(
        "Your aim is to empty your hand, the cards at the bottom. A turn begins with one new "
        "card: draw from the face-down stock, or take the top discard. Draw now.",
        "6c",
    ),
    _discard(
        "A turn ends with a discard. Keep pairs ([7c 7h]) and neighbours in a suit "
        "([4d 5d]), and throw a card with no partner. A card is typed as rank, then c, d, h or s."
    ),
    Step(
        "Teacher has discarded [7s]. With your [7c] and [7h] it makes a set: three or four cards "
        "of one rank. So take it, in place of drawing.",
        "Type t to take [7s]",
        TAKE,
        "",
        "A draw is a gamble, and [7s] is a sure thing.",
    ),
    Step(
        "Cards leave your hand in melds, which you lay on the table. A set is one kind of meld.",
        "Type meld [7c 7h 7s]",
        MELD,
        "7c 7h 7s",
        "A discard would end your turn, so lay the set first.",
    ),
    _discard("Three cards gone. Now discard: high cards cost the most if you are caught."),
    _draw("[Kh] would complete no meld, so draw.", "Kh"),
    Step(
        "[6d] gives you the other kind of meld, a run: three or more cards in a row in one suit. "
        "The word under a card marks it. m alone also lays all that you can.",
        "Type meld [4d 5d 6d]",
        MELD,
        "4d 5d 6d",
        "A discard would end your turn, so lay the run first.",
    ),
    _discard("Discard again. Keep the queens, and keep [9h] for now."),
    _draw("Teacher has laid a set of nines, and your [9h] is now marked fit. First draw.", "8c"),
    Step(
        "You may lay off: add a card to any meld on the table, yours or not. [9h] fits meld 3.",
        "Type layoff [9h] on 3",
        MELD,
        "9h",
        "A discard would end your turn, so lay off [9h] first.",
    ),
    _discard("Discard one more. Your two queens need only a third."),
    _draw("Draw, and hope for a queen.", "3h"),
    Step(
        "There it is. Lay the set.",
        "Type m to lay all you can",
        MELD,
        "Qd Qh Qs",
        "You can go out this turn! Lay the queens first.",
    ),
    _discard("Discard your last card to go out, which wins the round."),
    _draw("This deal has a run and a set already. Draw first.", "2h"),
    Step(
        "You could meld now, but wait. If you lay nothing until the turn you go out, you go "
        "rummy and score double. Melds on the table would also give Teacher lay-offs.",
        "Type [Ks] to discard it",
        DISCARD,
        "Ks 6d",
        "Keep your melds in your hand, and [Jh Qh] too, which are nearly a run.",
    ),
    Step(
        "[10h] completes [10h Jh Qh], and then all your cards but one are in melds.",
        "Type t to take [10h]",
        TAKE,
        "",
        "A draw is a gamble, and [10h] wins the round.",
    ),
    Step(
        "Now lay everything at once.",
        "Type m to lay all you can",
        MELD,
        "2c 3c 4c 5c 8d 8h 8s 10h Jh Qh",
        "You can go rummy this turn! Lay your melds first.",
    ),
    Step("Discard your last card.", "Type [{spare}] to discard it", DISCARD, "Ks 6d"),
)

AFTER_ROUNDS = (
    "You score the cards that Teacher still holds: an ace 1, a jack, queen or king 10, and the "
    "rest their number. The first to 100 wins the game. One more deal shows how to score more.",
    "That is why good players hold their melds. The risk is that somebody else goes out first, "
    "and all that you hold counts for them: so lay down when their hand gets short.",
)
