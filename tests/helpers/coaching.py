"""Positions for the coach's tests, and a way to set the gap between two plays."""

from helpers import (
    described,
    in_plain_text,
    parsed,
    position,
)
from rummy_cli.bots.expert.plays import Play
from rummy_cli.coach import reasons
from rummy_cli.coach.weighing import Gap, Weighing
from rummy_cli.engine.moves import TAKE

NAMES = ["North", "East", "South", "West", "Fifth", "Sixth"]


TWO_MELDS = "7c 7h 7s 4d 5d 6d Qs Qh 9c Kd"


LONE_KING = "7c 7h 7s 4d 5d 2c 2h 3s 4s Kd"
NINE_LAID = "Ac Ad Ah; 3c 3d 3h; Jd Jh Js"


reason = in_plain_text(reasons.reason)


def view_of(*hands, **options):
    return position(*hands, **options).mover_view()


def compared(view, better, worse, share=0.02):
    """Two plays, with the first taken to be better by this share of the swing."""
    weighing = Weighing(view)

    def weighed(text):
        moves = parsed(text)
        if text == "draw":
            return weighing.gap_to(moves).other
        after = view.after(moves)
        made = after.table.moves[len(view.table.moves) :]
        (play,) = weighing.search.weigh([Play(made, after)])
        return play._replace(moves=made[:1]) if made[0].kind == TAKE else play

    best = weighed(better)
    other = weighed(worse)._replace(chance=best.chance - share * weighing.swing.chance)
    return weighing, Gap(best, other, weighing.swing)


def why(*comparison):
    """The reason for the better of two plays. The arguments are those of `compared`."""
    return reason(*compared(*comparison), NAMES)


def why_a_mistake(position, better, worse, share=0.06):
    """The fuller reason that a mistake gets, in the position that `described` makes."""
    return reason(*compared(described(*position), better, worse, share), NAMES, None, True)


def after_two_nines_were_taken():
    turns = ["1: take 9c; discard Ks", "2: draw 8h; discard 9h", "1: take; discard Qd", "2: draw"]
    hands = ("9d 10s Ks Qd 2c 3d 4h 5s 6c Ah", "9h 9s 2d 2h 2s 4c 4d Jh Js Kc")
    return position(*hands, upcard="9c", stock="8h 5c", moves=turns).mover_view()
