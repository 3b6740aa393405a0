"""Listing the plays that are worth weighing in a position. An ending is the rest of a turn."""

from typing import Final

from rummy_cli.bots.expert.stakes import Stakes
from rummy_cli.engine.bitset import Cards, count_cards, has_several, lowest_card, single_cards
from rummy_cli.engine.laying import cards_to_go_out, cards_to_lay, lays_for
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DRAW, DRAW_MOVE, Move, cards_of, discard_of
from rummy_cli.engine.view import View

# How a round ends, for one seat. The play network gives these after the chance of the game.
ROUND_ENDINGS: Final = ("rummy", "out", "other_rummy", "other_out", "nobody_out")
# With more cards of deadwood than this, laying only some of the melds is not weighed.
_MOST_DEADWOOD_TO_LAY_PART: Final = 4


class Play:
    """The rest of a turn, or the choice to draw, and the mover's view once it is made.

    For a draw that view is the one before it, since the card is not known yet.
    """

    def __init__(self, moves: list[Move], after: View) -> None:
        self.moves: Final = moves
        self.after: Final = after
        self.is_draw: Final = moves[0].kind == DRAW


def draw_play(view: View) -> Play:
    """Return the play that draws from the stock."""
    return Play([DRAW_MOVE], view)


def drawable_cards(view: View) -> Cards:
    """Return the cards that a draw could bring, for all that the seat knows.

    Nothing is made of the order of a turned-over pile.
    """
    table = view.table
    if table.stock_count == 0:
        return sum(table.discards())
    return view.unseen() & sum(table.restocks[-1].cards) if table.restocks else view.unseen()


def after_draw(view: View, card: Cards) -> View:
    """Return a copy of the view in which the mover has drawn this card."""
    after = view.copy()
    after.apply(DRAW_MOVE, card)
    return after


def endings_after_draw(view: View, card: Cards, endings: list[list[Move]]) -> list[Play]:
    """Return the plays that draw this card and then make each of these legal lists of moves."""
    plays: list[Play] = []
    for moves in endings:
        after = after_draw(view, card)
        for move in moves:
            after.apply(move)
        plays.append(Play(moves, after))
    return plays


def turn_endings(view: View, stakes: Stakes) -> list[Play]:
    """Return the sensible ways to finish the turn, for a mover who has drawn.

    Any way out comes first, and it is the only one listed unless going out could lose the game.
    """
    plays: list[Play] = []
    goal = cards_to_go_out(view)
    if goal or not has_several(view.hand_bits):
        moves = lays_for(view, goal)
        if last_card := view.hand_bits ^ cards_of(moves):
            moves.append(discard_of(last_card))
        plays.append(Play(moves, view.after(moves)))
        if not goal or view.table.must_go_rummy() or not stakes.going_out_can_lose(view):
            return plays
    if view.table.stock_count == 0 and view.rules.block:
        _add_last_endings(plays, view)
        return plays
    deadwood = view.deadwood()
    if deadwood == view.hand_bits:  # The commonest case: there is nothing to lay.
        _add_endings(plays, view, [], deadwood)
        return plays
    everything = lays_for(view, cards_to_lay(view))
    spare = _spare_cards(view, deadwood)
    _add_endings(plays, view, [], deadwood | spare)
    if everything:
        _add_endings(plays, view, everything, deadwood)
        for card in single_cards(spare):
            rest = view.hand_bits ^ card
            goal = rest ^ find_deadwood(rest, view.table.openings)
            if lays := lays_for(view, goal):
                _add_endings(plays, view, lays, card)
    if len(everything) > 1 and count_cards(deadwood) <= _MOST_DEADWOOD_TO_LAY_PART:
        for part in _partial_lays(view, everything):
            _add_endings(plays, view, part, deadwood)
    return plays


def unlikely_endings(view: View, likely: list[Play]) -> list[Play]:
    """Return the ways to end the turn that `likely` lacks, with nothing laid or everything.

    They discard from a meld. Expert never does that, but the coach must judge people who do.
    """
    plays: list[Play] = []
    if not view.table.must_go_rummy():
        _add_endings(plays, view, [], view.hand_bits)
        if everything := lays_for(view, cards_to_lay(view)):
            _add_endings(plays, view, everything, view.hand_bits)
    listed = [play.moves for play in likely]
    return [play for play in plays if play.moves not in listed]


def partial_endings(view: View, likely: list[Play]) -> list[list[Play]]:
    """Return the ways to end the turn with all but one meld laid, where `likely` lacks them.

    There is a group for each such lay, with a play for each discard of deadwood.
    """
    everything = lays_for(view, cards_to_lay(view))
    if len(everything) < 2 or view.table.must_go_rummy():
        return []
    listed = [play.moves[:-1] for play in likely]
    groups: list[list[Play]] = []
    for part in _partial_lays(view, everything):
        plays: list[Play] = []
        if part not in listed:
            _add_endings(plays, view, part, view.deadwood())
        if plays:
            groups.append(plays)
    return groups


def possible_endings(play: Play, estimates: list[float]) -> dict[str, float]:
    """Name the estimated chances of ROUND_ENDINGS, setting those that the rules exclude to 0."""
    table, own = play.after.table, play.after.table.hands[play.after.seat_index]
    if table.ending is not None:
        certain = str(table.ending) if own.size == 0 else "nobody_out"
        return {name: float(name == certain) for name in ROUND_ENDINGS}
    rummy, out, other_rummy, other_out, nobody_out = estimates
    if not table.can_earn_bonus(own):
        rummy, out = 0.0, out + rummy
    if not any(table.can_earn_bonus(hand) for hand in table.hands if hand is not own):
        other_rummy, other_out = 0.0, other_out + other_rummy
    return dict(zip(ROUND_ENDINGS, (rummy, out, other_rummy, other_out, nobody_out), strict=True))


def _add_last_endings(plays: list[Play], view: View) -> None:
    """Add the plays for the last turn of a blocked round: each discard after its best lay.

    Only the points left in hand matter then.
    """
    for card in single_cards(view.hand_bits):
        without = View(view.table, view.seat_index, view.hand_bits ^ card)
        _add_endings(plays, view, lays_for(view, cards_to_lay(without)), card)


def _spare_cards(view: View, deadwood: Cards) -> Cards:
    """Return the melded cards that the hand can do without, such as the fourth of a set.

    If there is no deadwood that may be discarded, every melded card counts as spare.
    """
    if not deadwood & ~view.table.taken:
        return view.hand_bits ^ deadwood
    spare: Cards = 0
    for card in single_cards(view.hand_bits ^ deadwood):
        left = find_deadwood(view.hand_bits ^ card, view.table.openings)
        if count_cards(left) <= count_cards(deadwood):
            spare |= card
    return spare


def _partial_lays(view: View, everything: list[Move]) -> list[list[Move]]:
    """Return the ways to make all of the lays in `everything` but one, each as a list of moves."""
    whole = cards_of(everything)
    parts = [lays_for(view, whole ^ move.bits) for move in everything]
    return [part for part in parts if part]


def _add_endings(plays: list[Play], view: View, lays: list[Move], discards: Cards) -> None:
    """Add to `plays` one for each legal discard among `discards`, made after these `lays`."""
    laid_down = view.after(lays) if lays else view
    if not has_several(laid_down.hand_bits):  # That is the way out, which is already listed.
        return
    discards &= laid_down.hand_bits & ~view.table.taken
    while discards:
        move = discard_of(lowest_card(discards))
        discards ^= move.bits
        after = laid_down.copy()
        after.apply(move)
        plays.append(Play([*lays, move], after))
