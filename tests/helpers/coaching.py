"""Positions for the coach's tests, and a way to set the gap between two plays."""

from helpers import (
    in_plain_text,
    parsed,
    position,
)
from rummy_cli.bots.expert.matchup import among_equals
from rummy_cli.bots.expert.plays import Play, turn_endings
from rummy_cli.coach.coach import coach_of_position, read_against
from rummy_cli.coach.reasons import explaining
from rummy_cli.coach.weighing import Gap
from rummy_cli.engine.moves import TAKE

NAMES = ["North", "East", "South", "West", "Fifth", "Sixth"]


TWO_MELDS = "7c 7h 7s 4d 5d 6d Qs Qh 9c Kd"


LONE_KING = "7c 7h 7s 4d 5d 2c 2h 3s 4s Kd"
NINE_LAID = "Ac Ad Ah; 3c 3d 3h; Jd Jh Js"


reason = in_plain_text(explaining.reason)


def view_of(*hands, **options):
    return position(*hands, **options).mover_view()


def coach_of(view, against="expert"):
    return coach_of_position(view, read_against(against), NAMES[: view.table.start.players])


def weigh(view, against="expert"):
    return coach_of(view, against).weigh(view)


def endings_of(view):
    """The ways to end the turn that Expert weighs."""
    return turn_endings(
        view, among_equals(view.table.start.players).context(view.table.start).stakes
    )


def compared(view, better, worse, cost=4, against="expert"):
    """Two plays, with the first taken to be better by so many points."""
    weighing = weigh(view, against)

    def weighed(text):
        moves = parsed(text)
        if text == "draw":
            return weighing.gap_to(moves).other
        after = view.after(moves)
        made = after.table.moves[len(view.table.moves) :]
        (play,) = weighing.search.weigh([Play(made, after)])
        return play._replace(moves=made[:1]) if made[0].kind == TAKE else play

    best = weighed(better)
    swing = weighing.swing
    loss, points = (0, cost) if swing.is_decided else (cost / swing.in_points(1, 0), 0)
    other = weighed(worse)._replace(chance=best.chance - loss, points=best.points - points)
    return weighing, Gap(best, other, weighing.swing)


def why(*comparison):
    """The reason for the better of two plays. The arguments are those of `compared`."""
    return reason(*compared(*comparison), NAMES)


def after_two_nines_were_taken():
    turns = ["1: take 9c; discard Ks", "2: draw 8h; discard 9h", "1: take; discard Qd", "2: draw"]
    hands = ("9d 10s Ks Qd 2c 3d 4h 5s 6c Ah", "9h 9s 2d 2h 2s 4c 4d Jh Js Kc")
    return position(*hands, upcard="9c", stock="8h 5c", moves=turns).mover_view()
